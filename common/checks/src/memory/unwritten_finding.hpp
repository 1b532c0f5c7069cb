// Words for memory that nothing wrote.
#pragma once

#include "findings.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

inline constexpr const char* kUnsetLocalCause =
    "A local variable does not start at zero, unless it is declared with = 0 or = {}.";
inline constexpr const char* kUnwrittenOnGpu =
    "On a GPU this raises no error: the program uses whatever the memory held, often zeros.";

/// Says what was written to the allocation, and why that may have been too little.
void explain_unwritten(Finding& finding, const Allocation& allocation, std::size_t access_bytes);

}  // namespace clinic::checks
