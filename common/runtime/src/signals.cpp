#include "signals.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "clinic/checks/checks.hpp"
#include "clinic/device/image.hpp"
#include "clinic/device/threads.hpp"
#include "progress.hpp"
#include "session.hpp"

namespace clinic::runtime {
namespace {

using device::Address;

constexpr std::size_t kSignalStackBytes = std::size_t{2} << 20;
constexpr unsigned kSecondsToReport = 5;
constexpr int kMostRetries = 2000;

const device::Module* c_library = nullptr;

struct Registers {
    Address pc = 0;
    Address stack_pointer = 0;
};

Registers registers_of(const ucontext_t& context) {
#if defined(__aarch64__)
    return {context.uc_mcontext.pc, context.uc_mcontext.sp};
#else
    return {static_cast<Address>(context.uc_mcontext.gregs[REG_RIP]),
            static_cast<Address>(context.uc_mcontext.gregs[REG_RSP])};
#endif
}

/// The signal may have come inside libc, which keeps no frame pointers, so this uses the unwinder's tables.
report::Place interrupted_place() {
    struct Search {
        report::Place place;
        int frames_left = 256;
    } search;
    const auto visit = [](_Unwind_Context* frame, void* state) {
        Search& found = *static_cast<Search*>(state);
        int is_interrupted = 0;
        const Address pc = _Unwind_GetIPInfo(frame, &is_interrupted);
        found.place = checks::place_of(pc + is_interrupted);
        return found.place.line == 0 && --found.frames_left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(visit, &search);
    // A library's kernel has no line of its own.
    return search.place.line != 0 ? search.place : checks::place_of(device::CallStack());
}

std::string abort_reason() {
    try {
        if (std::current_exception()) std::rethrow_exception(std::current_exception());
    } catch (const std::bad_alloc&) {
        return "the program ran out of memory";
    } catch (const std::exception& error) {
        return fmt::format("the program ended with an exception that nothing caught: {}", error.what());
    } catch (...) {
        return "the program ended with an exception that nothing caught";
    }
    return "the program aborted: an assertion failed, it called abort, or it damaged the heap";
}

std::string crash_reason(const siginfo_t& signal, const Registers& registers) {
    constexpr Address kNear = 65536;
    const Address address = device::address_of(signal.si_addr);
    switch (signal.si_signo) {
        case SIGABRT: return abort_reason();
        case SIGFPE: return "the program crashed: it divided an integer by zero";
        case SIGILL:
        case SIGTRAP: return "the program crashed, perhaps at the end of a function that should return a value";
        default: break;
    }
    if (address - registers.stack_pointer + kNear < 16 * kNear && address > kNear) {
        return "the program crashed with a stack overflow: a recursion has no end, or a local array is too large";
    }
    const bool is_null = address < kNear && signal.si_code == SEGV_MAPERR;
    return fmt::format("the program crashed: it used {}",
                       is_null ? "a null pointer" : "a pointer to memory that it does not own");
}

[[noreturn]] void report_and_die(int signal, report::Outcome outcome, std::string message) {
    report::Problem problem{interrupted_place(), std::move(message)};
    if (const device::Thread* thread = device::running_thread) {
        problem.detail =
            fmt::format("  in the kernel `{}`, {}", thread->block->launch->kernel->name, checks::running_thread_name());
    }
    end_session(outcome, std::move(problem));
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    _exit(128 + signal);
}

/// The report needs malloc, which the crash may have left locked. An alarm then ends the process.
void limit_reporting_time() {
    std::signal(SIGALRM, SIG_DFL);
    alarm(kSecondsToReport);
}

void on_crash(int signal, siginfo_t* info, void* context) {
    for (const int fatal : {SIGSEGV, SIGBUS, SIGABRT}) std::signal(fatal, SIG_DFL);
    limit_reporting_time();
    report_and_die(signal, report::Outcome::Crashed,
                   crash_reason(*info, registers_of(*static_cast<ucontext_t*>(context))));
}

void on_stop_request(int signal, siginfo_t* /*info*/, void* context) {
    static int retries = 0;
    // Only in the user's own code is it certain that the checker's data and the heap are in order. Try again shortly.
    const Address pc = registers_of(*static_cast<ucontext_t*>(context)).pc;
    // Our own code will do in the end, but the C library's may be in the middle of malloc.
    const int most_retries = c_library != nullptr && c_library->contains(pc) ? 10 * kMostRetries : kMostRetries;
    if (!device::executable().contains(pc) && ++retries < most_retries) {
        static timer_t timer;
        sigevent event{};
        event.sigev_notify = SIGEV_SIGNAL;
        event.sigev_signo = signal;
        const itimerspec soon{.it_value = {.tv_nsec = 50'000}};
        if ((retries > 1 || timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) &&
            timer_settime(timer, 0, &soon, nullptr) == 0)
            return;
    }
    for (const int stop : {SIGTERM, SIGINT, SIGXCPU}) std::signal(stop, SIG_IGN);
    limit_reporting_time();
    report_and_die(signal, report::Outcome::Timeout,
                   signal == SIGINT         ? "the program was interrupted here"
                   : are_blocks_finishing() ? "the program ran out of time here. Its blocks were still finishing, so "
                                              "it is slow, or it launches without end"
                                            : "the program ran out of time here. Is there an endless loop?");
}

void handle(std::initializer_list<int> signals, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    for (const int signal : signals) sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_signals() {
    c_library = device::module_at(reinterpret_cast<Address>(&std::abort));
    // After a stack overflow the handler needs a stack of its own.
    const stack_t stack{
        .ss_sp = mmap(nullptr, kSignalStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
        .ss_size = kSignalStackBytes};
    sigaltstack(&stack, nullptr);
    handle({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}, on_crash);
    handle({SIGTERM, SIGINT, SIGXCPU}, on_stop_request);
}

}  // namespace clinic::runtime
