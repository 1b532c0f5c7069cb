// One call of a BLAS routine. Its arguments are added in Fortran's order, and each says what memory it stands for.
#pragma once

#include <array>
#include <cstdint>

#include "libraries/blas.hpp"
#include "libraries/operands.hpp"

namespace clinic::device {

/// The type of a routine's numbers.
struct BlasType {
    char letter;
    std::size_t bytes;
};

class BlasCall {
public:
    /// Fortran takes everything by address.
    using Arguments = std::array<void*, 13>;

    BlasCall(const cublasContext& context, BlasType type) : context_(context), type_(type) {}

    BlasCall& letter(char letter);
    BlasCall& operation(cublasOperation_t operation);
    BlasCall& triangle(cublasFillMode_t fill, cublasDiagType_t diagonal = CUBLAS_DIAG_NON_UNIT);
    BlasCall& size(int count);
    BlasCall& scalar(const void* value);
    /// The factor of the result's old values. When it is 0 they are not read.
    BlasCall& beta(const void* value);
    BlasCall& vector(const char* name, const void* data, int count, int increment, Use use = Use::Read);
    BlasCall& matrix(const char* name, const void* data, int rows, int columns, int leading, Use use = Use::Read);
    /// A matrix that is rows x columns once the operation has been applied to it.
    BlasCall& operand(const char* name, const void* data, cublasOperation_t operation, int rows, int columns,
                      int leading);
    /// A square matrix of which only the part given to `triangle` is used.
    BlasCall& half_matrix(const char* name, const void* data, int order, int leading, Use use = Use::Read);

    /// Queues the Fortran routine, whose name is given without its type's letter.
    void run(const char* routine);
    void run(std::function<void(const Arguments&)> work);
    /// The same for work that stores a result, which the host waits for unless the pointer mode puts it on the device.
    void run(void* result, std::size_t bytes, std::function<void(const Arguments&)> work);

    /// False for a scalar on the device, which is not known yet.
    bool is_zero(const void* scalar) const;
    cudaStream_t stream() const { return context_.stream; }

    template <class Result>
    static Result call_fortran(void* routine, const Arguments& at) {
        // A routine ignores the arguments that it lacks. Those after its own hold the lengths of its letters, unread.
        return reinterpret_cast<Result (*)(void*, void*, void*, void*, void*, void*, void*, void*, void*, void*, void*,
                                           void*, void*, size_t, size_t)>(routine)(
            at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9], at[10], at[11], at[12], 1, 1);
    }

private:
    struct Argument {
        alignas(16) std::array<std::byte, 16> value{};
        void* address = nullptr;  ///< Null when the value is held here.
    };

    BlasCall& by_value(const void* value, std::size_t bytes);
    BlasCall& in_memory(Operand operand, int stride);

    cublasContext context_;
    BlasType type_;
    std::vector<Argument> arguments_;
    std::vector<Operand> operands_;
    Operand::Part part_ = Operand::Part::All;
    bool unit_diagonal_ = false;
    bool ignores_old_result_ = false;
};

}  // namespace clinic::device
