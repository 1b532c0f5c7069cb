// What a worker does with a job.
#pragma once

#include <functional>
#include <string>

#include "clinic/workbook/check.hpp"
#include "jobs/job.hpp"

namespace clinic::server {

/// The file to work on, and the conditions.
struct Bench {
    const workbook::Lesson* lesson = nullptr;  ///< Null in the playground.
    std::string file;                          ///< In the options' directory.
    workbook::CheckOptions options;
    bool ask_nvcc = false;
};

JobResult perform(const Job& job, const Bench& bench);

/// Turns a line from the queue into the line that it expects back. What `work` throws goes to the server's log.
std::string answer_job(const std::string& request, const std::function<JobResult(const Job&)>& work);

}  // namespace clinic::server
