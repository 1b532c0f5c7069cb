#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "clinic/report/report.hpp"
#include "clinic/support/files.hpp"

namespace clinic::cli {

/// One `clinic check` in a process of its own, which can be cancelled at any moment by destroying this object.
class BackgroundCheck {
public:
    explicit BackgroundCheck(std::vector<std::string> arguments);
    BackgroundCheck(const BackgroundCheck&) = delete;
    BackgroundCheck& operator=(const BackgroundCheck&) = delete;
    ~BackgroundCheck();

    bool has_ended();
    /// Gives each report once. A second comes when nvcc refuses an answer that had passed.
    std::optional<report::Report> take_report();
    /// Its warnings, or why it could not check.
    std::string remarks() const;

private:
    support::TemporaryFolder folder_;
    pid_t child_ = 0;
    std::string last_report_;
};

/// Shows a page in the user's browser. False when there is no way to.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace clinic::cli
