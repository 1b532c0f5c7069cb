#pragma once

#include <string>
#include <vector>

#include "clinic/device/transfer.hpp"

namespace clinic::device {

/// The runtime call that the program is making.
struct ApiCall {
    std::string name;               ///< The runtime function.
    CallStack stack;                ///< Where it was called.
    std::vector<Address> pointers;  ///< The memory that it was given.
};

/// Why a runtime call can fail.
enum class Objection {
    Argument,
    Overrun,       ///< `transfer` passes the end of the allocation at `pointer`.
    HostPointer,   ///< `pointer` should be device memory.
    FreedPointer,  ///< `pointer` is in freed memory.
    BadFree,
    OutOfMemory,
    EarlierFailure,
};

/// Why a runtime call failed.
struct Refusal {
    cudaError_t error = cudaErrorInvalidValue;  ///< What the call returns.
    std::string reason;                         ///< Completes "cudaMemcpy failed: ...".
    std::string advice;                         ///< Whole sentences, when the numbers point to a classic mistake.
    Objection objection = Objection::Argument;  ///< The kind of reason.
    Address pointer = 0;                        ///< The argument at fault, if that is a pointer.
    std::optional<Transfer> transfer;           ///< The copy that was refused, if any.
    const char* on_gpu = nullptr;  ///< What happens on a GPU, if that is not that the call returns the error.
};

/// Null outside runtime calls.
const ApiCall* current_call();

}  // namespace clinic::device
