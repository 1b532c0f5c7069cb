#include "call.hpp"

#include <cstdlib>
#include <utility>

namespace clinic::device {
namespace {

thread_local ApiCall* active_call = nullptr;
thread_local cudaError_t last_host_error = cudaSuccess;
cudaError_t last_device_error = cudaSuccess;
cudaError_t sticky = cudaSuccess;

cudaError_t& last_error() { return running_thread != nullptr ? last_device_error : last_host_error; }

}  // namespace

std::recursive_mutex& device_mutex() {
    static std::recursive_mutex mutex;
    return mutex;
}

cudaError_t sticky_error() { return sticky; }

void set_sticky_error(cudaError_t error) { sticky = error; }

cudaError_t answer_with(cudaError_t error) { return last_error() = error; }

const ApiCall* current_call() { return active_call; }

void involve(Address pointer) { active_call->pointers.push_back(pointer); }

void store_result(Address address, std::size_t size) {
    if (running_thread != nullptr) return touch(address, size, AccessKind::Write);
    if (active_call == nullptr || !is_watched_on_host(address)) return;
    const CallStack& stack = active_call->stack;
    access_on_host({address, size, AccessKind::Write, stack.begin() != stack.end() ? stack.begin()->pc : 0});
}

void refuse(Refusal refusal) { throw std::move(refusal); }

void refuse(cudaError_t error, std::string reason, std::string advice) {
    refuse({error, std::move(reason), std::move(advice)});
}

void refuse_after_failure() {
    if (sticky != cudaSuccess) {
        refuse({.error = sticky, .reason = "an earlier kernel failed", .objection = Objection::EarlierFailure});
    }
}

cudaError_t detail::run_call(std::string name, AfterFailure after_failure, cudaError_t (*run)(void*), void* body) {
    const std::lock_guard lock(device_mutex());
    ApiCall call{std::move(name), CallStack::here()};
    ApiCall* const outer_call = std::exchange(active_call, &call);
    cudaError_t status = cudaSuccess;
    try {
        if (after_failure == AfterFailure::Fails) {
            refuse_after_failure();
            require(!is_in_host_function, "a stream's host function must not call CUDA", cudaErrorNotPermitted);
        }
        status = run(body);
    } catch (const Refusal& refusal) {
        status = last_error() = refusal.error;
        events.refused(call, refusal);
    }
    active_call = outer_call;
    return status;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaPeekAtLastError() { return last_error(); }

cudaError_t cudaGetLastError() {
    const cudaError_t error = cudaPeekAtLastError();
    last_error() = cudaSuccess;
    return error;
}

void __clinic_unsupported(const char* feature) {
    events.unsupported(feature);
    std::abort();
}

void __clinic_removed(const char* name, const char* replacement) {
    const std::lock_guard lock(device_mutex());
    events.removed_call_used(name, replacement);
}
