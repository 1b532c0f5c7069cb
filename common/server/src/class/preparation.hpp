// Each variant has a test of its own to compile. Doing that while nobody waits spares a lab a queue at every lesson.
#pragma once

#include <atomic>
#include <thread>

#include "class/coursework.hpp"
#include "clinic/grading/roster.hpp"
#include "jobs/queue.hpp"

namespace clinic::server {

/// For a worker.
JobResult prepare_variant(const Job& job, Coursework& coursework);

class Preparation {
public:
    Preparation(Coursework& coursework, const grading::Roster& roster, Queue& queue);
    ~Preparation();

private:
    /// False when the server is closing.
    bool wait_until_idle(Queue& queue) const;

    std::atomic<bool> is_closing_ = false;
    std::thread thread_;
};

}  // namespace clinic::server
