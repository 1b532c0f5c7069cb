#include "clinic/workbook/workspace.hpp"

#include <sys/resource.h>

#include <csignal>

#include "scratch_pack.hpp"

namespace clinic::workbook {
namespace {

struct ScratchWorkspace : ScratchPack {
    std::string remarks;
    Workspace workspace{folder.path() / "work", [this](const std::string& text) { remarks += text; }};
    Update made = workspace.update(Catalog(sources), sources);
    std::filesystem::path progress_file = workspace.root() / ".clinic/progress.toml";
};

TEST_CASE_METHOD(ScratchWorkspace, "a workspace has the programs and their texts, and no answers") {
    CHECK(made.added == harness::Words{"first-steps", "second-wind"});
    const std::filesystem::path copy = workspace.file_of(first).parent_path();
    CHECK(text_of(copy / first.file) == text_of(first.original()));
    CHECK(std::filesystem::exists(copy / "README.md"));
    for (const char* name : {"solution", "lesson.toml", "test.cpp"}) {
        CHECK_FALSE(std::filesystem::exists(std::filesystem::symlink_status(copy / name)));
    }
    CHECK(Workspace::find_from(copy) == workspace.root());
    CHECK(workspace.sources().packs == sources.packs);
}

TEST_CASE_METHOD(ScratchWorkspace, "an update adds lessons, refreshes unedited ones, and keeps every edit") {
    const std::filesystem::path mine = workspace.file_of(first);
    support::write_file(mine, "mine");
    workspace.set_done(first, true);
    support::write_file(first.original(), "newer first");
    support::write_file(second.original(), "newer second");
    std::filesystem::rename(first.folder(), first.folder().parent_path() / "05-first-steps");
    scaffold(root, "more", "third-time", nullptr);

    const Catalog newer(sources);
    const Update update = workspace.update(newer, sources);
    CHECK(update.added == harness::Words{"third-time"});
    CHECK(update.refreshed == harness::Words{"second-wind"});
    CHECK(update.kept == harness::Words{"first-steps"});
    CHECK(workspace.file_of(newer.find("first-steps")) == mine);
    CHECK(text_of(mine) == "mine");
    CHECK(text_of(workspace.file_of(second)) == "newer second");
    CHECK(workspace.progress().of(first).done);
}

TEST_CASE_METHOD(ScratchWorkspace, "each reset keeps the version that it replaces") {
    CHECK_FALSE(workspace.reset(first));
    std::vector<std::filesystem::path> kept;
    for (const char* version : {"one", "two"}) {
        support::write_file(workspace.file_of(first), version);
        workspace.set_done(first, true);
        kept.push_back(workspace.reset(first).value());
    }
    CHECK(text_of(kept[0]) == "one");
    CHECK(text_of(kept[1]) == "two");
    CHECK(text_of(workspace.file_of(first)) == text_of(first.original()));
    CHECK_FALSE(workspace.progress().of(first).done);
}

TEST_CASE_METHOD(ScratchWorkspace, "a reset that cannot write says so, and leaves the folder as it was") {
    const std::filesystem::path file = workspace.file_of(first);
    // The first version is too long for its backup. The second is not, and then the original is.
    const std::string version = GENERATE("a long version", "v");
    support::write_file(file, version);
    const auto count_files = [&] { return std::distance(std::filesystem::directory_iterator(file.parent_path()), {}); };
    const auto files_before = count_files();

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{2, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    std::string complaint;
    try {
        workspace.reset(first);
    } catch (const std::runtime_error& error) {
        complaint = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK_CONTAINS(complaint, "was not reset, and is as you left it");
    CHECK(text_of(file) == version);
    CHECK(count_files() == files_before);
}

TEST_CASE_METHOD(ScratchWorkspace, "progress gives the next lesson and the next hint") {
    const Catalog catalog(sources);
    CHECK(workspace.next_unfinished(catalog)->id == "first-steps");
    workspace.set_current(second);
    CHECK(workspace.next_unfinished(catalog)->id == "second-wind");
    workspace.set_done(second, true);
    CHECK(workspace.next_unfinished(catalog)->id == "first-steps");
    workspace.set_done(first, true);
    CHECK(workspace.next_unfinished(catalog) == nullptr);
    for (const std::size_t seen : {1, 2, 3, 3}) CHECK(workspace.reveal_hint(first) == seen);
}

TEST_CASE_METHOD(ScratchWorkspace, "damaged progress is set aside and reported") {
    const std::string damage = GENERATE("", "format = 1\n[lessons.fir", "format = 1\nlessons = 3\n", "\xff\xfe\x01");
    support::write_file(workspace.file_of(first), "mine");
    support::write_file(progress_file, damage);
    workspace.set_done(second, true);
    CHECK_CONTAINS(remarks, "progress.damaged.1.toml");
    CHECK(text_of(workspace.root() / ".clinic/progress.damaged.1.toml") == damage);
    CHECK(text_of(workspace.file_of(first)) == "mine");
    CHECK(workspace.progress().of(second).done);
}

TEST_CASE_METHOD(ScratchWorkspace, "progress from a newer version is left as it is") {
    support::write_file(progress_file, "format = 2\n");
    CHECK_THROWS(workspace.set_done(first, true));
    CHECK(text_of(progress_file) == "format = 2\n");
}

TEST_CASE_METHOD(ScratchWorkspace, "a pack cannot be its own workspace") {
    CHECK_THROWS(Workspace(root, {}).update(Catalog(sources), sources));
}

}  // namespace
}  // namespace clinic::workbook
