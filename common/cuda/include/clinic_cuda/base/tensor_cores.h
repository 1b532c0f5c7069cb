// What <mma.h> and inline PTX call in the runtime. A fragment is one lane's share of a matrix.
#pragma once

#include "clinic_cuda/base/entry_points.h"

namespace __clinic {

enum class Element : unsigned char { F16, Bf16, Tf32, F32, F64, S8, U8, S32, E4m3, E5m2 };

/// A matrix's place in D = A * B + C, where A is m by k and B is k by n.
enum class Role : unsigned char { A, B, Sum };

/// A load or store of a fragment. It travels as Bits.
struct alignas(Bits) TileMove {
    unsigned char m, n, k;
    Role role;
    Element element;
    unsigned char count;  ///< Of elements in the fragment, some of which may be repeated.
    bool by_columns;
    bool stores;
};

enum class ProductForm : unsigned char { Wmma, SaturatingWmma, Ptx, SaturatingPtx };

/// It travels as Bits.
struct alignas(Bits) Product {
    unsigned char m, n, k;
    Element a, b, c, d;
    ProductForm form;
};

/// PTX's ldmatrix, stmatrix and movmatrix.
enum class RowMove : unsigned { Load, Store, Transpose };

}  // namespace __clinic

extern "C" {
/// `stride` is in elements.
CLINIC_DEVICE void __clinic_device_matrix_tile(const void* fragment, const void* tile, unsigned stride,
                                               __clinic::Bits move);
CLINIC_DEVICE void __clinic_device_matrix_product(void* d, const void* a, const void* b, const void* c,
                                                  __clinic::Bits product);
/// Moves `count` matrices of 8 by 8 halves. Each lane has a register for each, and names one row.
CLINIC_DEVICE void __clinic_device_matrix_rows(__clinic::RowMove move, void* registers, void* row, unsigned count,
                                               unsigned transposes);
}
