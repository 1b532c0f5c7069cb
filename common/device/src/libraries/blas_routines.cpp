// cuBLAS's routines, each as a call of the installed BLAS. The few that BLAS lacks are written out.
#include <cmath>

#include "call.hpp"
#include "libraries/blas_call.hpp"

namespace clinic::device::blas {
namespace {

using Arguments = BlasCall::Arguments;
using Op = cublasOperation_t;

constexpr BlasType type_of(float /*sample*/) { return {'s', sizeof(float)}; }
constexpr BlasType type_of(double /*sample*/) { return {'d', sizeof(double)}; }
constexpr BlasType type_of(cuComplex /*sample*/) { return {'c', sizeof(cuComplex)}; }
constexpr BlasType type_of(cuDoubleComplex /*sample*/) { return {'z', sizeof(cuDoubleComplex)}; }

/// Runs a Fortran function and keeps its result.
template <class T>
void store_result(BlasCall& call, T* result, const std::string& routine) {
    call.run(result, sizeof(T), [result, found = blas_routine(routine)](const Arguments& at) {
        *result = BlasCall::call_fortran<T>(found, at);
    });
}

template <class T>
std::string routine_for(const char* name) {
    return type_of(T{}).letter + std::string(name) + '_';
}

void axpy(BlasCall call, int n, const void* alpha, const void* x, int incx, void* y, int incy) {
    if (n > 0) call.size(n).scalar(alpha).vector("x", x, n, incx).vector("y", y, n, incy, Use::Update).run("axpy");
}

void scal(BlasCall call, int n, const void* alpha, void* x, int incx) {
    if (n > 0) call.size(n).beta(alpha).vector("x", x, n, incx, Use::Update).run("scal");
}

void copy(BlasCall call, int n, const void* x, int incx, void* y, int incy) {
    if (n > 0) call.size(n).vector("x", x, n, incx).vector("y", y, n, incy, Use::Write).run("copy");
}

void swap(BlasCall call, int n, void* x, int incx, void* y, int incy) {
    if (n > 0) call.size(n).vector("x", x, n, incx, Use::Update).vector("y", y, n, incy, Use::Update).run("swap");
}

void rot(BlasCall call, int n, void* x, int incx, void* y, int incy, const void* cosine, const void* sine) {
    call.size(n).vector("x", x, n, incx, Use::Update).vector("y", y, n, incy, Use::Update);
    call.scalar(cosine).scalar(sine).run("rot");
}

template <class T>
void dot(BlasCall call, int n, const T* x, int incx, const T* y, int incy, T* result) {
    store_result(call.size(n).vector("x", x, n, incx).vector("y", y, n, incy), result, routine_for<T>("dot"));
}

template <class T>
void nrm2(BlasCall call, int n, const T* x, int incx, T* result) {
    store_result(call.size(n).vector("x", x, n, incx), result, routine_for<T>("nrm2"));
}

template <class T>
void asum(BlasCall call, int n, const T* x, int incx, T* result) {
    store_result(call.size(n).vector("x", x, n, incx), result, routine_for<T>("asum"));
}

template <class T>
void amax(BlasCall call, int n, const T* x, int incx, int* result) {
    store_result(call.size(n).vector("x", x, n, incx), result, 'i' + routine_for<T>("amax"));
}

template <class T>
void amin(BlasCall call, int n, const T* x, int incx, int* result) {
    call.size(n).vector("x", x, n, incx).run(result, sizeof(int), [=](const Arguments& /*at*/) {
        std::ptrdiff_t best = 0;
        for (std::ptrdiff_t i = 1; i < n && incx > 0; ++i) {
            if (std::abs(x[i * incx]) < std::abs(x[best * incx])) best = i;
        }
        *result = n > 0 && incx > 0 ? static_cast<int>(best) + 1 : 0;
    });
}

/// The installed BLAS would end the process over an increment of 0.
void require_increments(int incx, int incy = 1) { require(incx != 0 && incy != 0, "one of its increments is 0"); }

void gemv(BlasCall call, Op op, int m, int n, const void* alpha, const void* a, int lda, const void* x, int incx,
          const void* beta, void* y, int incy) {
    require_increments(incx, incy);
    call.operation(op).size(m).size(n).scalar(alpha).matrix("A", a, m, n, lda);
    if (op != CUBLAS_OP_N) std::swap(m, n);
    call.vector("x", x, n, incx).beta(beta).vector("y", y, m, incy, Use::Update).run("gemv");
}

void ger(BlasCall call, int m, int n, const void* alpha, const void* x, int incx, const void* y, int incy, void* a,
         int lda) {
    require_increments(incx, incy);
    call.size(m).size(n).scalar(alpha).vector("x", x, m, incx).vector("y", y, n, incy);
    call.matrix("A", a, m, n, lda, Use::Update).run("ger");
}

void symv(BlasCall call, cublasFillMode_t fill, int n, const void* alpha, const void* a, int lda, const void* x,
          int incx, const void* beta, void* y, int incy) {
    require_increments(incx, incy);
    call.triangle(fill).size(n).scalar(alpha).half_matrix("A", a, n, lda).vector("x", x, n, incx);
    call.beta(beta).vector("y", y, n, incy, Use::Update).run("symv");
}

char letter_of(cublasDiagType_t diagonal) { return diagonal == CUBLAS_DIAG_UNIT ? 'U' : 'N'; }
char letter_of(cublasSideMode_t side) { return side == CUBLAS_SIDE_LEFT ? 'L' : 'R'; }

void trsv(BlasCall call, cublasFillMode_t fill, Op op, cublasDiagType_t diagonal, int n, const void* a, int lda,
          void* x, int incx) {
    require_increments(incx);
    call.triangle(fill, diagonal).operation(op).letter(letter_of(diagonal)).size(n).half_matrix("A", a, n, lda);
    call.vector("x", x, n, incx, Use::Update).run("trsv");
}

void gemm(BlasCall call, Op op_a, Op op_b, int m, int n, int k, const void* alpha, const void* a, int lda,
          const void* b, int ldb, const void* beta, void* c, int ldc) {
    call.operation(op_a).operation(op_b).size(m).size(n).size(k).scalar(alpha);
    call.operand("A", a, op_a, m, k, lda).operand("B", b, op_b, k, n, ldb);
    call.beta(beta).matrix("C", c, m, n, ldc, Use::Update).run("gemm");
}

template <class T>
void gemm_strided(const BlasCall& call, Op op_a, Op op_b, int m, int n, int k, const T* alpha, const T* a, int lda,
                  long long step_a, const T* b, int ldb, long long step_b, const T* beta, T* c, int ldc,
                  long long step_c, int count) {
    for (int i = 0; i < count; ++i)
        gemm(call, op_a, op_b, m, n, k, alpha, a + i * step_a, lda, b + i * step_b, ldb, beta, c + i * step_c, ldc);
}

template <class T>
void gemm_batched(const BlasCall& call, Op op_a, Op op_b, int m, int n, int k, const T* alpha, const T* const* a,
                  int lda, const T* const* b, int ldb, const T* beta, T* const* c, int ldc, int count) {
    await_lists(call.stream(), {a, b, c}, count);
    for (int i = 0; i < count; ++i) gemm(call, op_a, op_b, m, n, k, alpha, a[i], lda, b[i], ldb, beta, c[i], ldc);
}

template <class T>
void geam(BlasCall call, Op op_a, Op op_b, int m, int n, const T* alpha, const T* a, int lda, const T* beta, const T* b,
          int ldb, T* c, int ldc) {
    call.scalar(alpha).scalar(beta).size(m).size(n);
    if (!call.is_zero(alpha)) call.operand("A", a, op_a, m, n, lda);
    if (b != nullptr && !call.is_zero(beta)) call.operand("B", b, op_b, m, n, ldb);
    call.matrix("C", c, m, n, ldc, Use::Write).run([=](const Arguments& at) {
        for (std::ptrdiff_t column = 0; column < n; ++column) {
            for (std::ptrdiff_t row = 0; row < m; ++row) {
                const auto term = [&](void* factor, const T* matrix, Op op, int leading) {
                    const T scale = *static_cast<T*>(factor);
                    return scale == 0
                               ? 0
                               : scale * matrix[op == CUBLAS_OP_N ? column * leading + row : row * leading + column];
                };
                c[column * ldc + row] = term(at[0], a, op_a, lda) + term(at[1], b, op_b, ldb);
            }
        }
    });
}

void symm(BlasCall call, cublasSideMode_t side, cublasFillMode_t fill, int m, int n, const void* alpha, const void* a,
          int lda, const void* b, int ldb, const void* beta, void* c, int ldc) {
    call.letter(letter_of(side)).triangle(fill).size(m).size(n).scalar(alpha);
    call.half_matrix("A", a, side == CUBLAS_SIDE_LEFT ? m : n, lda).matrix("B", b, m, n, ldb);
    call.beta(beta).matrix("C", c, m, n, ldc, Use::Update).run("symm");
}

void syrk(BlasCall call, cublasFillMode_t fill, Op op, int n, int k, const void* alpha, const void* a, int lda,
          const void* beta, void* c, int ldc) {
    call.triangle(fill).operation(op).size(n).size(k).scalar(alpha).operand("A", a, op, n, k, lda);
    call.beta(beta).half_matrix("C", c, n, ldc, Use::Update).run("syrk");
}

void trsm(BlasCall call, cublasSideMode_t side, cublasFillMode_t fill, Op op, cublasDiagType_t diagonal, int m, int n,
          const void* alpha, const void* a, int lda, void* b, int ldb) {
    call.letter(letter_of(side)).triangle(fill, diagonal).operation(op).letter(letter_of(diagonal));
    call.size(m).size(n).scalar(alpha).half_matrix("A", a, side == CUBLAS_SIDE_LEFT ? m : n, lda);
    call.matrix("B", b, m, n, ldb, Use::Update).run("trsm");
}

}  // namespace
}  // namespace clinic::device::blas

using namespace clinic::device;

#define CLINIC_UNWRAP(...) __VA_ARGS__
#define CLINIC_ROUTINE(name, T, routine, arguments, ...)                                   \
    cublasStatus_t cublas##name(cublasHandle_t handle, __VA_ARGS__) {                      \
        return with_blas("cublas" #name, handle, [&](cublasContext& context) {             \
            blas::routine(BlasCall(context, blas::type_of(T{})), CLINIC_UNWRAP arguments); \
        });                                                                                \
    }
#include "clinic_cuda/libraries/blas.def"
