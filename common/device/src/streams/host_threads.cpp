#include "clinic/device/host_threads.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace clinic::device {
namespace {

/// Not the device's lock: a stream's callback holds that one, and may wait for a lock of the program's.
std::mutex knowledge_mutex;
std::vector<const HostThread*> users_of_results;
std::unordered_map<Address, Clock> handed_over;
std::atomic<bool> has_handed_over = false;
std::atomic<unsigned> threads_ever = 0;
std::atomic<bool> knows_all_alike = true;
/// The program's first thread loads the runtime.
HostThread first_thread(true);
thread_local HostThread* own_record = nullptr;
[[maybe_unused]] const bool kIsAdopted = (first_thread.adopt(), true);

Clock& own_knowledge() {
    thread_local Clock of_unrecorded_thread;
    return own_record != nullptr ? own_record->known : of_unrecorded_thread;
}

}  // namespace

HostThread::HostThread(bool may_use_results) : known(known_to_host()) {
    const std::lock_guard lock(knowledge_mutex);
    ++threads_ever;
    if (may_use_results) users_of_results.push_back(this);
}

HostThread::~HostThread() {
    const std::lock_guard lock(knowledge_mutex);
    std::erase(users_of_results, this);
    if (own_record != this) return;
    // The destructors of the thread's own variables are still to run.
    own_record = nullptr;
    own_knowledge() = known;
}

void HostThread::adopt() { own_record = this; }

Clock known_to_host() { return own_knowledge(); }

Clock exchange_known(Clock known) {
    const std::lock_guard lock(knowledge_mutex);
    return std::exchange(own_knowledge(), std::move(known));
}

void learn(const Clock& time) {
    const std::lock_guard lock(knowledge_mutex);
    own_knowledge().join(time);
}

bool is_known_to_all(const Stream& stream, std::uint64_t serial) {
    const std::lock_guard lock(knowledge_mutex);
    return std::all_of(users_of_results.begin(), users_of_results.end(),
                       [&](const HostThread* thread) { return thread->known.covers(stream, serial); });
}

bool has_other_host_threads() {
    const std::lock_guard lock(knowledge_mutex);
    return users_of_results.size() != 1 || users_of_results.front() != own_record;
}

void note_all_is_known(bool is_known) {
    const std::lock_guard lock(knowledge_mutex);
    knows_all_alike = is_known;
    if (is_known && has_handed_over.exchange(false)) handed_over = {};
}

void release_to(Address object) {
    if (threads_ever == 1 || knows_all_alike) return;
    const std::lock_guard lock(knowledge_mutex);
    handed_over[object].join(own_knowledge());
    has_handed_over = true;
}

void acquire_from(Address object) {
    if (!has_handed_over) return;
    const std::lock_guard lock(knowledge_mutex);
    if (const auto found = handed_over.find(object); found != handed_over.end()) own_knowledge().join(found->second);
}

}  // namespace clinic::device
