#include "scratch_pack.hpp"

namespace clinic::workbook {
namespace {

std::string failed_proofs(const ScratchPack& pack) {
    const auto ran = harness::run_clinic({"verify", "first-steps", "--pack", pack.root, "--seeds", "2"});
    CHECK(ran.exit_code == (harness::contains(ran.output, "FAIL") ? 1 : 0));
    return ran.output + ran.errors;
}

TEST_CASE_METHOD(ScratchPack, "a new lesson is sound as it is made") {
    CHECK(failed_proofs(*this) == "ok   first-steps\n1 of 1 lesson proved.\n");
}

TEST_CASE_METHOD(ScratchPack, "an answer that the host works out again after a launch is refused") {
    edit(first.solution(), "cudaMemcpy(values, dev_values, bytes, cudaMemcpyDeviceToHost);",
         "int unused[1000]; cudaMemcpy(unused, dev_values, bytes, cudaMemcpyDeviceToHost);"
         "for (int i = 0; i < n; ++i) values[i] *= values[i];");
    const auto ran = harness::run_clinic({"check", "first-steps", "--pack", root, "--file", first.solution()});
    CHECK(ran.exit_code == 1);
    CHECK_CONTAINS(ran.output, "the same when no kernel runs");
}

TEST_CASE_METHOD(ScratchPack, "verify finds each way in which a lesson can be unsound") {
    const std::filesystem::path answers = first.solution_folder();
    edit(first.folder() / "lesson.toml", "out-of-bounds", "race");
    edit(first.folder() / "lesson.toml", "\"Compare with `<`.\",", "");
    edit(first.solution(), "cudaFree(dev_values);", "");
    edit(answers / "wrong/one-too-few.patch", "i < n - 1", "n > i");
    edit(answers / "wrong/padded.patch", "cudaMemset", "cudaMemsett");
    edit(answers / "right/early-return.patch", "i >= n", "i > n");
    support::write_file(answers / "right/stale.patch", "Stale.\n--- a\n+++ b\n@@ -1 +1 @@\n-no such line\n+other\n");

    const std::string output = failed_proofs(*this);
    CHECK_CONTAINS(output, "has 2 hints");
    CHECK_CONTAINS(output, "it must show an error of kind race");
    CHECK_CONTAINS(output, "the solution: fails");
    CHECK_CONTAINS(output, "wrong/one-too-few.patch: must compile and be refused, and passes");
    CHECK_CONTAINS(output, "wrong/padded.patch: must compile and be refused, and fails");
    CHECK_CONTAINS(output, "right/early-return.patch: must pass");
    CHECK_CONTAINS(output, "right/stale.patch: does not apply");
}

}  // namespace
}  // namespace clinic::workbook
