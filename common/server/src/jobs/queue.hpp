// Learners take turns. Each has one job running at most, and a job that runs long gives up its core's place.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "jobs/job.hpp"
#include "jobs/workers.hpp"

namespace clinic::server {

struct Order {
    Job job;
    /// Orders with the same key have the same result, so one may stand for another. Empty if none may.
    std::string key;
    /// Is called before the page can see the result, unless the job was stopped.
    std::function<void(const Digest&)> on_result;
};

class Queue {
public:
    struct Capacity {
        unsigned quick = 2;  ///< Jobs at once that are within our patience.
        unsigned all = 4;    ///< With those that have outrun it.
    };
    using Remark = std::function<void(const std::string&)>;

    Queue(const Workers& workers, Capacity capacity, Remark remark);
    ~Queue();

    /// Gives a ticket. The job replaces the learner's earlier one of the same lesson and action.
    std::string submit(Order order);
    /// JSON: the place in the line, or the result. Only the learner's own tickets are known.
    std::string state(const std::string& student, const std::string& ticket);
    void stop(const std::string& student, const std::string& ticket);
    std::size_t waiting();
    bool is_idle();

private:
    using Clock = std::chrono::steady_clock;
    struct Ticket {
        std::string name;
        Order order;
        Clock::time_point started;
        const Worker* worker = nullptr;
        bool is_stopped = false;
        std::shared_ptr<const JobResult> result;
    };
    using Tickets = std::list<Ticket>;

    void work();
    Tickets::iterator next_to_run();
    std::shared_ptr<const JobResult> known_result(const std::string& key) const;
    std::shared_ptr<const JobResult> carry_out(Ticket& ticket, std::unique_lock<std::mutex>& lock);
    void retire(Tickets::iterator ticket);
    static void halt(Ticket& ticket);

    const Workers& workers_;
    const Capacity capacity_;
    const Remark remark_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Tickets waiting_, running_, finished_;
    std::map<std::string, std::weak_ptr<const JobResult>> results_by_key_;
    std::size_t finished_bytes_ = 0;
    double usual_seconds_ = 1;
    bool is_closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace clinic::server
