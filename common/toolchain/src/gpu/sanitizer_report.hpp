// compute-sanitizer's XML report as findings.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/finding.hpp"

namespace clinic::toolchain {

/// The user's name for the file at an absolute path. Nothing when it is not one of theirs.
using FileNamer = std::function<std::optional<std::string>(const std::string& path)>;

/// A report that was cut short gives the records that are whole.
std::vector<report::Finding> read_sanitizer_report(std::string_view xml, const FileNamer& name_file);

/// Why the tool could not watch the program, if its log says so.
std::optional<std::string> sanitizer_failure(std::string_view log);

}  // namespace clinic::toolchain
