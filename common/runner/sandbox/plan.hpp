// What the parts of clinic-sandbox share.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace clinic::sandbox {

using Words = std::vector<std::string>;

enum class Role { Program, GpuProgram, Compiler };

struct Plan {
    std::string isolation;
    Role role = Role::Program;
    Words system;    ///< Read-only, and shared by every job.
    Words readable;  ///< This job's own folders.
    Words writable;
    std::string scratch;  ///< One of the writable folders, in which a program works.
    Words command;
};

/// Threads count too. The checker needs three processes, and a compiler five.
inline constexpr unsigned kMaxLiveProcesses = 64;

/// Prints the cause, with errno, and exits. Nothing runs in a sandbox that is only half made.
[[noreturn]] void give_up(const std::string& what);

Words device_files(Role role);

/// Gives whether this Landlock also keeps signals inside the sandbox.
bool restrict_files(const Plan& plan);
void become_unprivileged_user(const Plan& plan);
void drop_capabilities();
/// False when the kernel has no seccomp.
bool restrict_system_calls(Role role, bool signals_are_contained);

/// Runs `start` in a child and gives its wait status. None of its descendants outlives it, and there are never many.
int oversee(const std::function<void()>& start, bool count_processes);

}  // namespace clinic::sandbox
