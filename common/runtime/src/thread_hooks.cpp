// How the host's threads start, end and meet. The two functions of POSIX are replaced for the whole process, since the
// C++ library calls them for the program.
#include <dlfcn.h>
#include <pthread.h>

#include <cerrno>
#include <list>
#include <memory>
#include <new>

#include "clinic/device/host_threads.hpp"
#include "clinic/device/refusal.hpp"
#include "session.hpp"

namespace {

using clinic::device::Address;
using clinic::device::HostThread;

/// While a parallel region runs, one record stands for the threads of OpenMP's pool.
thread_local std::list<HostThread> parallel_regions;

struct Start {
    void* (*function)(void*);
    void* argument;
    HostThread thread;

    Start(void* (*given)(void*), void* data, bool may_use_results)
        : function(given), argument(data), thread(may_use_results) {}
    Start(const Start&) = delete;
    Start& operator=(const Start&) = delete;
    ~Start() { clinic::device::release_to(pthread_self()); }
};

void* run_thread(void* given) {
    // pthread_exit unwinds the stack, so this ends the record in either case.
    const std::unique_ptr<Start> start(static_cast<Start*>(given));
    start->thread.adopt();
    return start->function(start->argument);
}

template <auto& Function>
auto* original(const char* name) {
    static auto* const found = reinterpret_cast<decltype(&Function)>(dlsym(RTLD_NEXT, name));
    return found;
}

}  // namespace

extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
    const bool is_programs = clinic::runtime::has_started() && clinic::device::current_call() == nullptr;
    auto* start = new (std::nothrow) Start(function, argument, is_programs && parallel_regions.empty());
    if (start == nullptr) return EAGAIN;
    const int error = original<pthread_create>("pthread_create")(thread, attributes, run_thread, start);
    if (error != 0) delete start;
    return error;
}

int pthread_join(pthread_t thread, void** result) {
    const int error = original<pthread_join>("pthread_join")(thread, result);
    if (error == 0) clinic::device::acquire_from(thread);
    return error;
}

// The compiler puts these around locks, atomics and OpenMP's calls.

void __clinic_host_release(Address object) { clinic::device::release_to(object); }

void __clinic_host_acquire(Address object) { clinic::device::acquire_from(object); }

void __clinic_host_enter_parallel() { parallel_regions.emplace_back(true); }

void __clinic_host_leave_parallel() { parallel_regions.pop_back(); }
}
