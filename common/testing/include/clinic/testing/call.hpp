// Calls a host function of the learner's file, in a fresh process and under the checker.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <variant>
#include <vector>

#include "clinic/report/kind.hpp"
#include "clinic/testing/run.hpp"
#include "clinic/testing/values.hpp"

namespace clinic {

/// One argument of a call. The name is for messages: use the parameter's.
struct Argument {
    std::string name;             ///< The parameter's.
    Values values;                ///< The test's own data.
    bool sent = true;             ///< False for an output, whose values the function does not get.
    void* destination = nullptr;  ///< Receives the buffer after the call.
};

/// A scalar or a struct, or a vector that the function only reads.
inline Argument in(const char* name, Values values) { return {name, values}; }

/// A buffer for the function to fill. It arrives full of junk.
template <class T>
Argument out(const char* name, std::vector<T>& buffer) {
    return {name, buffer, false, buffer.data()};
}

/// A buffer that the function reads and changes.
template <class T>
Argument inout(const char* name, std::vector<T>& buffer) {
    return {name, buffer, true, buffer.data()};
}

/// Findings of these kinds do not fail the call: the test provokes them, or another case judges them.
struct Allow {
    std::vector<Kind> kinds;  ///< That are allowed.

    /// For example `Allow{Kind::ApiError}`.
    Allow(std::initializer_list<Kind> allowed) : kinds(allowed) {}
};

/// Only findings of these kinds fail the call. It lets each case of a capstone judge one bug.
struct JudgeOnly {
    std::vector<Kind> kinds;  ///< That are judged.

    /// For example `JudgeOnly{Kind::Race}`.
    JudgeOnly(std::initializer_list<Kind> judged) : kinds(judged) {}
};

/// The function may end the program, as a status-checking macro does. See Run::has_returned.
struct AllowExit {};

/// On the CPU back end, blocks run last to first and threads take turns after each atomic. An answer that depends on
/// the order then shows it, even when every access is atomic.
struct OtherOrder {};

/// The memory of the CPU back end's device, so that a test can make an allocation fail.
struct DeviceMemory {
    std::uint64_t bytes = 0;  ///< How much can be allocated.
};

/// The number of the CPU back end's devices, from 1 to 16.
struct Devices {
    int count = 1;  ///< How many.
};

/// An argument or an option of a call.
using CallItem = std::variant<Argument, Allow, JudgeOnly, AllowExit, OtherOrder, DeviceMemory, Devices>;

/// As `call`, with its items in a list that the test has built.
Run call_with(const std::string& function, const std::vector<CallItem>& items);

/// Takes the arguments in order (`in`, `out`, `inout`), then any options. The test case fails if the checker finds an
/// error, and stops if the function does not return. A case that has already failed stops at its next call.
template <class... Items>
Run call(const std::string& function, const Items&... items) {
    return call_with(function, {CallItem(items)...});
}

/// Runs the file's own `main` in the same way. Its result is `returned<int>()`.
template <class... Options>
Run call_main(const Options&... options) {
    return call("main", options...);
}

}  // namespace clinic
