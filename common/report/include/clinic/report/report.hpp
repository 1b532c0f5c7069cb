#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/report/activity.hpp"
#include "clinic/report/finding.hpp"

namespace clinic::report {

enum class Outcome { Exited, Crashed, Timeout, CompileError, Unsupported };

/// Why a program did not reach its end: the compiler's first error, a crash, a time-out, a missing feature.
struct Problem {
    Place place;
    std::string message;
    std::string detail;  ///< Further lines, shown as they are.
};

struct TestResult {
    std::string name;
    bool passed = false;
    std::string message;
    double weight = 1;    ///< Its share of the points under partial credit.
    bool hidden = false;  ///< It is a case of hidden.cpp.
};

/// The result of `run` or `check`.
struct Report {
    std::string backend = "cpu";
    std::string file;  ///< The file that was checked.
    Outcome outcome = Outcome::Exited;
    int exit_code = 0;
    bool passed = false;
    std::optional<Problem> problem;
    std::vector<Finding> findings;
    std::optional<std::vector<TestResult>> tests;  ///< For `check` alone.
    std::optional<Activity> activity;
    std::vector<BufferPicture> buffers;
    double build_seconds = 0;
    double run_seconds = 0;
};

bool has_errors(const std::vector<Finding>& findings);

}  // namespace clinic::report
