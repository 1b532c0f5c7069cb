// cublasGemmEx, cublasHgemm and their kin.
#include "call.hpp"
#include "libraries/blas.hpp"
#include "libraries/product.hpp"
#include "streams/queue.hpp"

using namespace clinic::device;

namespace {

/// A matrix as a call gives it. In a batched call, `data` is a list of matrices.
struct Given {
    const void* data;
    cudaDataType_t type;
    int leading;
    long long step = 0;

    /// `rows` and `columns` are those after the operation.
    Matrix matrix(cublasOperation_t operation, int rows, int columns) const {
        if (operation != CUBLAS_OP_N) std::swap(rows, columns);
        return Matrix{data, type, rows, columns, leading, false, step}.as(operation);
    }
};

enum class Batch { Strided, Listed };

cublasStatus_t multiply(const char* name, CLINIC_SHAPE, const void* alpha, Given a, Given b, const void* beta, Given c,
                        cublasComputeType_t compute, int count = 1, Batch batch = Batch::Strided) {
    return with_blas(name, handle, [&](cublasContext& context) {
        const Matrix result = c.matrix(CUBLAS_OP_N, m, n);
        Product product{a.matrix(op_a, m, k),
                        b.matrix(op_b, k, n),
                        result,
                        result,
                        compute,
                        alpha,
                        beta,
                        context.pointer_mode == CUBLAS_POINTER_MODE_DEVICE,
                        batch == Batch::Strided ? count : 1};
        require(count >= 0, "its number of products is negative");
        require(has_fitting_types(product), "cuBLAS has no product for these types of number", cudaErrorNotSupported);
        if (batch == Batch::Strided) return queue_product(context.stream, product);
        await_lists(context.stream, {a.data, b.data, c.data}, count);
        for (int index = 0; index < count; ++index) {
            product.a.data = static_cast<const void* const*>(a.data)[index];
            product.b.data = static_cast<const void* const*>(b.data)[index];
            product.c.data = product.d.data = static_cast<const void* const*>(c.data)[index];
            queue_product(context.stream, product);
        }
    });
}

constexpr cudaDataType_t kHalf = CUDA_R_16F;

}  // namespace

#define CLINIC_MULTIPLY(...) return multiply(__func__, handle, op_a, op_b, m, n, k, alpha, __VA_ARGS__)

cublasStatus_t cublasHgemm(CLINIC_SHAPE, const __half* alpha, const __half* a, int lda, const __half* b, int ldb,
                           const __half* beta, __half* c, int ldc) {
    CLINIC_MULTIPLY({a, kHalf, lda}, {b, kHalf, ldb}, beta, {c, kHalf, ldc}, CUBLAS_COMPUTE_16F);
}

cublasStatus_t cublasHgemmBatched(CLINIC_SHAPE, const __half* alpha, const __half* const* a, int lda,
                                  const __half* const* b, int ldb, const __half* beta, __half* const* c, int ldc,
                                  int count) {
    CLINIC_MULTIPLY({a, kHalf, lda}, {b, kHalf, ldb}, beta, {c, kHalf, ldc}, CUBLAS_COMPUTE_16F, count, Batch::Listed);
}

cublasStatus_t cublasHgemmStridedBatched(CLINIC_SHAPE, const __half* alpha, const __half* a, int lda, long long step_a,
                                         const __half* b, int ldb, long long step_b, const __half* beta, __half* c,
                                         int ldc, long long step_c, int count) {
    CLINIC_MULTIPLY({a, kHalf, lda, step_a}, {b, kHalf, ldb, step_b}, beta, {c, kHalf, ldc, step_c}, CUBLAS_COMPUTE_16F,
                    count);
}

cublasStatus_t cublasSgemmEx(CLINIC_SHAPE, const float* alpha, const void* a, cudaDataType type_a, int lda,
                             const void* b, cudaDataType type_b, int ldb, const float* beta, void* c,
                             cudaDataType type_c, int ldc) {
    CLINIC_MULTIPLY({a, type_a, lda}, {b, type_b, ldb}, beta, {c, type_c, ldc}, CUBLAS_COMPUTE_32F);
}

cublasStatus_t cublasGemmEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a, int lda, const void* b,
                            cudaDataType type_b, int ldb, const void* beta, void* c, cudaDataType type_c, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
    CLINIC_MULTIPLY({a, type_a, lda}, {b, type_b, ldb}, beta, {c, type_c, ldc}, compute);
}

cublasStatus_t cublasGemmBatchedEx(CLINIC_SHAPE, const void* alpha, const void* const* a, cudaDataType type_a, int lda,
                                   const void* const* b, cudaDataType type_b, int ldb, const void* beta, void* const* c,
                                   cudaDataType type_c, int ldc, int count, cublasComputeType_t compute,
                                   cublasGemmAlgo_t /*algorithm*/) {
    CLINIC_MULTIPLY({a, type_a, lda}, {b, type_b, ldb}, beta, {c, type_c, ldc}, compute, count, Batch::Listed);
}

cublasStatus_t cublasGemmStridedBatchedEx(CLINIC_SHAPE, const void* alpha, const void* a, cudaDataType type_a, int lda,
                                          long long step_a, const void* b, cudaDataType type_b, int ldb,
                                          long long step_b, const void* beta, void* c, cudaDataType type_c, int ldc,
                                          long long step_c, int count, cublasComputeType_t compute,
                                          cublasGemmAlgo_t /*algorithm*/) {
    CLINIC_MULTIPLY({a, type_a, lda, step_a}, {b, type_b, ldb, step_b}, beta, {c, type_c, ldc, step_c}, compute, count);
}

#undef CLINIC_MULTIPLY
