#include "libraries/blas_call.hpp"

#include <algorithm>
#include <cstring>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "libraries/product.hpp"
#include "streams/queue.hpp"

namespace clinic::device {

BlasCall& BlasCall::by_value(const void* value, std::size_t bytes) {
    std::memcpy(arguments_.emplace_back().value.data(), value, bytes);
    return *this;
}

BlasCall& BlasCall::in_memory(Operand operand, int stride) {
    if (operand.use == Use::Update && ignores_old_result_) operand.use = Use::Write;
    operands_.push_back(operand);
    arguments_.push_back({.address = pointer_to(operand.begin)});
    return by_value(&stride, sizeof stride);
}

BlasCall& BlasCall::letter(char letter) { return by_value(&letter, 1); }

BlasCall& BlasCall::operation(cublasOperation_t operation) {
    require(static_cast<unsigned>(operation) <= CUBLAS_OP_C, "an operation is not CUBLAS_OP_N, _T or _C");
    return letter("NTC"[operation]);
}

BlasCall& BlasCall::triangle(cublasFillMode_t fill, cublasDiagType_t diagonal) {
    part_ = fill == CUBLAS_FILL_MODE_UPPER ? Operand::Part::Upper : Operand::Part::Lower;
    unit_diagonal_ = diagonal == CUBLAS_DIAG_UNIT;
    return letter(fill == CUBLAS_FILL_MODE_UPPER ? 'U' : 'L');
}

BlasCall& BlasCall::size(int count) {
    require(count >= 0, "one of its sizes is negative");
    return by_value(&count, sizeof count);
}

BlasCall& BlasCall::scalar(const void* value) {
    require(value != nullptr, "one of its scalars is a null pointer");
    if (context_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
        if (find_allocation(address_of(value)) == nullptr) {
            refuse(cudaErrorIllegalAddress, "a scalar is in host memory, and the pointer mode is the device's",
                   "The mode stays with the handle until cublasSetPointerMode changes it, and holds for every scalar.");
        }
        operands_.push_back({"scalar", address_of(value), type_.bytes, 1, 1, 1});
        arguments_.push_back({.address = pointer_to(address_of(value))});
        return *this;
    }
    require_scalar_on_host(value);
    return by_value(value, type_.bytes);
}

BlasCall& BlasCall::beta(const void* value) {
    scalar(value);
    // A beta on the device is not known yet. It counts as 0, which never blames a correct program.
    ignores_old_result_ = context_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE || is_zero(value);
    return *this;
}

BlasCall& BlasCall::vector(const char* name, const void* data, int count, int increment, Use use) {
    const auto elements = static_cast<std::size_t>(count);
    const auto step = static_cast<std::size_t>(std::abs(increment));
    if (step == 1) return in_memory({name, address_of(data), type_.bytes, elements, 1, elements, use}, increment);
    return in_memory({name, address_of(data), type_.bytes, 1, elements, step, use}, increment);
}

BlasCall& BlasCall::matrix(const char* name, const void* data, int rows, int columns, int leading, Use use) {
    if (leading < std::max(rows, 1)) {
        refuse(cudaErrorInvalidValue,
               fmt::format("the leading dimension of its {} is {}, less than its {} rows", name, leading, rows),
               "cuBLAS stores matrices by columns, so the leading dimension is the distance between columns.");
    }
    const auto wide = [](int count) { return static_cast<std::size_t>(count); };
    return in_memory({name, address_of(data), type_.bytes, wide(rows), wide(columns), wide(leading), use}, leading);
}

BlasCall& BlasCall::operand(const char* name, const void* data, cublasOperation_t operation, int rows, int columns,
                            int leading) {
    if (operation != CUBLAS_OP_N) std::swap(rows, columns);
    return matrix(name, data, rows, columns, leading);
}

BlasCall& BlasCall::half_matrix(const char* name, const void* data, int order, int leading, Use use) {
    matrix(name, data, order, order, leading, use);
    operands_.back().part = part_;
    operands_.back().skips_diagonal = unit_diagonal_;
    return *this;
}

void BlasCall::run(const char* routine) {
    run([found = blas_routine(fmt::format("{}{}_", type_.letter, routine))](const Arguments& at) {
        call_fortran<void>(found, at);
    });
}

void BlasCall::run(std::function<void(const Arguments&)> work) {
    queue_library_work(context_.stream, operands_, [arguments = arguments_, work = std::move(work)]() mutable {
        Arguments addresses{};
        std::transform(arguments.begin(), arguments.end(), addresses.begin(), [](Argument& argument) {
            return argument.address != nullptr ? argument.address : argument.value.data();
        });
        work(addresses);
    });
}

void BlasCall::run(void* result, std::size_t bytes, std::function<void(const Arguments&)> work) {
    const bool on_host = context_.pointer_mode == CUBLAS_POINTER_MODE_HOST;
    require(result != nullptr, "it was given a null pointer for its result");
    if (!on_host || find_allocation(address_of(result)) != nullptr) {
        operands_.push_back({"result", address_of(result), bytes, 1, 1, 1, Use::Write});
    }
    run(std::move(work));
    if (on_host) wait_for(ready_time(stream_of(context_.stream)));
}

bool BlasCall::is_zero(const void* scalar) const {
    return context_.pointer_mode == CUBLAS_POINTER_MODE_HOST &&
           std::memcmp(scalar, Argument{}.value.data(), type_.bytes) == 0;
}

}  // namespace clinic::device
