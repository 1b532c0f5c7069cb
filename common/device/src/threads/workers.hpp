// With the checks off, the blocks of a self-contained kernel are shared out among the CPU's cores.
#pragma once

#include <array>
#include <mutex>

#include "clinic/device/threads.hpp"

namespace clinic::device {

inline constexpr unsigned kMostWorkers = 16;

/// 0 in the OS thread that waits for the kernel.
inline constinit thread_local unsigned worker_number __attribute__((tls_model("initial-exec"))) = 0;
inline bool are_workers_running = false;
/// Guards the little that workers share: new stacks and new storage.
inline std::mutex workers_mutex;

/// One `T` for each worker, kept from one launch to the next.
template <class T>
class PerWorker {
public:
    T* operator->() { return &slots_[worker_number].value; }

private:
    struct alignas(64) Slot {
        T value;
    };
    std::array<Slot, kMostWorkers> slots_;
};

void run_launch(const Launch& launch);

}  // namespace clinic::device
