// The memory that a library call works on. It is checked when the call is made, and announced when the work runs.
#pragma once

#include <functional>
#include <vector>

#include "clinic/device/allocation.hpp"
#include "cuda_runtime_api.h"

namespace clinic::device {

enum class Use { Read, Write, Update };

/// Equal runs of bytes at equal distances: the columns of a matrix, or the elements of a vector.
struct Operand {
    const char* name = "";
    Address begin = 0;
    std::size_t element_bytes = 0;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t leading = 0;  ///< Elements from the start of one column to the next.
    Use use = Use::Read;
    enum class Part { All, Upper, Lower } part = Part::All;
    bool skips_diagonal = false;
};

/// Refuses an operand that is not wholly in live device memory.
void check_operand(const Operand& operand);
/// Tells the checks what is about to be read and written. False when some of it has been freed.
bool announce_operands(const std::vector<Operand>& operands);
/// A batched call's lists of matrices are in device memory, where work that is still queued may write them.
void await_lists(cudaStream_t stream, std::initializer_list<const void*> lists, int count);
/// Checks the operands now, and runs `work` in the stream's order.
void queue_library_work(cudaStream_t stream, std::vector<Operand> operands, std::function<void()> work);

}  // namespace clinic::device
