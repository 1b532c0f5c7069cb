#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include "classroom.hpp"
#include "intake/submissions.hpp"

namespace clinic::grading {
namespace {

std::string zipped(const FileSet& files) {
    const support::TemporaryFolder folder;
    write_zip(folder.path() / "files.zip", files);
    return text_of(folder.path() / "files.zip");
}

struct Intake {
    std::string layout;
    std::map<std::string, Placement> placements;
    std::vector<Unplaced> unplaced;
    /// By student: the first line of the answer, "?" for a doubt, or "-". Then " late", if it was.
    FileSet answers;
};

Intake take_in(const fs::path& source, const std::set<std::string>& roster = {}) {
    const std::vector<Task> tasks{{stock_lesson("byte-count")}};
    const Download download = sort_by_student(read_entries(source, "", is_worth_reading), {source, "", roster, tasks});
    Intake intake{.layout = download.layout, .unplaced = download.unplaced};
    for (const Submission& submission : download.submissions) {
        Answer answer = (intake.placements[submission.id] = place_files(submission, tasks)).answers.front();
        const std::string text = !answer.doubt.empty()  ? "?"
                                 : answer.files.empty() ? "-"
                                                        : answer.files["vector_add.cu"];
        intake.answers[submission.id] = text.substr(0, text.find('\n')) + (submission.late ? " late" : "");
    }
    return intake;
}

/// As a folder, as a zip, and as a zip with one more folder inside, which must all agree.
Intake take_in_every_form(const FileSet& files, const std::set<std::string>& roster = {}) {
    const Classroom room;
    write_file_set(room / "folder", files);
    FileSet wrapped;
    for (const auto& [name, content] : files) wrapped["Week 1/" + name] = content;
    room.write({{"flat.zip", zipped(files)}, {"wrapped.zip", zipped(wrapped)}});
    Intake intake = take_in(room / "folder", roster);
    CHECK(take_in(room / "flat.zip", roster).answers == intake.answers);
    CHECK(take_in(room / "wrapped.zip", roster).answers == intake.answers);
    return intake;
}

std::string reasons_in(const Placement& placement) {
    std::string text;
    for (const Unplaced& file : placement.unplaced) text += file.path + ": " + file.reason + '\n';
    return text;
}

TEST_CASE("a lesson's file is found under the names that students give it") {
    for (const char* name : {"vector_add.cu", "a/b/Vector_Add.CU", "vector_add-1.cu", "vector_add (2).cu",
                             "vector_add(3).cu", "vector_add.cu.txt", "vector_add.cu-1.txt", "vector_add-2 (1).cu.txt",
                             "vector_add - Copy.cu", "vector_add copy 2.cu", "vector_add.cu.cu", "vector_add - 副本.cu",
                             "vector_add 2.cu", "vector_add-0b7c1c0e-5a3f-4b0e-9d55-0123456789ab.cu"}) {
        CHECK(plain_name(name) == "vector_add.cu");
    }
    for (const char* name : {"vector_add2.cu", "my_vector_add.cu", "vector_add.cu.bak", "vector_add.txt"})
        CHECK(plain_name(name) != "vector_add.cu");
}

TEST_CASE("a file is placed by the function that it defines, and one that is left over is never a zero") {
    const std::string body = "\nvoid vector_add(float* (a), int n) { }\n";
    const Intake intake = take_in_every_form({
        {"numbered/hw3.cu", "a" + body},
        {"numbered/main.cpp", "void vector_add(float*, int); int main() { vector_add(0, 0); }"},
        {"by-id/byte-count.cu", "b" + body},
        {"russian/vector_add — копия.cu", "c" + body},
        {"russian/as given.cu", bug_of("byte-count")},
        {"as-text/answer.txt", "d" + body},
        {"in-header/hw.cu", "e\n#include \"work-0b7c1c0e-5a3f-4b0e-9d55-0123456789ab.h\"\n"},
        {"in-header/work.h", body},
        {"two/first.cu", "f" + body},
        {"two/second.cu", "g" + body},
        {"kernel/hw3.cu", "__global__ void vector_add(float* a) {}\n// void vector_add() {}\n"},
        {"printed/vector_add.pdf", ""},
        {"backup/vector_add.cu", "h" + body},
        {"backup/vector_add_final.cu", "i" + body},
        {"nothing/notes.txt", "I was ill."},
        {"nothing/vector_add-1.diagnosis.txt", "No idea."},
    });
    CHECK(intake.answers == FileSet{{"numbered", "a"},
                                    {"by-id", "b"},
                                    {"russian", "c"},
                                    {"as-text", "d"},
                                    {"in-header", "e"},
                                    {"two", "?"},
                                    {"kernel", "?"},
                                    {"printed", "?"},
                                    {"backup", "h"},
                                    {"nothing", "-"}});
    CHECK(intake.placements.at("backup").answers.front().rival == "vector_add_final.cu");
    CHECK(intake.placements.at("nothing").answers.front().diagnosis == "No idea.");
}

TEST_CASE("the zip that submit makes is one student's") {
    const Classroom room;
    room.write(
        {{"ann.zip",
          zipped({{"byte-count/vector_add.cu", "a"}, {"other/other.cu", ""}, {kSubmissionRecord, "format = 1"}})}});
    CHECK(take_in(room / "ann.zip").answers == FileSet{{"ann", "a"}});
}

TEST_CASE("an answer comes with what it includes, and two that differ only there are not chosen between") {
    const std::string answer = "a\n#include \"util.h\"\n#include \"more.cu\"\n";
    const Intake intake = take_in_every_form({{"again/vector_add-1.cu", answer},
                                              {"again/util-1.h", "1"},
                                              {"again/more.cu", "2"},
                                              {"two/x/vector_add.cu", answer},
                                              {"two/x/util.h", "old"},
                                              {"two/y/vector_add.cu", answer},
                                              {"two/y/util.h", "new"}});
    CHECK(intake.answers == FileSet{{"again", "a"}, {"two", "?"}});
    CHECK(intake.placements.at("again").answers.front().files ==
          FileSet{{"vector_add.cu", answer}, {"util.h", "1"}, {"more.cu", "2"}});
}

TEST_CASE("a folder for each student") {
    const std::string place = stock_lesson("byte-count").place.string() + "/vector_add.cu";
    const Intake intake = take_in_every_form({
        {"plain/vector_add.cu", "a"},
        {"deep/week 1/final/VECTOR_ADD (2).cu.txt", "b"},
        {"deep/__MACOSX/week 1/._vector_add.cu", "litter"},
        {"nested/work.zip", zipped({{"again.zip", zipped({{"vector_add.cu", "c"}})}})},
        {"whole.zip", zipped({{"vector_add.cu", "d"}, {"test.cpp", "forged"}})},
        {"twice/vector_add.cu", "e\r\n"},
        {"twice/old/vector_add.cu", "e\n"},
        {"unsure/vector_add.cu", bug_of("byte-count")},
        {"unsure/vector_add-1.cu", "f"},
        {"checkout/lessons/" + place, bug_of("byte-count")},
        {"checkout/solutions/" + place, fix_of("byte-count")},
        {"checkout/work/lessons/" + place, "g"},
        {"misnamed/homework.cu", "h"},
        {"damaged/work.zip", "not an archive"},
        {"headers/vector_add.cu", "i\n#include \"lib/a.h\"\n#include \"../plain/x.h\"\n"},
        {"headers/lib/a.h", "#include \"b.cuh\""},
        {"headers/lib/b.cuh", ""},
        {"doe_2026_10_a/vector_add.cu", "j"},
        {"notes.txt", ""},
    });
    CHECK(intake.layout == "folders");
    CHECK(intake.answers == FileSet{{"plain", "a"},
                                    {"deep", "b"},
                                    {"nested", "c"},
                                    {"whole", "d"},
                                    {"twice", "e"},
                                    {"unsure", "?"},
                                    {"checkout", "g"},
                                    {"misnamed", "?"},
                                    {"damaged", "?"},
                                    {"headers", "i"},
                                    {"doe_2026_10_a", "j"}});
    CHECK(intake.placements.at("deep").unplaced.empty());
    CHECK(intake.placements.at("unsure").unplaced.size() == 2);
    CHECK(intake.placements.at("headers").answers.front().files.size() == 3);
    CHECK_CONTAINS(reasons_in(intake.placements.at("misnamed")), "misnamed/homework.cu");
    CHECK_CONTAINS(reasons_in(intake.placements.at("whole")), "whole.zip/test.cpp");
    REQUIRE(intake.unplaced.size() == 1);
    CHECK(intake.unplaced.front().path == "notes.txt");
}

TEST_CASE("a Canvas download") {
    const Intake intake = take_in_every_form({{"first_4021_99310_vector_add.cu", "a"},
                                              {"zoë_LATE_4022_99311_vector_add-2.cu", "b"},
                                              {"third_late_4023_99312_work.zip", zipped({{"x/vector_add.cu", "c"}})},
                                              {"team_3_4024_99313_vector_add.cu", "d"},
                                              {"team_101_4025_99314_work.zip", zipped({{"vector_add.cu", "e"}})},
                                              {"third_late_4023_99312_work/x/vector_add.cu", "c"},
                                              {"first_4026_text.html", "<p>"},
                                              {"LATE_anon_k3Jx9_99315_vector_add.cu", "f"}},
                                             {"4025"});
    CHECK(intake.layout == "canvas");
    CHECK(intake.answers == FileSet{{"4021", "a"},
                                    {"4022", "b late"},
                                    {"4023", "c late"},
                                    {"4024", "d"},
                                    {"4025", "e"},
                                    {"4026", "-"},
                                    {"k3Jx9", "f late"}});
}

TEST_CASE("names that only look like Canvas's are different students") {
    CHECK(take_in_every_form({{"ann_2026_1_work.zip", zipped({{"vector_add.cu", "a"}})},
                              {"bob_2026_1_work.zip", zipped({{"vector_add.cu", "b"}})}})
              .answers == FileSet{{"ann_2026_1_work", "a"}, {"bob_2026_1_work", "b"}});
}

TEST_CASE("a Moodle download, in folders or flat") {
    const Intake intake =
        take_in_every_form({{"First One_7731_assignsubmission_file/vector_add.cu", "a"},
                            {"Zoë Two_7732_assignsubmission_file_/sub/vector_add.cu", "b"},
                            {"Third_7733_assignsubmission_file_vector_add.cu", "c"},
                            {"Fourth_7734_assignsubmission_file_work.zip", zipped({{"vector_add.cu", "d"}})},
                            {"Fifth_7735_assignsubmission_onlinetext_/onlinetext.html", ""}});
    CHECK(intake.layout == "moodle");
    CHECK(intake.answers == FileSet{{"7731", "a"}, {"7732", "b"}, {"7733", "c"}, {"7734", "d"}, {"7735", "-"}});
}

TEST_CASE("a class of one, an empty folder and names that are not UTF-8 keep their rows") {
    const Classroom room;
    room.write({{"one/only/week1/vector_add.cu", "a"}, {"odd/\xD5\xC5/vector_add.cu", "b"}, {"odd/\xC0\xEE/x", ""}});
    fs::create_directory(room / "odd/empty");
    CHECK(take_in(room / "one").answers == FileSet{{"only", "a"}});
    CHECK(take_in(room / "odd").answers == FileSet{{"%D5%C5", "b"}, {"%C0%EE", "-"}, {"empty", "-"}});
}

TEST_CASE("links, escapes and absurd sizes are refused one by one") {
    const Classroom room;
    std::string deep = zipped({{"vector_add.cu", "deep"}});
    for (int level = 0; level < 6; ++level) deep = zipped({{"inner.zip", deep}});
    room.write({{"secret.cu", "secret"},
                {"in/escape.zip", zipped({{"../../vector_add.cu", "out"}, {"/abs/vector_add.cu", "out"}})},
                {"in/huge.zip", zipped({{"big.h", std::string(std::size_t{3} << 20, ' ')}, {"vector_add.cu", "a"}})},
                {"in/deep.zip", deep},
                {"in/linked/other.txt", ""}});
    fs::create_symlink(room / "secret.cu", room / "in/linked/vector_add.cu");
    REQUIRE(mkfifo((room / "in/linked/pipe.h").c_str(), S_IRWXU) == 0);

    archive* tar = archive_write_new();
    archive_write_set_format_pax(tar);
    archive_write_add_filter_gzip(tar);
    archive_write_open_filename(tar, (room / "in/tarred.tar.gz").c_str());
    archive_entry* link = archive_entry_new();
    archive_entry_set_pathname(link, "vector_add.cu");
    archive_entry_set_mode(link, AE_IFLNK | S_IRWXU);
    archive_entry_set_symlink(link, (room / "secret.cu").c_str());
    archive_write_header(tar, link);
    archive_entry_free(link);
    archive_write_free(tar);

    const Intake intake = take_in(room / "in");
    CHECK(intake.answers == FileSet{{"escape", "?"}, {"huge", "a"}, {"deep", "?"}, {"linked", "?"}, {"tarred", "?"}});
    CHECK_CONTAINS(reasons_in(intake.placements.at("escape")), "leads out of the archive");
    CHECK_CONTAINS(reasons_in(intake.placements.at("huge")), "big.h: it is larger than 1 MiB");
    CHECK_CONTAINS(reasons_in(intake.placements.at("tarred")), "it is a link");
    CHECK_CONTAINS(reasons_in(intake.placements.at("linked")), "pipe.h: it is a link or a special file");
    room.write({{"class.zip", "a page that says to log in"}});
    CHECK_CONTAINS(complaint_of([&] { take_in(room / "class.zip"); }), "cannot be read as an archive");
}

}  // namespace
}  // namespace clinic::grading
