// Each file here holds many small programs, and its argument picks one. A comment `// KIND` marks a line at which the
// next case, or the case around it, must get its one error; `// KIND: FUNCTION` reuses the mark in that function.
// A case with no mark is correct and must get no error. All run with two devices.
#pragma once

#include <cstdio>
#include <cstring>

struct Case {
    const char* name;
    void (*run)();
    Case* next;

    static inline Case* first = nullptr;
    Case(const char* given_name, void (*given_run)()) : name(given_name), run(given_run), next(first) { first = this; }
};

#define CASE(name)                         \
    void case_##name();                    \
    Case name##_entry(#name, case_##name); \
    void case_##name()

/// Device memory full of zeros.
template <class T = int>
T* zeros(size_t count = 4096) {
    T* memory;
    cudaMalloc(&memory, count * sizeof(T));
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}

int main(int argc, char** argv) {
    for (Case* entry = Case::first; entry != nullptr && argc == 2; entry = entry->next) {
        if (strcmp(entry->name, argv[1]) != 0) continue;
        entry->run();
        cudaDeviceSynchronize();
        return 0;
    }
    return 3;
}
