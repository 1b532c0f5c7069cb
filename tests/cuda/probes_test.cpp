// The CPU back end against what real GPUs printed.
#include <algorithm>
#include <sstream>

#include "clinic/harness/harness.hpp"

using namespace clinic;

namespace {

std::string recording_of(std::filesystem::path program) {
    return support::read_file(program.replace_extension(".out")).value();
}

harness::Words lines_of(const std::string& text) {
    harness::Words lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

void check_probes(std::string_view prefix, bool must_be_clean) {
    const auto probes = harness::files_in(harness::source_path("tests/corpus/probes"), ".cu");
    REQUIRE_FALSE(probes.empty());
    for (const auto& probe : probes) {
        if (!probe.filename().string().starts_with(prefix)) continue;
        const harness::Ran ran = harness::run_file(probe);
        INFO(probe.filename() << '\n' << ran.errors);
        if (harness::contains(ran.errors, "no BLAS installed") || harness::contains(ran.errors, "> (Thrust)")) {
            WARN("Skipped, since a library that it needs is not installed: " << probe.filename());
            continue;
        }
        CHECK(ran.output == recording_of(probe));
        if (must_be_clean) CHECK(ran.findings().empty());
    }
}

void check_all_lines_but(const char* name, const harness::Words& documented) {
    const auto probe = harness::source_path("tests/corpus/differences") / name;
    const harness::Words on_gpu = lines_of(recording_of(probe));
    const harness::Words here = lines_of(harness::run_file(probe).output);
    REQUIRE(here.size() == on_gpu.size());
    for (std::size_t i = 0; i < here.size(); ++i) {
        const auto begins_line = [&](const std::string& start) { return on_gpu[i].starts_with(start); };
        if (std::none_of(documented.begin(), documented.end(), begins_line)) CHECK(here[i] == on_gpu[i]);
    }
}

}  // namespace

TEST_CASE("correct programs print what a GPU prints, and raise no error") { check_probes("ok-", true); }

TEST_CASE("failing calls give the errors that a GPU gives") { check_probes("err-", false); }

TEST_CASE("numbers differ from a GPU's only where the manual says so") {
    check_all_lines_but("ok-float-rounding.cu",
                        {"a*b+c", "c-a*b", "p=a*b", "double a*b+c", "dot", "nan", "cast", "narrow"});
    check_all_lines_but("ok-printf.cu", {"inf|nan", "nan|"});
}
