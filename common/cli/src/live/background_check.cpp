#include "live/background_check.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "clinic/report/json.hpp"
#include "clinic/support/process.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::cli {

BackgroundCheck::BackgroundCheck(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {toolchain::installation().prefix / "bin/clinic", "check", "--report",
                                         folder_.path() / "report.json"});
    // Its temporary files go in our folder, so that none outlives a cancelled check.
    child_ = support::start_in_background(
        {.arguments = arguments, .environment = {"TMPDIR=" + folder_.path().string()}}, folder_.path() / "remarks");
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
            support::start_in_background({.arguments = {*opener, page}});
            return true;
        }
    }
    return false;
}

}  // namespace clinic::cli
