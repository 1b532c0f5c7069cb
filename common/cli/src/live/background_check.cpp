#include "live/background_check.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>

#include "argument_vector.hpp"
#include "clinic/report/json.hpp"
#include "clinic/support/process.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::cli {
namespace {

/// In a process group of its own, and away from the terminal.
pid_t spawn_aside(std::vector<std::string> arguments, const std::string& errors_file) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, errors_file.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments.front().c_str(), &streams, &attributes,
                                   argument_vector(arguments).data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + arguments.front());
    return child;
}

}  // namespace

BackgroundCheck::BackgroundCheck(std::vector<std::string> arguments) {
    // Its temporary files go in our folder, so that none outlives a cancelled check.
    arguments.insert(arguments.begin(),
                     {"env", "TMPDIR=" + folder_.path().string(), toolchain::installation().prefix / "bin/clinic",
                      "check", "--report", folder_.path() / "report.json"});
    child_ = spawn_aside(std::move(arguments), folder_.path() / "remarks");
}

BackgroundCheck::~BackgroundCheck() {
    if (child_ == 0) return;
    kill(-child_, SIGKILL);
    waitpid(child_, nullptr, 0);
}

bool BackgroundCheck::has_ended() {
    if (child_ != 0 && waitpid(child_, nullptr, WNOHANG) != 0) child_ = 0;
    return child_ == 0;
}

std::optional<report::Report> BackgroundCheck::take_report() {
    const auto text = support::read_file(folder_.path() / "report.json");
    if (!text || *text == last_report_) return std::nullopt;
    last_report_ = *text;
    return report::report_from_json(*text);
}

std::string BackgroundCheck::remarks() const { return support::read_file(folder_.path() / "remarks").value_or(""); }

bool open_in_browser(const std::filesystem::path& page) {
    // With no desktop, xdg-open would start a text browser in our terminal.
    const bool has_desktop = std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
    const char* chosen = std::getenv("BROWSER");
    for (const char* name : {chosen, "wslview", has_desktop ? "xdg-open" : nullptr}) {
        if (const auto opener = name != nullptr ? support::find_program(name) : std::nullopt) {
            spawn_aside({*opener, page}, "/dev/null");
            return true;
        }
    }
    return false;
}

}  // namespace clinic::cli
