// cuBLASLt. Its descriptors are lists of attributes, from which each product is put together.
#include <cstring>
#include <map>

#include "call.hpp"
#include "libraries/blas.hpp"
#include "libraries/product.hpp"

using namespace clinic::device;

namespace {

struct Descriptor {
    std::string_view sizes;  ///< A digit for each attribute: its bytes, or ? if any size will do.
    std::map<int, std::uint64_t> values;

    template <class T = std::int64_t>
    T get(int attribute, T unless_set = {}) const {
        if (const auto found = values.find(attribute); found != values.end())
            std::memcpy(&unless_set, &found->second, sizeof(T));
        return unless_set;
    }

    std::size_t bytes_of(int attribute, std::size_t given) const {
        require(static_cast<std::size_t>(attribute) < sizes.size(), "there is no such attribute");
        const std::size_t bytes = sizes[attribute] == '?' ? std::min<std::size_t>(given, 8) : sizes[attribute] - '0';
        if (bytes != given)
            refuse(cudaErrorInvalidValue,
                   fmt::format("this attribute has {} bytes, and it was given {}", bytes, given));
        return bytes;
    }
};

/// A handle is a number that is never used again.
std::map<Address, Descriptor> descriptors;
Address latest_descriptor = 0x1000;

template <class Handle>
cublasStatus_t create(const char* call, Handle* handle, Descriptor descriptor) {
    return blas_status(api(call, [&] {
        descriptors[latest_descriptor += sizeof(Address)] = std::move(descriptor);
        output(handle) = pointer_to<std::remove_pointer_t<Handle>>(latest_descriptor);
    }));
}

Descriptor& described_by(const void* handle) {
    require(descriptors.contains(address_of(handle)), "one of its descriptors was never created, or was destroyed");
    return descriptors[address_of(handle)];
}

cublasStatus_t destroy(const char* call, const void* handle) {
    return blas_status(api(call, [&] {
        if (handle != nullptr) described_by(handle);
        descriptors.erase(address_of(handle));
    }));
}

cublasStatus_t set_attribute(const char* call, const void* handle, int attribute, const void* value,
                             std::size_t bytes) {
    return blas_status(api(call, [&] {
        Descriptor& descriptor = described_by(handle);
        require(value != nullptr, "its value is a null pointer");
        bytes = descriptor.bytes_of(attribute, bytes);
        std::memcpy(&descriptor.values[attribute], value, bytes);
    }));
}

cublasStatus_t get_attribute(const char* call, const void* handle, int attribute, void* value, std::size_t bytes,
                             std::size_t* written) {
    return blas_status(api(call, [&] {
        const Descriptor& descriptor = described_by(handle);
        const std::int64_t held = descriptor.get(attribute);
        std::memcpy(&output(static_cast<char*>(value)), &held, descriptor.bytes_of(attribute, bytes));
        if (written != nullptr) *written = bytes;
    }));
}

Matrix laid_out_by(cublasLtMatrixLayout_t handle) {
    const Descriptor& layout = described_by(handle);
    const auto order = layout.get<cublasLtOrder_t>(CUBLASLT_MATRIX_LAYOUT_ORDER);
    if (order > CUBLASLT_ORDER_ROW) __clinic_unsupported("cuBLASLt's tiled orders");
    return {nullptr,
            layout.get<cudaDataType_t>(CUBLASLT_MATRIX_LAYOUT_TYPE),
            layout.get(CUBLASLT_MATRIX_LAYOUT_ROWS),
            layout.get(CUBLASLT_MATRIX_LAYOUT_COLS),
            layout.get(CUBLASLT_MATRIX_LAYOUT_LD),
            order == CUBLASLT_ORDER_ROW,
            layout.get(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)};
}

/// All but the four matrices' addresses and the scalars.
Product planned(cublasLtMatmulDesc_t handle, const std::array<cublasLtMatrixLayout_t, 4>& layouts) {
    const Descriptor& plan = described_by(handle);
    for (int scale = CUBLASLT_MATMUL_DESC_A_SCALE_POINTER; scale <= CUBLASLT_MATMUL_DESC_AMAX_D_POINTER; ++scale) {
        if (plan.get(scale) != 0) __clinic_unsupported("cuBLASLt's scale factors");
    }
    Product product{laid_out_by(layouts[0]).as(plan.get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSA)),
                    laid_out_by(layouts[1]).as(plan.get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSB)),
                    laid_out_by(layouts[layouts[2] != nullptr ? 2 : 3]), laid_out_by(layouts[3]),
                    plan.get<cublasComputeType_t>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE)};
    const Matrix& d = product.d;
    product.has_scalars_on_device = plan.get(CUBLASLT_MATMUL_DESC_POINTER_MODE) == CUBLASLT_POINTER_MODE_DEVICE;
    product.count = described_by(layouts[3]).get<int>(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT);
    product.epilogue = plan.get<cublasLtEpilogue_t>(CUBLASLT_MATMUL_DESC_EPILOGUE);
    const std::int64_t length = product.epilogue == CUBLASLT_EPILOGUE_BGRADB ? d.columns : d.rows;
    product.bias = {plan.get<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER),
                    plan.get(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, d.type),
                    length,
                    1,
                    length,
                    false,
                    plan.get(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE)};
    product.aux = {plan.get<void*>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER),
                   plan.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, d.type),
                   d.rows,
                   d.columns,
                   plan.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD),
                   false,
                   plan.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE)};
    require(has_fitting_types(product), "cuBLASLt has no product for these types of number");
    require(plan.get<cudaDataType_t>(CUBLASLT_MATMUL_DESC_SCALE_TYPE) == product.scale_type(),
            "its scale type does not fit its compute type");
    require(product.uses_bias() || product.bias.data == nullptr, "it has a bias, and an epilogue that takes none");
    check_shapes(product);
    return product;
}

}  // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) { return create(__func__, handle, {}); }
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return destroy(__func__, handle); }
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* made, cublasComputeType_t compute, cudaDataType_t scale) {
    return create(__func__, made,
                  {"444444448?8888?4?888884??14",
                   {{CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute},
                    {CUBLASLT_MATMUL_DESC_SCALE_TYPE, scale},
                    {CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT}}});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* made, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t leading) {
    return create(__func__, made,
                  {"4488848",
                   {{CUBLASLT_MATRIX_LAYOUT_TYPE, type},
                    {CUBLASLT_MATRIX_LAYOUT_ROWS, rows},
                    {CUBLASLT_MATRIX_LAYOUT_COLS, columns},
                    {CUBLASLT_MATRIX_LAYOUT_LD, leading},
                    {CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1}}});
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* made) {
    return create(__func__, made, {"48?4?4444"});
}

