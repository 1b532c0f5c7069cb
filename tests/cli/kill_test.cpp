// Kills `clinic` after each system call that changes the workspace. Between two such calls a kill could leave
// nothing new on the disk, so this covers every moment.
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "clinic/harness/harness.hpp"

namespace clinic::harness {
namespace {

namespace fs = std::filesystem;

using Snapshot = std::map<fs::path, std::string>;

Snapshot snapshot_of(const fs::path& folder) {
    Snapshot files;
    if (!fs::exists(folder)) return files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        files[entry.path().lexically_relative(folder)] = support::read_file(entry).value_or("");
    }
    return files;
}

/// Gives false if the command ends before it has changed the folder so often.
bool kill_at_change(Words words, const fs::path& folder, int changes) {
    const std::string program = built_program("clinic");
    words.insert(words.begin(), program);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    Snapshot last = snapshot_of(folder);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        setenv("CLINIC_NVCC", "none", 1);
        setenv("TMPDIR", folder.parent_path().c_str(), 1);
        if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) execv(program.c_str(), arguments.data());
        _exit(127);
    }
    int status = 0;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        if (Snapshot now = snapshot_of(folder); now != last) {
            last = std::move(now);
            if (--changes == 0) {
                kill(child, SIGKILL);
                return waitpid(child, &status, 0) == child;
            }
        }
        ptrace(PTRACE_SYSCALL, child, nullptr, long{WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status)});
    }
    INFO("127 means that this machine does not allow ptrace.");
    REQUIRE(WEXITSTATUS(status) == 0);
    return false;
}

/// A small workspace with two mended lessons, of which the first is known to be done.
struct WorkInProgress {
    support::TemporaryFolder folder;
    fs::path pack = folder.path() / "pack";
    fs::path home = folder.path() / "work";
    std::map<std::string, std::string> edits;

    WorkInProgress() {
        for (const char* id : {"first", "second", "third"}) says({"new", id, "--pack", pack});
        says({"init", home, "--pack", pack, "--only-pack"});
        for (const std::string id : {"01-first", "02-second"}) {
            const fs::path fix = files_in(pack / "solutions/01-extra" / id, ".cu").at(0);
            edits[id] = "// My own " + id + '\n' + support::read_file(fix).value();
            support::write_file(home / "lessons/01-extra" / id / fix.filename(), edits[id]);
        }
        says({"check", "first", "--workspace", home});
        says({"hint", "first", "--workspace", home});
    }

    static std::string says(const Words& arguments) {
        const support::ProcessResult ran = run_clinic(arguments);
        INFO(ran.output << ran.errors);
        REQUIRE(ran.exit_code == 0);
        return ran.output + ran.errors;
    }

    void check_nothing_is_lost() const {
        for (const auto& edit : edits) {
            Words versions;
            for (const auto& file : snapshot_of(home / "lessons/01-extra" / edit.first)) {
                if (file.first.extension() != ".tmp") versions.push_back(file.second);
            }
            CHECK(std::count(versions.begin(), versions.end(), edit.second) >= 1);
        }
        const std::string list = says({"list", "--workspace", home});
        CHECK_CONTAINS(list, "[x] One square too many                          first\n");
        CHECK_FALSE(contains(list, "damaged"));
        CHECK_CONTAINS(says({"hint", "first", "--workspace", home}), "Hint 2 of");
    }

    /// Each kill starts from the same workspace, and `afterwards` looks at what it left.
    void kill_at_every_change(const Words& command, const std::function<void()>& afterwards) const {
        const fs::path saved = folder.path() / "saved";
        fs::copy(home, saved, fs::copy_options::recursive);
        int kills = 0;
        while (kill_at_change(command, home, kills + 1)) {
            ++kills;
            CAPTURE(command, kills);
            afterwards();
            fs::remove_all(home);
            fs::copy(saved, home, fs::copy_options::recursive);
        }
        CHECK(kills >= 3);
    }
};

TEST_CASE_METHOD(WorkInProgress, "a kill during check, reset or hint loses no edit and no progress") {
    const char* command = GENERATE("check", "reset", "hint");
    kill_at_every_change({command, "second", "--workspace", home}, [this] { check_nothing_is_lost(); });
}

TEST_CASE_METHOD(WorkInProgress, "a killed update loses nothing, and the next one finishes it") {
    says({"new", "fourth", "--pack", pack});
    for (const char* file : {"02-second/second.cu", "03-third/third.cu"}) {
        const fs::path original = pack / "lessons/01-extra" / file;
        support::write_file(original, "// Newer\n" + support::read_file(original).value());
    }
    kill_at_every_change({"init", home}, [this] {
        says({"init", home});
        check_nothing_is_lost();
        for (const char* file : {"lessons/01-extra/03-third/third.cu", "lessons/01-extra/04-fourth/fourth.cu"}) {
            CHECK(support::read_file(home / file) == support::read_file(pack / file).value());
        }
    });
}

TEST_CASE_METHOD(WorkInProgress, "a killed first init is finished by the next") {
    fs::remove_all(home);
    const Words init{"init", home, "--pack", pack, "--only-pack"};
    says(init);
    const Snapshot whole = snapshot_of(home);
    fs::remove_all(home);
    fs::create_directory(home);
    kill_at_every_change(init, [&] {
        says(init);
        Snapshot finished = snapshot_of(home);
        std::erase_if(finished, [](const auto& file) { return file.first.extension() == ".tmp"; });
        CHECK(finished == whole);
    });
}

}  // namespace
}  // namespace clinic::harness
