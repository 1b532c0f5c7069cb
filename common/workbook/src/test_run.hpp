// Runs a lesson's cases on a program that is already built.
#pragma once

#include "clinic/workbook/check.hpp"

namespace clinic::workbook {

/// Gives the tests, the findings and whether all passed. The job's library and folder are filled in here.
Verdict run_cases(const Lesson& lesson, runner::TestJob job, const CheckOptions& options);

}  // namespace clinic::workbook
