// -fsanitize=thread also turns the host's own atomics into calls. They are simply carried out.
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the compiler chose these names.

#define CLINIC_UPDATE(bits, name, builtin)                                                                          \
    extern "C" std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* at, std::uint##bits##_t value, \
                                                                int) {                                              \
        return builtin(at, value, __ATOMIC_SEQ_CST);                                                                \
    }

#define CLINIC_COMPARE(bits, strength)                                                                      \
    extern "C" int __tsan_atomic##bits##_compare_exchange_##strength(                                       \
        std::uint##bits##_t* at, std::uint##bits##_t* expected, std::uint##bits##_t value, int, int) {      \
        return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }

#define CLINIC_ATOMICS(bits)                                                                               \
    extern "C" std::uint##bits##_t __tsan_atomic##bits##_load(const std::uint##bits##_t* at, int) {        \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                      \
    }                                                                                                      \
    extern "C" void __tsan_atomic##bits##_store(std::uint##bits##_t* at, std::uint##bits##_t value, int) { \
        __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                                     \
    }                                                                                                      \
    extern "C" std::uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                             \
        std::uint##bits##_t* at, std::uint##bits##_t expected, std::uint##bits##_t value, int, int) {      \
        return __sync_val_compare_and_swap(at, expected, value);                                           \
    }                                                                                                      \
    CLINIC_COMPARE(bits, strong)                                                                           \
    CLINIC_COMPARE(bits, weak)                                                                             \
    CLINIC_UPDATE(bits, exchange, __atomic_exchange_n)                                                     \
    CLINIC_UPDATE(bits, fetch_add, __atomic_fetch_add)                                                     \
    CLINIC_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                     \
    CLINIC_UPDATE(bits, fetch_and, __atomic_fetch_and)                                                     \
    CLINIC_UPDATE(bits, fetch_or, __atomic_fetch_or)                                                       \
    CLINIC_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                     \
    CLINIC_UPDATE(bits, fetch_nand, __atomic_fetch_nand)

CLINIC_ATOMICS(8)
CLINIC_ATOMICS(16)
CLINIC_ATOMICS(32)
CLINIC_ATOMICS(64)

extern "C" void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
extern "C" void __tsan_atomic_signal_fence(int /*order*/) {}

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
