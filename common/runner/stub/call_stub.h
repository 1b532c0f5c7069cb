// Appended to the learner's file, so that a test can call its functions. It learns the parameters' types from the
// function itself; call_server.cpp does the rest. It is C++17 for g++, clang++ and nvcc.
#include <type_traits>
#include <utility>

namespace clinic_stub {

using Size = decltype(sizeof(0));

/// What the function wants in one place.
struct Shape {
    int kind;  // A clinic::runner::ValueKind.
    Size element_bytes;
    bool is_array;
};

extern "C" {
void clinic_stub_expect(Size parameters);
void* clinic_stub_argument(Size index, Shape shape, Size* count);
void clinic_stub_update(Size index, const void* elements, Size count);
void clinic_stub_return(Shape shape, const void* elements, Size count);
/// Written for each lesson. False when the name is not one of its functions.
bool clinic_stub_dispatch(const char* name);
}

template <class T>
constexpr int kKind = std::is_floating_point_v<T>                ? 2
                      : std::is_signed_v<T> || std::is_enum_v<T> ? 0
                      : std::is_integral_v<T>                    ? 1
                                                                 : 3;

template <class T>
constexpr Size kBytes = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

template <class T, class = void>
inline constexpr bool kIsContainer = false;

template <class T>
inline constexpr bool kIsContainer<T, decltype(void(std::declval<T&>().data()), std::declval<T&>().resize(0))> = true;

template <class T, class Plain = std::remove_cv_t<std::remove_reference_t<T>>, class = void>
struct Passed {
    static_assert(std::is_trivially_copyable_v<Plain>, "a test cannot pass a parameter of this type");
    Size index;

    T get() {
        using Element = std::remove_all_extents_t<Plain>;
        const Shape shape{kKind<Element>, sizeof(Element), std::is_array_v<Plain>};
        return static_cast<T>(*static_cast<Plain*>(clinic_stub_argument(index, shape, nullptr)));
    }
};

template <class T, class Plain>
struct Passed<T, Plain, std::enable_if_t<std::is_pointer_v<Plain>>> {
    Size index;

    Plain get() {
        using Element = std::remove_all_extents_t<std::remove_pointer_t<Plain>>;
        return static_cast<Plain>(clinic_stub_argument(index, {kKind<Element>, kBytes<Element>, true}, nullptr));
    }
};

template <class T, class Plain>
struct Passed<T, Plain, std::enable_if_t<kIsContainer<Plain>>> {
    using Element = typename Plain::value_type;
    Size index;
    Plain container{};

    T get() {
        Size count = 0;
        const void* first = clinic_stub_argument(index, {kKind<Element>, sizeof(Element), true}, &count);
        container = Plain(static_cast<const Element*>(first), static_cast<const Element*>(first) + count);
        return static_cast<T>(container);
    }

    ~Passed() {
        if (std::is_same_v<T, Plain&>) clinic_stub_update(index, container.data(), container.size());
    }
};

template <class T>
void send_result(const T& result) {
    if constexpr (kIsContainer<T>) {
        using Element = typename T::value_type;
        clinic_stub_return({kKind<Element>, sizeof(Element), true}, result.data(), result.size());
    } else {
        static_assert(std::is_trivially_copyable_v<T>, "a test cannot receive a result of this type");
        clinic_stub_return({kKind<T>, sizeof(T), false}, &result, 1);
    }
}

template <class Result, class... Parameters, Size... Index>
void call_with(Result (*function)(Parameters...), std::index_sequence<Index...>) {
    if constexpr (std::is_void_v<Result>) {
        function(Passed<Parameters>{Index}.get()...);
    } else {
        clinic_stub::send_result(function(Passed<Parameters>{Index}.get()...));
    }
}

template <class Result, class... Parameters>
bool call(Result (*function)(Parameters...)) {
    clinic_stub_expect(sizeof...(Parameters));
    clinic_stub::call_with(function, std::index_sequence_for<Parameters...>());
    return true;
}

}  // namespace clinic_stub
