// D = epilogue(alpha * A * B + beta * C) for any types of number: what cublasGemmEx and cublasLtMatmul come to.
#pragma once

#include "cublasLt.h"
#include "libraries/operands.hpp"

namespace clinic::device {

struct Matrix {
    const void* data = nullptr;
    cudaDataType_t type = CUDA_R_32F;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::int64_t leading = 0;
    bool is_by_rows = false;
    std::int64_t step = 0;  ///< In elements, from one member of a batch to the next.

    /// The same memory, read as its transpose if the operation asks for that.
    Matrix as(cublasOperation_t operation) const;
};

struct Product {
    Matrix a, b, c, d;  ///< With any transposition applied.
    cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
    const void* alpha = nullptr;
    const void* beta = nullptr;
    bool has_scalars_on_device = false;
    std::int64_t count = 1;
    cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
    Matrix bias;  ///< One column.
    Matrix aux;   ///< What goes into GELU.

    /// The type of alpha and beta.
    cudaDataType_t scale_type() const;
    bool uses_bias() const;
};

/// Whether cuBLAS has a product for these types.
bool has_fitting_types(const Product& product);
/// Refuses a product whose shapes do not fit.
void check_shapes(const Product& product);
void queue_product(cudaStream_t stream, const Product& product);
/// Refuses a scalar in device memory, which the host would have to read.
void require_scalar_on_host(const void* scalar);

}  // namespace clinic::device
