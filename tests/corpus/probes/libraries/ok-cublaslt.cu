// Probes cuBLASLt's product: layouts, batches and epilogues.
#include <cublasLt.h>

#include "matrices.h"

constexpr int M = 16, N = 8, K = 16;
cublasLtHandle_t lt;
cudaStream_t stream;

template <class Value>
void set(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute, Value value) {
    cublasLtMatmulDescSetAttribute(product, attribute, &value, sizeof value);
}

cublasLtMatrixLayout_t layout(cudaDataType_t type, int rows, int columns, cublasLtOrder_t order, int batch) {
    cublasLtMatrixLayout_t made;
    const long long stride = rows * columns;
    cublasLtMatrixLayoutCreate(&made, type, rows, columns, order == CUBLASLT_ORDER_ROW ? columns : rows);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch, sizeof batch);
    cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride);
    return made;
}

template <class T>
void multiply(const char* name, cudaDataType_t type, cublasLtEpilogue_t epilogue,
              cublasLtOrder_t order = CUBLASLT_ORDER_COL, int batch = 1) {
    T *a = matrix<T>(batch * M * K, 3), *b = matrix<T>(batch * K * N, 7), *c = matrix<T>(batch * M * N, 2);
    T *d = matrix<T>(batch * M * N, 1), *bias = matrix<T>(M, 4), *aux = matrix<T>(M * N, 6);
    const bool sums_rows = epilogue == CUBLASLT_EPILOGUE_BGRADA, sums_columns = epilogue == CUBLASLT_EPILOGUE_BGRADB;
    const float alpha = sums_rows || sums_columns ? 1 : 0.25f, beta = 1;
    cublasLtMatmulDesc_t product;
    cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    set(product, CUBLASLT_MATMUL_DESC_TRANSA, sums_rows || sums_columns ? CUBLAS_OP_N : CUBLAS_OP_T);
    set(product, CUBLASLT_MATMUL_DESC_TRANSB, sums_columns ? CUBLAS_OP_T : CUBLAS_OP_N);
    set(product, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    if ((epilogue & CUBLASLT_EPILOGUE_BIAS) != 0 || sums_rows || sums_columns)
        set(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
    if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS || epilogue == CUBLASLT_EPILOGUE_DGELU) {
        set(product, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux);
        set(product, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, static_cast<long long>(M));
    }
    const cublasLtMatrixLayout_t of_a = layout(type, K, M, order, batch), of_c = layout(type, M, N, order, batch);
    const cublasLtMatrixLayout_t of_b =
        sums_columns ? layout(type, N, K, order, batch) : layout(type, K, N, order, batch);

    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t best = {};
    int found = 0;
    cublasLtMatmulPreferenceCreate(&preference);
    cublasLtMatmulAlgoGetHeuristic(lt, product, of_a, of_b, of_c, of_c, preference, 1, &best, &found);
    const cublasStatus_t status = cublasLtMatmul(lt, product, &alpha, a, of_a, b, of_b, &beta, c, of_c, d, of_c,
                                                 found != 0 ? &best.algo : nullptr, nullptr, 0, stream);
    show(name, status, d, batch * M * N);
    if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS) show("  before GELU", found, aux, M * N);
    if (sums_rows || sums_columns) show("  gradient", found, bias, N);
    cublasLtMatmulPreferenceDestroy(preference);
    cublasLtMatmulDescDestroy(product);
    for (cublasLtMatrixLayout_t each : {of_a, of_b, of_c}) cublasLtMatrixLayoutDestroy(each);
}

int main() {
    cublasLtCreate(&lt);
    cudaStreamCreate(&stream);
    multiply<float>("plain", CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT);
    multiply<float>("by rows", CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_ORDER_ROW);
    multiply<float>("batch", CUDA_R_32F, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_ORDER_COL, 3);
    multiply<float>("ReLU", CUDA_R_32F, CUBLASLT_EPILOGUE_RELU);
    multiply<half>("half, bias, ReLU", CUDA_R_16F, CUBLASLT_EPILOGUE_RELU_BIAS);
    multiply<nv_bfloat16>("bfloat16, bias", CUDA_R_16BF, CUBLASLT_EPILOGUE_BIAS);
    multiply<float>("GELU", CUDA_R_32F, CUBLASLT_EPILOGUE_GELU);
    multiply<float>("bias, GELU", CUDA_R_32F, CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
    multiply<float>("GELU's gradient", CUDA_R_32F, CUBLASLT_EPILOGUE_DGELU);
    multiply<float>("the bias's gradient from A", CUDA_R_32F, CUBLASLT_EPILOGUE_BGRADA);
    multiply<float>("the bias's gradient from B", CUDA_R_32F, CUBLASLT_EPILOGUE_BGRADB);
    cublasLtDestroy(lt);
}
