#include "jobs/queue.hpp"

#include <algorithm>
#include <cmath>

#include "http/http.hpp"
#include "http/secrets.hpp"

namespace clinic::server {
namespace {

constexpr std::size_t kWaitingPerLearner = 3;
constexpr std::size_t kFinishedPerLearner = 4;
constexpr std::size_t kMaxFinishedBytes = std::size_t{32} << 20;

template <class List>
auto find_ticket(List& tickets, const std::string& student, const std::string& name) {
    return std::find_if(tickets.begin(), tickets.end(),
                        [&](const auto& ticket) { return ticket.name == name && ticket.order.job.student == student; });
}

auto of_student(const std::string& student) {
    return [&student](const auto& ticket) { return ticket.order.job.student == student; };
}

}  // namespace

Queue::Queue(const Workers& workers, Capacity capacity, Remark remark)
    : workers_(workers), capacity_(capacity), remark_(std::move(remark)) {
    for (unsigned count = 0; count < capacity.all; ++count) threads_.emplace_back([this] { work(); });
}

Queue::~Queue() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
        for (Ticket& ticket : running_) halt(ticket);
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

std::string Queue::submit(Order order) {
    const std::lock_guard lock(mutex_);
    const Job& job = order.job;
    const auto is_replaced = [&job](const Ticket& ticket) {
        const Job& other = ticket.order.job;
        return other.student == job.student && other.lesson == job.lesson && other.action == job.action;
    };
    auto place = std::find_if(waiting_.begin(), waiting_.end(), is_replaced);
    if (place == waiting_.end()) {
        if (std::size_t(std::count_if(waiting_.begin(), waiting_.end(), of_student(job.student))) >= kWaitingPerLearner)
            throw Refusal(kTooManyRequests, "Three of your checks are waiting already. Try again when they are done.");
        place = waiting_.emplace(waiting_.end());
    }
    for (Ticket& ticket : running_) {
        // Nobody waits for an earlier run any more. A check of another lesson goes on, since its pass counts.
        const bool is_stale_run = ticket.order.job.student == job.student && ticket.order.job.action != "check";
        if (is_replaced(ticket) || is_stale_run) halt(ticket);
    }
    *place = {new_secret(), std::move(order)};
    changed_.notify_one();
    return place->name;
}

std::string Queue::state(const std::string& student, const std::string& ticket) {
    const std::lock_guard lock(mutex_);
    if (const auto found = find_ticket(waiting_, student, ticket); found != waiting_.end()) {
        const auto ahead = std::distance(waiting_.begin(), found);
        const double seconds = std::ceil(usual_seconds_ * (1 + static_cast<double>(ahead) / capacity_.quick));
        return dump({{"state", "waiting"}, {"ahead", ahead}, {"seconds", seconds}});
    }
    if (find_ticket(running_, student, ticket) != running_.end()) return R"({"state":"running"})";
    const auto found = find_ticket(finished_, student, ticket);
    if (found == finished_.end()) throw Refusal(kNotFound, "That check was stopped, or is no longer known.");
    return R"({"state":"done","result":)" + found->result->view + '}';
}

void Queue::stop(const std::string& student, const std::string& ticket) {
    const std::lock_guard lock(mutex_);
    if (const auto found = find_ticket(waiting_, student, ticket); found != waiting_.end()) waiting_.erase(found);
    if (const auto found = find_ticket(running_, student, ticket); found != running_.end()) halt(*found);
}

std::size_t Queue::waiting() {
    const std::lock_guard lock(mutex_);
    return waiting_.size();
}

bool Queue::is_idle() {
    const std::lock_guard lock(mutex_);
    return waiting_.empty() && running_.empty();
}

void Queue::halt(Ticket& ticket) {
    ticket.is_stopped = true;
    if (ticket.worker != nullptr) ticket.worker->stop();
}

std::shared_ptr<const JobResult> Queue::known_result(const std::string& key) const {
    const auto found = results_by_key_.find(key);
    return found != results_by_key_.end() ? found->second.lock() : nullptr;
}

Queue::Tickets::iterator Queue::next_to_run() {
    const Clock::time_point now = Clock::now();
    const auto is_quick = [now](const Ticket& ticket) { return now - ticket.started < kPatience; };
    const bool has_room = std::count_if(running_.begin(), running_.end(), is_quick) < std::ptrdiff_t{capacity_.quick};
    return std::find_if(waiting_.begin(), waiting_.end(), [&](const Ticket& ticket) {
        if (std::any_of(running_.begin(), running_.end(), of_student(ticket.order.job.student))) return false;
        return has_room || known_result(ticket.order.key);
    });
}

void Queue::work() {
    // Often enough to notice that a running job has outrun our patience.
    constexpr std::chrono::milliseconds kLookAgain{100};
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
        const auto ticket = next_to_run();
        if (ticket == waiting_.end()) {
            changed_.wait_for(lock, kLookAgain);
            continue;
        }
        running_.splice(running_.end(), waiting_, ticket);
        ticket->started = Clock::now();
        try {
            ticket->result = known_result(ticket->order.key);
            if (!ticket->result) ticket->result = carry_out(*ticket, lock);
            lock.unlock();
            if (ticket->result && ticket->order.on_result) ticket->order.on_result(ticket->result->digest);
        } catch (const std::exception& error) {
            remark_(error.what());
            const Json view{{"trouble", "The server could not carry this out. Its terminal or log says why."}};
            ticket->result = std::make_shared<JobResult>(JobResult{{}, dump(view)});
        }
        if (!lock.owns_lock()) lock.lock();
        retire(ticket);
    }
}

std::shared_ptr<const JobResult> Queue::carry_out(Ticket& ticket, std::unique_lock<std::mutex>& lock) {
    const Worker worker = workers_.start();
    const std::string request = dump(ticket.order.job);
    ticket.worker = &worker;
    lock.unlock();
    const std::optional<std::string> answer = worker.ask(request);
    lock.lock();
    ticket.worker = nullptr;
    if (!answer && ticket.is_stopped) return nullptr;
    if (!answer) throw std::runtime_error("a check of " + ticket.order.job.lesson + " died. Is memory short?");

    const std::chrono::duration<double> taken = std::min<Clock::duration>(Clock::now() - ticket.started, kPatience);
    usual_seconds_ += (taken.count() - usual_seconds_) / 8;
    auto result = std::make_shared<JobResult>(decode_result(*answer));
    if (result->view.empty()) throw std::runtime_error(result->digest.message);
    if (result->digest.judged && !ticket.order.key.empty()) results_by_key_[ticket.order.key] = result;
    return result;
}

void Queue::retire(Tickets::iterator ticket) {
    if (!ticket->result) {
        running_.erase(ticket);
        return;
    }
    const std::string student = ticket->order.job.student;
    ticket->order = {.job = {.student = student}};
    finished_bytes_ += ticket->result->view.size();
    finished_.splice(finished_.end(), running_, ticket);

    const auto forget = [this](Tickets::iterator old) {
        finished_bytes_ -= old->result->view.size();
        finished_.erase(old);
    };
    if (std::size_t(std::count_if(finished_.begin(), finished_.end(), of_student(student))) > kFinishedPerLearner)
        forget(std::find_if(finished_.begin(), finished_.end(), of_student(student)));
    while (finished_bytes_ > kMaxFinishedBytes && finished_.size() > 1) forget(finished_.begin());
    std::erase_if(results_by_key_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace clinic::server
