// What the project's own tests share: Catch2, and the built `clinic` as a user starts it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/report.hpp"
#include "clinic/support/files.hpp"
#include "clinic/support/process.hpp"
#include "clinic/testing/catch.hpp"

namespace clinic::harness {

using Words = std::vector<std::string>;

/// A path in the checkout, such as "tests/corpus/bugs".
std::filesystem::path source_path(const std::filesystem::path& relative = "");
/// A program of this build, such as "clinic".
std::filesystem::path built_program(std::string_view name);
/// Sorted by name. The extension has its dot.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view extension);

/// Gives `is_there`. When it is false, says what is missing, and CTest shows the file as skipped unless a case fails.
/// Write `if (!needs(...)) return;`. Ask the machine, never the product, which could then hide a fault by refusing.
bool needs(bool is_there, std::string_view what);
bool needs_program(std::string_view name);
/// False also for an nvcc that refuses this machine's host compiler.
bool needs_nvcc();
bool needs_blas();
/// The headers of Thrust, CUB and libcu++.
bool needs_cccl();

/// Runs `clinic` with nvcc hidden. `environment` holds NAME=value, and may bring nvcc back.
support::ProcessResult run_clinic(const Words& arguments, const std::filesystem::path& directory = {},
                                  const Words& environment = {});

/// What a command that takes --report did.
struct Ran : support::ProcessResult {
    report::Report report;

    /// Each finding of that severity as "kind:line", such as "race:7".
    Words findings(report::Severity severity = report::Severity::Error) const;
};

/// Adds --report to a command, and fails the test if no report is written.
Ran with_report(Words arguments, const std::filesystem::path& directory = {}, const Words& environment = {});
/// `clinic run`, in the file's folder, so that findings hold its bare name.
Ran run_file(const std::filesystem::path& file, const Words& options = {}, const Words& environment = {});
/// The same for text, saved as program.cu.
Ran run_source(std::string_view source, const Words& options = {}, const Words& environment = {});

bool contains(std::string_view text, std::string_view part);

/// Compares with a file in the checkout. With CLINIC_ACCEPT=1 in the environment it rewrites the file instead.
void check_stored_output(const std::filesystem::path& relative, const std::string& actual);

}  // namespace clinic::harness

/// Shows the whole text when the part is not in it.
#define CHECK_CONTAINS(text, part)                               \
    do {                                                         \
        const std::string searched_text{std::string_view(text)}; \
        INFO(searched_text);                                     \
        CHECK(::clinic::harness::contains(searched_text, part)); \
    } while (false)
