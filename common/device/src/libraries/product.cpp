// The numbers are widened to doubles, the installed BLAS multiplies them, and each result is rounded once.
#include "libraries/product.hpp"

#include <cmath>
#include <numbers>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "libraries/blas_call.hpp"

namespace clinic::device {
namespace {

// The bits of an epilogue.
constexpr unsigned kAppliesRelu = 2;
constexpr unsigned kBias = 4;
constexpr unsigned kGradientOfRelu = 8;
constexpr unsigned kSumsResult = 16;
constexpr unsigned kGelu = 32;
constexpr unsigned kGradientOfGelu = 64;
constexpr unsigned kAux = 128;

std::size_t element_bytes_of(cudaDataType_t type) {
    switch (type) {
        case CUDA_R_64F: return 8;
        case CUDA_R_32F:
        case CUDA_R_32I: return 4;
        case CUDA_R_16F:
        case CUDA_R_16BF: return 2;
        case CUDA_R_8I: return 1;
        default: __clinic_unsupported("cuBLAS's mixed products of complex, unsigned or 8-bit floating-point numbers");
    }
}

__clinic::Narrow format_of(cudaDataType_t type) {
    return type == CUDA_R_16F ? __clinic::Narrow::Half : __clinic::Narrow::Bfloat16;
}

double number_at(Address address, cudaDataType_t type) {
    switch (type) {
        case CUDA_R_64F: return *pointer_to<double>(address);
        case CUDA_R_32F: return *pointer_to<float>(address);
        case CUDA_R_32I: return *pointer_to<int>(address);
        case CUDA_R_8I: return *pointer_to<signed char>(address);
        default: return __clinic_math_widen(*pointer_to<unsigned short>(address), format_of(type));
    }
}

void set_number_at(Address address, cudaDataType_t type, double value) {
    switch (type) {
        case CUDA_R_64F: *pointer_to<double>(address) = value; break;
        case CUDA_R_32F: *pointer_to<float>(address) = static_cast<float>(value); break;
        case CUDA_R_32I: *pointer_to<int>(address) = static_cast<int>(std::llrint(value)); break;
        default:
            *pointer_to<unsigned short>(address) =
                __clinic_math_narrow(value, format_of(type), __clinic::Rounding::Nearest);
    }
}

Address place_in(const Matrix& matrix, std::int64_t row, std::int64_t column) {
    const std::int64_t index = matrix.is_by_rows ? row * matrix.leading + column : column * matrix.leading + row;
    return address_of(matrix.data) + index * element_bytes_of(matrix.type);
}

double get(const Matrix& matrix, std::int64_t row, std::int64_t column = 0) {
    return number_at(place_in(matrix, row, column), matrix.type);
}

void put(const Matrix& matrix, std::int64_t row, std::int64_t column, double value) {
    set_number_at(place_in(matrix, row, column), matrix.type, value);
}

/// By columns, with no gaps.
std::vector<double> widened(const Matrix& matrix) {
    std::vector<double> values(matrix.rows * matrix.columns);
    for (std::int64_t index = 0; index < std::ssize(values); ++index)
        values[index] = get(matrix, index % matrix.rows, index / matrix.rows);
    return values;
}

std::vector<double> plain_product(const Matrix& a, const Matrix& b) {
    std::vector<double> left = widened(a);
    std::vector<double> right = widened(b);
    std::vector<double> result(a.rows * b.columns);
    auto [m, n, k] = std::array{static_cast<int>(a.rows), static_cast<int>(b.columns), static_cast<int>(a.columns)};
    char plain = 'N';
    double one = 1;
    if (k == 0) return result;
    BlasCall::call_fortran<void>(blas_routine("dgemm_"), {&plain, &plain, &m, &n, &k, &one, left.data(), &m,
                                                          right.data(), &k, &one, result.data(), &m});
    return result;
}

/// GELU in its form with tanh, and its slope.
std::pair<double, double> gelu(double x) {
    constexpr double kCubic = 0.044715;
    const double scale = std::sqrt(2 / std::numbers::pi);
    const double t = std::tanh(scale * (x + kCubic * x * x * x));
    return {x * (1 + t) / 2, (1 + t + x * (1 - t * t) * scale * (1 + 3 * kCubic * x * x)) / 2};
}

/// Each row's sum goes to the bias.
void sum_rows(const Matrix& summed, const Matrix& bias) {
    for (std::int64_t row = 0; row < summed.rows; ++row) {
        double total = 0;
        for (std::int64_t column = 0; column < summed.columns; ++column) total += get(summed, row, column);
        put(bias, row, 0, total);
    }
}

void compute(const Product& product, double alpha, double beta) {
    const unsigned epilogue = product.epilogue;
    const std::vector<double> plain = plain_product(product.a, product.b);
    for (std::int64_t index = 0; index < std::ssize(plain); ++index) {
        const std::int64_t row = index % product.d.rows;
        const std::int64_t column = index / product.d.rows;
        double value = alpha * plain[index] + (beta != 0 ? beta * get(product.c, row, column) : 0);
        if ((epilogue & kBias) != 0) value += get(product.bias, row);
        if ((epilogue & kGelu) != 0 && (epilogue & kAux) != 0) put(product.aux, row, column, value);
        if ((epilogue & kGelu) != 0) value = gelu(value).first;
        if ((epilogue & kGradientOfGelu) != 0) value *= gelu(get(product.aux, row, column)).second;
        put(product.d, row, column, (epilogue & kAppliesRelu) != 0 && value < 0 ? 0 : value);
    }
    if ((epilogue & kSumsResult) != 0) sum_rows(product.d, product.bias);
    if (epilogue == CUBLASLT_EPILOGUE_BGRADA) sum_rows(product.a, product.bias);
    if (epilogue == CUBLASLT_EPILOGUE_BGRADB) sum_rows(product.b.as(CUBLAS_OP_T), product.bias);
}

Operand operand_of(const char* name, const Matrix& given, Use use) {
    const Matrix matrix = given.is_by_rows ? given.as(CUBLAS_OP_T) : given;
    const auto size = [](std::int64_t count) { return static_cast<std::size_t>(count); };
    return {name,
            address_of(matrix.data),
            element_bytes_of(matrix.type),
            size(matrix.rows),
            size(matrix.columns),
            size(matrix.leading),
            use};
}

void queue_member(cudaStream_t stream, const Product& product) {
    const auto scalar = [type = product.scale_type()](const void* value) { return number_at(address_of(value), type); };
    std::vector<Operand> operands{operand_of("A", product.a, Use::Read), operand_of("B", product.b, Use::Read),
                                  operand_of(product.c.data == product.d.data ? "C" : "D", product.d, Use::Write)};
    if (product.uses_bias())
        operands.push_back(operand_of("bias", product.bias, (product.epilogue & kBias) != 0 ? Use::Read : Use::Write));
    if ((product.epilogue & kAux) != 0)
        operands.push_back(
            operand_of("auxiliary matrix", product.aux, (product.epilogue & kGelu) != 0 ? Use::Write : Use::Read));
    if (!product.has_scalars_on_device) {
        if (scalar(product.beta) != 0) operands.push_back(operand_of("C", product.c, Use::Read));
        return queue_library_work(stream, operands,
                                  std::bind_front(compute, product, scalar(product.alpha), scalar(product.beta)));
    }
    // Whether C is read is not known yet, so it is not counted, which never blames a correct program.
    if (product.c.data != nullptr) check_operand(operand_of("C", product.c, Use::Read));
    for (const void* value : {product.alpha, product.beta})
        operands.push_back(operand_of("scalar", {value, product.scale_type(), 1, 1, 1}, Use::Read));
    queue_library_work(stream, operands, [=] {
        compute(product, scalar(product.alpha), product.c.data != nullptr ? scalar(product.beta) : 0);
    });
}

}  // namespace

Matrix Matrix::as(cublasOperation_t operation) const {
    require(static_cast<unsigned>(operation) <= CUBLAS_OP_C, "an operation is not CUBLAS_OP_N, _T or _C");
    return operation == CUBLAS_OP_N ? *this : Matrix{data, type, columns, rows, leading, !is_by_rows, step};
}

cudaDataType_t Product::scale_type() const {
    switch (compute) {
        case CUBLAS_COMPUTE_16F:
        case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
        case CUBLAS_COMPUTE_64F:
        case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
        case CUBLAS_COMPUTE_32I:
        case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
        default: return CUDA_R_32F;
    }
}

bool Product::uses_bias() const {
    return (epilogue & (kBias | kSumsResult)) != 0 || epilogue >= CUBLASLT_EPILOGUE_BGRADA;
}

bool has_fitting_types(const Product& product) {
    const cudaDataType_t in = product.a.type;
    const cudaDataType_t out = product.d.type;
    const cudaDataType_t scale = product.scale_type();
    const std::size_t in_bytes = element_bytes_of(in);
    if (in != product.b.type || out != product.c.type) return false;
    if (scale == CUDA_R_32I) return in == CUDA_R_8I && element_bytes_of(out) == 4 && out == scale;
    if (scale != CUDA_R_32F) return in == scale && out == scale;
    return out == scale ? in == scale || in_bytes <= 2 : out == in && in_bytes == 2;
}

void check_shapes(const Product& product) {
    const auto& [a, b, c, d] = std::tie(product.a, product.b, product.c, product.d);
    for (const auto& [name, matrix] : {std::pair{"A", a}, {"B", b}, {"C", c}, {"D", d}}) {
        require(matrix.rows >= 0 && matrix.columns >= 0, "one of its sizes is negative");
        const std::int64_t least = std::max<std::int64_t>(matrix.is_by_rows ? matrix.columns : matrix.rows, 1);
        if (matrix.leading >= least) continue;
        refuse(
            cudaErrorInvalidValue,
            fmt::format("the leading dimension of its {} is {}, and must be at least {}", name, matrix.leading, least),
            "Unless told otherwise, cuBLAS stores matrices by columns, so the leading dimension is the distance "
            "between columns.");
    }
    if (a.columns != b.rows || a.rows != d.rows || b.columns != d.columns || c.rows != d.rows ||
        c.columns != d.columns) {
        refuse(cudaErrorInvalidValue,
               fmt::format("it multiplies {} x {} by {} x {}, and its C is {} x {} and its D {} x {}", a.rows,
                           a.columns, b.rows, b.columns, c.rows, c.columns, d.rows, d.columns),
               "A layout describes the matrix as it is stored, before any transposition.");
    }
    const bool keeps_relus_bits =
        (product.epilogue & kAux) != 0 && (product.epilogue & (kAppliesRelu | kGradientOfRelu)) != 0;
    if (keeps_relus_bits) __clinic_unsupported("cuBLASLt's epilogues that keep or use ReLU's mask");
}

void require_scalar_on_host(const void* scalar) {
    const Allocation* allocation = find_allocation(address_of(scalar));
    if (allocation == nullptr || allocation->host_may_touch()) return;
    involve(address_of(scalar));
    refuse({.reason = "a scalar is in device memory, and the pointer mode is the host's",
            .advice = "In that mode cuBLAS itself reads or writes the scalar, on the host. Pass the address of a host "
                      "variable, or "
                      "choose CUBLAS_POINTER_MODE_DEVICE first.",
            .on_gpu = "With a GPU the program crashes here with a segmentation fault."});
}

void queue_product(cudaStream_t stream, const Product& product) {
    check_shapes(product);
    for (const void* scalar : {product.alpha, product.beta}) {
        require(scalar != nullptr, "one of its scalars is a null pointer");
        if (!product.has_scalars_on_device) require_scalar_on_host(scalar);
    }
    Product member = product;
    for (std::int64_t index = 0; index < product.count && product.d.rows * product.d.columns != 0; ++index) {
        queue_member(stream, member);
        for (Matrix* matrix : {&member.a, &member.b, &member.c, &member.d, &member.bias, &member.aux}) {
            if (matrix->data != nullptr)
                matrix->data = pointer_to(address_of(matrix->data) + matrix->step * element_bytes_of(matrix->type));
        }
    }
}

}  // namespace clinic::device
