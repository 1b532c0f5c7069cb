// What the translator's output is written in. docs/translation.md shows each rewrite.
#pragma once

#include <type_traits>
#include <utility>

#include "clinic_cuda/entry_points.h"

// This code serves the user's program and is no part of it, so its accesses are not reported.
#define CLINIC_GLUE CLINIC_BOTH __attribute__((no_sanitize("thread", "alignment", "bounds")))

// For glue that every thread runs. clang++ cannot optimise one function of a file.
#ifdef __clang__
#define CLINIC_OPTIMISED
#else
#define CLINIC_OPTIMISED __attribute__((optimize("O2", "no-omit-frame-pointer")))
#endif

namespace __clinic {

/// Lives for the length of `(Launch(grid, block), kernel(arguments))`.
struct Launch {
    CLINIC_INLINE Launch(dim3 grid, dim3 block, size_t shared_bytes = 0, CUstream_st* stream = nullptr) {
        __clinic_push_launch(grid, block, shared_bytes, stream);
    }
    Launch(const Launch&) = delete;
    CLINIC_INLINE ~Launch() { __clinic_pop_launch(); }
};

/// A GPU copies a parameter's bytes and runs no constructor. The C++ ABI passes a class that has one by address.
template <class T>
struct PassedByAddress : std::integral_constant<bool, !std::is_trivially_move_constructible<T>::value ||
                                                          (std::is_copy_constructible<T>::value &&
                                                           !std::is_trivially_copy_constructible<T>::value)> {};

template <class T, bool = PassedByAddress<T>::value>
struct Argument {
    using Type = T;
    using Holder = T*;
};

template <class T>
struct Argument<T, true> {
    struct Copy {
        alignas(T) unsigned char bytes[sizeof(T)];
        // The user-provided destructor makes the ABI pass this stand-in exactly as it passes T.
        CLINIC_GLUE ~Copy() {}
    };
    using Type = Copy;
    using Holder = Copy*;
};

/// A reference parameter carries a host address to the device, as it does on a GPU.
template <class T>
struct Argument<T&, false> {
    using Type = T*;
    using Holder = T**;
};

struct Reference {
    const volatile void* address;

    template <class T>
    CLINIC_GLUE Reference(T& referred) : address(__builtin_addressof(referred)) {}
};

template <class... Parameters>
struct KernelOf {
    template <size_t... Index>
    CLINIC_GLUE CLINIC_OPTIMISED static void invoke(void (*kernel)(), void* const* arguments) {
        reinterpret_cast<void (*)(typename Argument<Parameters>::Type...)>(kernel)(
            static_cast<typename Argument<Parameters>::Type&&>(
                *static_cast<typename Argument<Parameters>::Holder>(arguments[Index]))...);
    }

    template <size_t... Index>
    CLINIC_GLUE static Invoker invoker(std::index_sequence<Index...>) {
        return &invoke<Index...>;
    }

    /// Scalars come by value: a parameter whose address is taken would have each of its uses reported.
    template <class T>
    using Received =
        typename std::conditional<std::is_reference<T>::value, Reference,
                                  typename std::conditional<std::is_scalar<T>::value, T, const T&>::type>::type;

    CLINIC_GLUE __attribute__((noinline)) static void queue(const KernelFacts* facts, unsigned max_threads,
                                                            Received<Parameters>... values) {
        const Parameter parameters[] = {
            {__builtin_addressof(values), sizeof(values), alignof(typename Argument<Parameters>::Type),
             std::is_pointer<typename Argument<Parameters>::Type>::value}...,
            {}};
        __clinic_queue_kernel(__builtin_return_address(0), facts, max_threads,
                              invoker(std::index_sequence_for<Parameters...>()), parameters, sizeof...(Parameters));
    }
};

template <class T>
struct Unrestricted {
    using Type = T;
};

template <class T>
struct Unrestricted<T* __restrict__> {
    using Type = T*;
};

template <class... Declared>
using Kernel = KernelOf<typename Unrestricted<typename std::remove_cv<Declared>::type>::Type...>;

template <class T>
using Element = typename std::remove_all_extents<T>::type;

/// The running block's copy of the variable that `declaration` stands for.
template <class T>
CLINIC_INLINE T& shared(T& declaration, const char* name) {
    return *static_cast<T*>(__clinic_device_shared(__builtin_addressof(declaration), sizeof(T), sizeof(Element<T>),
                                                   std::rank<T>::value == 2 ? std::extent<T, 1>::value : 0, name));
}

template <class T>
CLINIC_INLINE T& dynamic_shared(const char* name) {
    return *static_cast<T*>(__clinic_device_dynamic_shared(sizeof(Element<T>), name));
}

/// Moves a device function's local array off the stack, to where its bounds and its lifetime can be watched.
template <class T>
struct LocalArray {
    void* storage;

    CLINIC_INLINE LocalArray(T& declared, const char* name, bool initialised)
        : storage(std::is_trivially_copyable<Element<T>>::value
                      ? __clinic_enter_array(&declared, sizeof(T), sizeof(Element<T>), name,
                                             initialised || !std::is_trivially_default_constructible<Element<T>>::value)
                      : const_cast<void*>(static_cast<const volatile void*>(&declared))) {}
    LocalArray(const LocalArray&) = delete;
    CLINIC_INLINE ~LocalArray() { __clinic_leave_array(storage); }
    CLINIC_INLINE T& get() const { return *static_cast<T*>(storage); }
};

template <class T>
CLINIC_INLINE constexpr void load(const T& value, std::true_type /*is_plain_structure*/) {
    __attribute__((unused)) const T copy = value;
}

template <class T>
CLINIC_INLINE constexpr void load(const T& /*value*/, std::false_type /*is_plain_structure*/) {}

/// Stands around a structure that a call takes by value. The spare copy is a load that g++ does report.
template <class T>
CLINIC_INLINE constexpr T&& passed(T&& argument) {
    using Value = typename std::remove_reference<T>::type;
    constexpr bool kIsPlain = std::is_lvalue_reference<T>::value && !std::is_scalar<Value>::value &&
                              std::is_trivially_constructible<Value, const Value&>::value;
    ::__clinic::load(argument, std::integral_constant<bool, kIsPlain>());
    return static_cast<T&&>(argument);
}

/// Announces a __device__, __constant__ or __managed__ variable before main starts.
struct Variable {
    template <class T>
    CLINIC_GLUE Variable(T& variable, const char* name, VariableSpace space, const char* file, int line) {
        __clinic_register_variable(__builtin_addressof(variable), sizeof(T), sizeof(Element<T>), name, space, file,
                                   line);
    }
};

}  // namespace __clinic
