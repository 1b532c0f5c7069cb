// A report as the page shows it. The words and the pictures are the report part's own.
#pragma once

#include <string>

#include "clinic/report/report.hpp"
#include "jobs/job.hpp"

namespace clinic::server {

/// The report is untrusted, so the only lines that it can quote are those of `source`.
Json view_of(const report::Report& report, const std::string& source);
Digest digest_of(const report::Report& report);

}  // namespace clinic::server