#define CLINIC_DESCRIPTOR(Name, Attribute)                                                                         \
    cublasStatus_t Name##Destroy(Name##_t descriptor) { return destroy(__func__, descriptor); }                    \
    cublasStatus_t Name##SetAttribute(Name##_t descriptor, Attribute attribute, const void* value, size_t bytes) { \
        return set_attribute(__func__, descriptor, attribute, value, bytes);                                       \
    }                                                                                                              \
    cublasStatus_t Name##GetAttribute(Name##_t descriptor, Attribute attribute, void* value, size_t bytes,         \
                                      size_t* written) {                                                           \
        return get_attribute(__func__, descriptor, attribute, value, bytes, written);                              \
    }
CLINIC_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t)
CLINIC_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t)
CLINIC_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t)
#undef CLINIC_DESCRIPTOR

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t plan,
                                              cublasLtMatrixLayout_t of_a, cublasLtMatrixLayout_t of_b,
                                              cublasLtMatrixLayout_t of_c, cublasLtMatrixLayout_t of_d,
                                              cublasLtMatmulPreference_t /*preference*/, int wanted,
                                              cublasLtMatmulHeuristicResult_t* results, int* found) {
    return blas_status(api(__func__, [&] {
        output(found) = 0;
        require(wanted > 0, "it asks for no algorithm");
        planned(plan, {of_a, of_b, of_c, of_d});
        output(results) = {};
        *found = 1;
    }));
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t plan, const void* alpha, const void* a,
                              cublasLtMatrixLayout_t of_a, const void* b, cublasLtMatrixLayout_t of_b, const void* beta,
                              const void* c, cublasLtMatrixLayout_t of_c, void* d, cublasLtMatrixLayout_t of_d,
                              const cublasLtMatmulAlgo_t* /*algorithm*/, void* /*workspace*/,
                              size_t /*workspace_bytes*/, cudaStream_t stream) {
    return blas_status(api(__func__, [&] {
        // A handle of cuBLAS will do as well.
        require(handle != nullptr, "its handle was never created", cudaErrorInvalidResourceHandle);
        Product product = planned(plan, {of_a, of_b, of_c, of_d});
        require(!product.uses_bias() || product.bias.data != nullptr, "its epilogue needs a bias, and it has none");
        std::tie(product.a.data, product.b.data, product.c.data, product.d.data) = std::tie(a, b, c, d);
        std::tie(product.alpha, product.beta) = std::tie(alpha, beta);
        queue_product(stream, product);
    }));
}
