// The workbook in a browser. Both forms run until SIGINT or SIGTERM, and throw std::runtime_error if they cannot start.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "clinic/workbook/workspace.hpp"

namespace clinic::server {

/// What serving one learner and serving a class have in common.
struct ServeOptions {
    std::string listen = "127.0.0.1";  ///< A numeric address of this machine.
    std::optional<int> port;           ///< 0 for any that is free.
    std::string url;                   ///< How browsers reach us, when that is through a proxy.
    std::string language;              ///< For a browser whose user has not chosen one. Empty leaves it to the browser.
    /// Called once the server listens, with the address to open.
    std::function<void(const std::string& link)> on_ready;
    workbook::Workspace::Notify remark;  ///< Is never given a secret. Any thread may call it.
};

/// Serves one learner their own files and progress. Call it before any thread is started.
void serve_workspace(workbook::Workspace& workspace, const workbook::Sources& sources, const ServeOptions& options);

/// What `clinic serve --class` was asked to do.
struct ClassOptions {
    std::filesystem::path assignment;  ///< The assignment's file.
    workbook::Sources sources;         ///< Where its lessons are found.
    std::filesystem::path roster;      ///< The list of students.
    std::filesystem::path data;        ///< The folder for the store, the links and the results.
    std::string isolation = "auto";    ///< The sandbox's name, or `auto` for the best one here.
    unsigned jobs = 0;                 ///< Checks at once. 0 for every core that we may use.
};

/// Serves an assignment to a roster. `on_ready` gets the teacher's link. Call it before any thread is started.
void serve_class(const ClassOptions& setting, const ServeOptions& options);

}  // namespace clinic::server
