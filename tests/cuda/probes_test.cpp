// The CPU back end against what real GPUs printed.
#include <set>

#include "clinic/harness/harness.hpp"

using namespace clinic;

namespace {

std::string recording_of(std::filesystem::path program) {
    return support::read_file(program.replace_extension(".out")).value();
}

void check_probes(std::string_view prefix, bool must_be_clean) {
    std::set<std::filesystem::path> probes;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(harness::source_path("tests/corpus/probes"))) {
        if (entry.path().extension() == ".cu") probes.insert(entry.path());
    }
    REQUIRE_FALSE(probes.empty());
    for (const auto& probe : probes) {
        if (!probe.filename().string().starts_with(prefix)) continue;
        const std::string source = support::read_file(probe).value();
        if (harness::contains(source, "<cublas") && !harness::needs_blas()) continue;
        const bool uses_cccl = harness::contains(source, "<thrust/") || harness::contains(source, "<cub/");
        if (uses_cccl && !harness::needs_cccl()) continue;
        const harness::Ran ran = harness::run_file(probe);
        INFO(probe.filename() << '\n' << ran.errors);
        CHECK(ran.output == recording_of(probe));
        if (must_be_clean) CHECK(ran.findings().empty());
    }
}

}  // namespace

TEST_CASE("correct programs print what a GPU prints, and raise no error") { check_probes("ok-", true); }

TEST_CASE("failing calls give the errors that a GPU gives") { check_probes("err-", false); }
