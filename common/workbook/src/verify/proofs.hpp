// The steps that proving a lesson and proving its variants have in common.
#pragma once

#include "clinic/workbook/authoring.hpp"

namespace clinic::workbook {

/// That the bug fails for its declared reason, or that the skeleton earns nothing.
Proof prove_original(const Lesson& lesson, const CheckOptions& options);
/// That the solution passes with no finding.
Proof prove_solution(const Lesson& lesson, const CheckOptions& options);
/// That a file compiles, and then passes or is refused.
Proof prove_answer(const Lesson& lesson, const std::string& subject, const std::string& file, bool must_pass,
                   CheckOptions options);

}  // namespace clinic::workbook
