#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/report/activity.hpp"
#include "clinic/report/finding.hpp"

namespace clinic::report {

/// How a build or a run ended.
enum class Outcome { Exited, Crashed, Timeout, CompileError, Unsupported };

/// Why a program did not reach its end: the compiler's first error, a crash, a time-out, a missing feature.
struct Problem {
    Place place;          ///< Where, if that is known.
    std::string message;  ///< In words for the user.
    std::string detail;   ///< Further lines, shown as they are.
};

/// The verdict of one test case.
struct TestResult {
    std::string name;     ///< As the test names it.
    bool passed = false;  ///< Whether all its checks held.
    std::string message;  ///< What failed.
    double weight = 1;    ///< Its share of the points under partial credit.
    bool hidden = false;  ///< It is a case of hidden.cpp.
};

/// The result of `run` or `check`.
struct Report {
    std::string backend = "cpu";                   ///< `cpu` or `gpu`.
    std::string file;                              ///< The file that was checked.
    Outcome outcome = Outcome::Exited;             ///< How the build or the program ended.
    int exit_code = 0;                             ///< The program's own.
    bool passed = false;                           ///< The verdict.
    std::optional<Problem> problem;                ///< Why it did not reach its end.
    std::vector<Finding> findings;                 ///< Errors and notes.
    std::optional<std::vector<TestResult>> tests;  ///< For `check` alone.
    std::optional<Activity> activity;              ///< Only when it was counted.
    std::vector<BufferPicture> buffers;            ///< Only when pictures were wanted.
    double build_seconds = 0;                      ///< Wall time.
    double run_seconds = 0;                        ///< Wall time.
};

/// Whether any is more than a note.
bool has_errors(const std::vector<Finding>& findings);

}  // namespace clinic::report
