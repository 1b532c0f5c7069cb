// WMMA: a warp multiplies small matrices on the tensor cores.
#pragma once

#define __CUDA_MMA_H__

#include "clinic_cuda/base/tensor_cores.h"
#include "cuda_bf16.h"

#ifdef __CUDACC__

namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

}  // namespace nvcuda::wmma

namespace __clinic {

template <class T>
struct ElementOf;

#define CLINIC_ELEMENT(T, Stored_, element)                   \
    template <>                                               \
    struct ElementOf<T> {                                     \
        using Stored = Stored_;                               \
        static constexpr Element kElement = Element::element; \
    };
CLINIC_ELEMENT(__half, __half, F16)
CLINIC_ELEMENT(__nv_bfloat16, __nv_bfloat16, Bf16)
CLINIC_ELEMENT(nvcuda::wmma::precision::tf32, float, Tf32)
CLINIC_ELEMENT(float, float, F32)
CLINIC_ELEMENT(double, double, F64)
CLINIC_ELEMENT(signed char, signed char, S8)
CLINIC_ELEMENT(unsigned char, unsigned char, U8)
CLINIC_ELEMENT(int, int, S32)
#undef CLINIC_ELEMENT

CLINIC_INLINE constexpr bool is_fragment(Role role, int m, int n, int k, Element element) {
    if (m == 8 && n == 8 && k == 4) return element == Element::F64;
    if (m == 16 && n == 16 && k == 8) return element == (role == Role::Sum ? Element::F32 : Element::Tf32);
    if (k != 16 || m * n != 256 || m < 8 || n < 8) return false;
    if (role == Role::Sum) return element == Element::F16 || element == Element::F32 || element == Element::S32;
    return element == Element::F16 || element == Element::Bf16 || element == Element::S8 || element == Element::U8;
}

CLINIC_INLINE constexpr bool is_sum_for(Element factor, Element sum) {
    if (factor == Element::S8 || factor == Element::U8) return sum == Element::S32;
    return factor == Element::F64 || sum == Element::F32 || (factor == Element::F16 && sum == Element::F16);
}

}  // namespace __clinic

namespace nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout = void>
class alignas(8) fragment {
    static constexpr __clinic::Element kElement = __clinic::ElementOf<T>::kElement;
    static constexpr __clinic::Role kRole = std::is_same_v<Use, matrix_a>   ? __clinic::Role::A
                                            : std::is_same_v<Use, matrix_b> ? __clinic::Role::B
                                                                            : __clinic::Role::Sum;
    static constexpr bool kIsSum = kRole == __clinic::Role::Sum;
    static constexpr int kShare = (kIsSum ? M * N : kRole == __clinic::Role::A ? M * K : K * N) / 32;
    static_assert(__clinic::is_fragment(kRole, M, N, K, kElement),
                  "the tensor cores have no fragment of this shape and type. Try 16, 16, 16 with half, and a float "
                  "accumulator");
    static_assert(kIsSum == std::is_void_v<Layout>,
                  "matrix_a and matrix_b need row_major or col_major, and an accumulator takes neither");

public:
    using element_type = T;
    using storage_element_type = typename __clinic::ElementOf<T>::Stored;
    // A factor of halves has the size that the first tensor cores needed, and repeats its elements to fill it.
    enum {
        num_elements = kElement == __clinic::Element::F16 && !kIsSum ? 16 : kShare,
        num_storage_elements = num_elements
    };

    storage_element_type x[num_elements];

    CLINIC_DEVICE_INLINE void __move(const void* tile, unsigned stride, bool by_columns, bool stores) const {
        constexpr __clinic::Bits kMove = __builtin_bit_cast(
            __clinic::Bits, (__clinic::TileMove{M, N, K, kRole, kElement, num_elements, false, false}));
        __clinic_device_matrix_tile(this, tile, stride,
                                    kMove | __clinic::Bits{by_columns} << 8 * offsetof(__clinic::TileMove, by_columns) |
                                        __clinic::Bits{stores} << 8 * offsetof(__clinic::TileMove, stores));
    }
};

template <class Use, int M, int N, int K, class T, class Layout>
CLINIC_DEVICE_INLINE void fill_fragment(fragment<Use, M, N, K, T, Layout>& filled,
                                        const typename __clinic::ElementOf<T>::Stored& value) {
    for (auto& element : filled.x) element = value;
}

template <class Use, int M, int N, int K, class T, class Layout, class = std::enable_if_t<!std::is_void_v<Layout>>>
CLINIC_DEVICE_INLINE void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& loaded,
                                           const typename __clinic::ElementOf<T>::Stored* tile, unsigned stride) {
    loaded.__move(tile, stride, std::is_same_v<Layout, col_major>, false);
}

template <int M, int N, int K, class T>
CLINIC_DEVICE_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T>& loaded,
                                           const typename __clinic::ElementOf<T>::Stored* tile, unsigned stride,
                                           layout_t layout) {
    loaded.__move(tile, stride, layout == mem_col_major, false);
}

template <int M, int N, int K, class T>
CLINIC_DEVICE_INLINE void store_matrix_sync(typename __clinic::ElementOf<T>::Stored* tile,
                                            const fragment<accumulator, M, N, K, T>& stored, unsigned stride,
                                            layout_t layout) {
    stored.__move(tile, stride, layout == mem_col_major, true);
}

template <int M, int N, int K, class T, class LayoutA, class LayoutB, class C, class D>
CLINIC_DEVICE_INLINE void mma_sync(fragment<accumulator, M, N, K, D>& d,
                                   const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                                   const fragment<matrix_b, M, N, K, T, LayoutB>& b,
                                   const fragment<accumulator, M, N, K, C>& c, bool saturates = false) {
    using namespace __clinic;
    constexpr Element kFactor = ElementOf<T>::kElement;
    static_assert(is_sum_for(kFactor, ElementOf<C>::kElement) && is_sum_for(kFactor, ElementOf<D>::kElement),
                  "this accumulator does not go with these factors. Integers need int, and bfloat16 needs float");
    constexpr Bits kProduct = __builtin_bit_cast(
        Bits, (Product{M, N, K, kFactor, kFactor, ElementOf<C>::kElement, ElementOf<D>::kElement, ProductForm::Wmma}));
    __clinic_device_matrix_product(&d, &a, &b, &c, kProduct | Bits{saturates} << 8 * offsetof(Product, form));
}

/// To the nearest number with ten bits of fraction, and away from zero between two.
CLINIC_DEVICE_INLINE float __float_to_tf32(float value) {
    const __clinic::Bits bits = __clinic::to_bits(value);
    return __clinic::from_bits<float>((bits + (value - value == 0 ? 0x1000 : 0)) & 0xffffe000);
}

}  // namespace nvcuda::wmma

#endif
