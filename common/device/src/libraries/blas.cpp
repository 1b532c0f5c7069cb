// cuBLAS's handles, statuses and copies.
#include "libraries/blas.hpp"

#include <dlfcn.h>

#include <map>
#include <memory>

#include "api/memory/copying.hpp"
#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

std::map<cublasHandle_t, std::unique_ptr<cublasContext>> blas_contexts;

void* installed_blas() {
    static void* const library = [] {
        for (const char* name : {"libblas.so.3", "libopenblas.so.0", "libflexiblas.so.3"}) {
            if (void* found = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return found;
        }
        __clinic_unsupported("cuBLAS with no BLAS installed (install libblas3 or OpenBLAS)");
    }();
    return library;
}

cublasStatus_t copy_columns(const char* call, int rows, int columns, int size, const void* from, int from_leading,
                            void* to, int to_leading, cudaStream_t stream, Blocking blocking) {
    return blas_status(api(call, [&] {
        require(rows >= 0 && columns >= 0 && size > 0 && from_leading > 0 && to_leading > 0,
                "one of its sizes or strides is not positive");
        const auto bytes = [&](int elements) { return static_cast<std::size_t>(elements) * size; };
        const cudaMemcpy3DParms copy = {.srcPtr = {pointer_to(address_of(from)), bytes(from_leading)},
                                        .dstPtr = {to, bytes(to_leading)},
                                        .extent = {bytes(rows), static_cast<std::size_t>(columns), 1},
                                        .kind = cudaMemcpyDefault};
        request_transfer(transfer_of(copy), stream, blocking);
    }));
}

/// A packed vector goes as one column, which is quicker than a column for each element.
cublasStatus_t copy_vector(const char* call, int n, int size, const void* x, int incx, void* y, int incy,
                           cudaStream_t stream, Blocking blocking) {
    if (incx == 1 && incy == 1 && n > 0) return copy_columns(call, n, 1, size, x, n, y, n, stream, blocking);
    return copy_columns(call, 1, n, size, x, incx, y, incy, stream, blocking);
}

struct StatusWords {
    const char* name;
    const char* text;
};

StatusWords words_for_status(cublasStatus_t status) {
    switch (status) {
        case CUBLAS_STATUS_SUCCESS: return {"CUBLAS_STATUS_SUCCESS", "success"};
        case CUBLAS_STATUS_NOT_INITIALIZED: return {"CUBLAS_STATUS_NOT_INITIALIZED", "the handle is not initialised"};
        case CUBLAS_STATUS_INVALID_VALUE: return {"CUBLAS_STATUS_INVALID_VALUE", "a parameter is not valid"};
        case CUBLAS_STATUS_EXECUTION_FAILED: return {"CUBLAS_STATUS_EXECUTION_FAILED", "the work could not run"};
        case CUBLAS_STATUS_NOT_SUPPORTED: return {"CUBLAS_STATUS_NOT_SUPPORTED", "cuBLAS has no such operation"};
        default: return {"<unknown>", "<unknown>"};
    }
}

}  // namespace

cublasStatus_t blas_status(cudaError_t error) {
    switch (error) {
        case cudaSuccess: return CUBLAS_STATUS_SUCCESS;
        case cudaErrorInvalidResourceHandle: return CUBLAS_STATUS_NOT_INITIALIZED;
        case cudaErrorInvalidValue: return CUBLAS_STATUS_INVALID_VALUE;
        case cudaErrorNotSupported: return CUBLAS_STATUS_NOT_SUPPORTED;
        default: return CUBLAS_STATUS_EXECUTION_FAILED;
    }
}

cublasStatus_t with_blas(const char* name, cublasHandle_t handle, const std::function<void(cublasContext&)>& body) {
    return blas_status(api(name, [&] {
        require(blas_contexts.contains(handle), "its handle was never created, or was destroyed",
                cudaErrorInvalidResourceHandle);
        body(*handle);
    }));
}

void* blas_routine(const std::string& name) {
    void* routine = dlsym(installed_blas(), name.c_str());
    if (routine == nullptr) __clinic_unsupported(("cuBLAS over a BLAS that lacks " + name).c_str());
    return routine;
}

}  // namespace clinic::device

using namespace clinic::device;

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    return blas_status(api("cublasCreate", [&] {
        auto context = std::make_unique<cublasContext>();
        output(handle) = context.get();
        blas_contexts[*handle] = std::move(context);
    }));
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return with_blas("cublasDestroy", handle, [](cublasContext& context) {
        wait_for(current_device().all_work);
        blas_contexts.erase(&context);
    });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return with_blas("cublasSetStream", handle, [&](cublasContext& context) { context.stream = stream; });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return with_blas("cublasGetStream", handle, [&](cublasContext& context) { output(stream) = context.stream; });
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return with_blas("cublasSetPointerMode", handle, [&](cublasContext& context) { context.pointer_mode = mode; });
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return with_blas("cublasGetPointerMode", handle,
                     [&](cublasContext& context) { output(mode) = context.pointer_mode; });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return with_blas("cublasSetMathMode", handle, [&](cublasContext& context) { context.math_mode = mode; });
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return with_blas("cublasGetMathMode", handle, [&](cublasContext& context) { output(mode) = context.math_mode; });
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t /*mode*/) {
    return with_blas("cublasSetAtomicsMode", handle, [](cublasContext& /*context*/) {});
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
    return with_blas("cublasSetWorkspace", handle, [](cublasContext& /*context*/) {});
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    return blas_status(api("cublasGetVersion", [&] { output(version) = CUBLAS_VERSION; }));
}

const char* cublasGetStatusName(cublasStatus_t status) { return words_for_status(status).name; }

const char* cublasGetStatusString(cublasStatus_t status) { return words_for_status(status).text; }

#define CLINIC_BLAS_COPIES(vector, matrix, stream, blocking, ...)                                                   \
    cublasStatus_t vector(int n, int size, const void* x, int incx, void* y, int incy __VA_OPT__(, ) __VA_ARGS__) { \
        return copy_vector(#vector, n, size, x, incx, y, incy, stream, blocking);                                   \
    }                                                                                                               \
    cublasStatus_t matrix(int m, int n, int size, const void* a, int lda, void* b,                                  \
                          int ldb __VA_OPT__(, ) __VA_ARGS__) {                                                     \
        return copy_columns(#matrix, m, n, size, a, lda, b, ldb, stream, blocking);                                 \
    }
CLINIC_BLAS_COPIES(cublasSetVector, cublasSetMatrix, nullptr, Blocking::Yes)
CLINIC_BLAS_COPIES(cublasGetVector, cublasGetMatrix, nullptr, Blocking::Yes)
CLINIC_BLAS_COPIES(cublasSetVectorAsync, cublasSetMatrixAsync, stream, Blocking::No, cudaStream_t stream)
CLINIC_BLAS_COPIES(cublasGetVectorAsync, cublasGetMatrixAsync, stream, Blocking::No, cudaStream_t stream)
