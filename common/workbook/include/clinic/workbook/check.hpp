// Judges one file as the answer to one lesson.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "clinic/runner/test_job.hpp"
#include "clinic/workbook/lesson.hpp"

namespace clinic::workbook {

struct CheckOptions {
    /// With "gpu" the CPU checker runs as well, since a GPU hides some bugs, and the answer must pass both.
    std::string backend = "cpu";
    runner::CallPolicy policy;
    std::filesystem::path directory;                        ///< What a relative `file` starts from.
    toolchain::StepRunner run_step = support::run_process;  ///< Runs the compiler on the answer, never on the test.
};

struct Verdict : runner::TestResults {
    std::string comparison;  ///< What the GPU made of it, beside the CPU checker, in a sentence.
};

/// `file` is named in findings as it is given. A fault of the answer is in the verdict; anything else throws
/// std::runtime_error. Safe to call from several threads.
Verdict check(const Lesson& lesson, const std::string& file, const CheckOptions& options = {});

/// The lesson's test as a shared object, compiled now unless it is in the cache.
std::filesystem::path built_test(const Lesson& lesson);

/// What nvcc makes of a file that passed, if nvcc is installed. Files that it accepted are remembered.
toolchain::NvccOpinion ask_nvcc(const std::string& file);
/// Turns a pass into the compile error that nvcc found.
void take_back(report::Report& report, const report::Finding& objection);

}  // namespace clinic::workbook
