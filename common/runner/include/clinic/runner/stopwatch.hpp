#pragma once

#include <chrono>

namespace clinic::runner {

/// Measures wall time from its creation.
class Stopwatch {
public:
    /// The time so far.
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace clinic::runner
