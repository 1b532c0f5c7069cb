/// @file
/// The checker as the runtime sees it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "clinic/device/call_stack.hpp"
#include "clinic/report/channel.hpp"

namespace clinic::device {
struct Events;
}

namespace clinic::checks {

using device::Address;

class Check;
class Findings;

/// All the checks that the settings ask for.
class Checker {
public:
    /// Connects them to `events`. `on_finding` hears of each new finding at once.
    Checker(device::Events& events, report::Settings settings, std::function<void(const report::Finding&)> on_finding);
    ~Checker();

    /// Looks for what shows only at the end of a program.
    void finish(bool ended_by_exit);
    /// All that has been seen so far.
    report::Observation observation() const;

private:
    report::Settings settings_;
    std::unique_ptr<Findings> findings_;
    std::vector<std::unique_ptr<Check>> checks_;
};

/// The innermost line of the user's own source. In a library's kernel, that is where it was launched.
report::Place place_of(const device::CallStack& stack);
/// The line of the call that returns to `pc`, if it is the user's.
report::Place place_of(Address pc);
/// For example "thread 2 of block 0". Empty in host code.
std::string running_thread_name();

}  // namespace clinic::checks
