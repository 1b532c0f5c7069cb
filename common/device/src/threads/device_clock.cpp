// The device's clock is a count of its readings, so that a run is the same every time.
#include "threads/scheduling.hpp"

using namespace clinic::device;

long long __clinic_device_clock() {
    // A loop that waits for the clock waits for up to seconds, so the more it is read, the faster it goes.
    constexpr long long kLongestStep = 1 << 20;
    static long long ticks = 0;
    static long long step = 0;
    static const Thread* latest_reader = nullptr;
    step = latest_reader == running_thread ? std::min(step + step / 8, kLongestStep) : 64;
    latest_reader = running_thread;
    ++visible_changes;
    return ticks += step;
}

void __clinic_device_sleep(unsigned /*nanoseconds*/) {}
