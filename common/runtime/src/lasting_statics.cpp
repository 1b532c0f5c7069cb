// The program's own destructors may still call CUDA, and the report is written after them. So the runtime's static
// objects must outlive everything: these hidden definitions drop their destructors, in this library alone.

// NOLINTBEGIN(bugprone-reserved-identifier): the C++ ABI chose these names.

#pragma GCC visibility push(hidden)

extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) { return 0; }

extern "C" int __wrap___cxa_thread_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) {
    return 0;
}

#pragma GCC visibility pop

// NOLINTEND(bugprone-reserved-identifier)
