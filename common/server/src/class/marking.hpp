// Grades the class in the background, with the code of `clinic grade`.
#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "class/student_desk.hpp"
#include "clinic/server/serve.hpp"
#include "jobs/workers.hpp"

namespace clinic::server {

/// For a worker: grades what Marking has gathered.
JobResult mark_class(const Job& job, const grading::Assignment& assignment, const grading::Roster& roster,
                     const ClassOptions& options);

class Marking {
public:
    Marking(const Classroom& room, const Workers& workers, const ClassOptions& options);
    ~Marking();

    /// `gradebook` is a file's content, or empty. Throws a Refusal while an earlier run goes on.
    void start(const std::string& gradebook, const std::string& column, bool scale);
    Json state();
    /// The filled gradebook, or without one the table of grades. Both throw a Refusal unless a run has ended well.
    std::string table();
    std::string zipped_results();

private:
    Json run(const Json& request);

    const Classroom& room_;
    const Workers& workers_;
    const ClassOptions& options_;
    std::mutex mutex_;
    Json state_{{"state", "idle"}};
    const Worker* worker_ = nullptr;
    bool is_closing_ = false;
    std::thread thread_;
};

}  // namespace clinic::server
