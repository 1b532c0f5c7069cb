#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "clinic/report/report.hpp"
#include "clinic/report/trace.hpp"

namespace clinic::report {

/// The report in its public format. Bytes that are not UTF-8 are replaced.
std::string to_json(const Report& report);
/// Gives nothing when the text is not a report.
std::optional<Report> report_from_json(std::string_view text);

/// For the page of `clinic serve`. It is no public format.
std::string to_json(const Trace& trace);

/// Its name in JSON.
std::string_view slug(Outcome outcome);

}  // namespace clinic::report
