/// @file
/// Feedback that leaves the search to the learner.
#pragma once

#include "clinic/report/report.hpp"

namespace clinic::workbook {

/// Takes out the findings and their pictures. A case that only the checker failed then says what sort of thing went
/// wrong, and not where. Findings stay if no failed case could speak for them.
void keep_only_symptoms(report::Report& report);

}  // namespace clinic::workbook
