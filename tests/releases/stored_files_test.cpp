// Each archive here holds what a learner and a teacher stored with one release. Never change one; add another when a
// format gets a new version.
#include <nlohmann/json.hpp>
#include <set>

#include "clinic/harness/harness.hpp"
#include "clinic/support/words.hpp"

namespace clinic::harness {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

class Stored {
public:
    explicit Stored(const fs::path& archive) {
        REQUIRE(support::run_process({{"tar", "--no-same-owner", "-xzf", archive}, folder_.path()}).succeeded());
    }

    std::string text_of(const fs::path& file) const {
        return support::read_file(folder_.path() / file).value_or("(missing)");
    }

    std::string run(const Words& arguments, const fs::path& inside = "") const {
        const support::ProcessResult result = run_clinic(arguments, folder_.path() / inside);
        INFO(result.output << result.errors);
        REQUIRE(result.succeeded());
        CHECK(!contains(result.errors, "damaged"));
        return result.output;
    }

private:
    support::TemporaryFolder folder_;
};

void check_workspace(const Stored& stored) {
    const fs::path answer = "workspace/lessons/01-copies/01-byte-count/vector_add.cu";
    const std::string edited = stored.text_of(answer);
    stored.run({"init", "workspace"});
    CHECK(stored.text_of(answer) == edited);

    std::set<std::string> lessons;
    Words done;
    for (const Json& lesson : Json::parse(stored.run({"list", "--json"}, "workspace"))) {
        lessons.insert(lesson.value("id", "") + ' ' + fs::path(lesson.value("file", "")).filename().string());
        if (lesson.at("done") == true) done.push_back(lesson.at("id"));
    }
    CHECK(done == Words{"byte-count"});
    CHECK_CONTAINS(stored.run({"hint", "missing-guard"}, "workspace"), "Hint 2 of");
    for (const std::string& id_and_file : support::split(stored.text_of("lessons.txt"), '\n')) {
        INFO(id_and_file);
        CHECK(lessons.count(id_and_file) == 1);
    }
}

void check_teachers_files(const Stored& stored) {
    stored.run({"verify", "squares", "--pack", "pack"});
    stored.run({"check", "byte-count"}, "handout");

    const auto score_in = [&stored](const fs::path& folder) {
        return Json::parse(stored.text_of(folder / "results.json")).at("students").at(0).at("score");
    };
    stored.run({"merge", "results", "--out", "merged"});
    // Ten were graded, and the teacher has since given three points by an override.
    CHECK(score_in("merged") == 13);
    CHECK_CONTAINS(stored.text_of("merged/feedback/s1.html"), "past its end");
    stored.run({"grade", "class", "--assignment", "assignment.toml", "--out", "results"});
    CHECK(score_in("results") == 13);
}

TEST_CASE("what users stored with each release still opens whole") {
    const auto archives = files_in(source_path("tests/releases"), ".gz");
    REQUIRE(!archives.empty());
    for (const fs::path& archive : archives) {
        INFO(archive);
        const Stored stored(archive);
        check_workspace(stored);
        check_teachers_files(stored);
    }
}

}  // namespace
}  // namespace clinic::harness
