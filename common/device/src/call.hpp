// The frame around every function of the runtime API.
#pragma once

#include <fmt/core.h>

#include <string>
#include <type_traits>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "cuda_runtime_api.h"

namespace clinic::device {

/// Ends the runtime call with an error.
[[noreturn]] void refuse(Refusal refusal);
[[noreturn]] void refuse(cudaError_t error, std::string reason, std::string advice = {});

/// `reason` completes "cudaMemcpy failed: ...".
inline void require(bool condition, const char* reason, cudaError_t error = cudaErrorInvalidValue) {
    if (!condition) refuse(error, reason);
}

/// Announces the store that a runtime call is about to make for its caller.
void store_result(Address address, std::size_t size);

/// Where a call is to store its answer.
template <class T>
T& output(T* pointer) {
    require(pointer != nullptr, "it was given a null pointer for its result");
    store_result(address_of(pointer), sizeof(T));  // NOLINT(bugprone-sizeof-expression): handles too.
    return *pointer;
}

/// Names memory that the call was given, so that the later effects of its failure can be traced to it.
void involve(Address pointer);

/// Repeats the error of a kernel that failed, if one has.
void refuse_after_failure();
void set_sticky_error(cudaError_t error);

/// For an answer that programs expect and that a GPU also keeps as the last error. It is no finding.
cudaError_t answer_with(cudaError_t error);

/// Whether this thread is running a function that a stream called, and so may make no runtime call.
inline thread_local bool is_in_host_function = false;

enum class AfterFailure { Fails, Works };

namespace detail {
cudaError_t run_call(std::string name, AfterFailure after_failure, cudaError_t (*run)(void*), void* body);
}

/// Runs `body` as the runtime call `name`, with the device locked. The body returns nothing, or an answer that is no
/// failure, such as cudaErrorNotReady. It fails by calling `refuse`, which also sets the last error.
template <class Body>
cudaError_t api(const std::string& name, Body body, AfterFailure after_failure = AfterFailure::Fails) {
    const auto run = [](void* erased) {
        Body& call = *static_cast<Body*>(erased);
        if constexpr (std::is_void_v<decltype(call())>) {
            call();
            return cudaSuccess;
        } else {
            return call();
        }
    };
    return detail::run_call(name, after_failure, run, &body);
}

}  // namespace clinic::device
