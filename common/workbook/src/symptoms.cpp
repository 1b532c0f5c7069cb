#include "clinic/workbook/symptoms.hpp"

#include <algorithm>

#include "replace.hpp"

namespace clinic::workbook {
namespace {

const char* symptom_of(report::Kind kind) {
    using report::Kind;
    switch (kind) {
        case Kind::OutOfBounds: return "An access goes outside its array.";
        case Kind::CopyOutOfBounds: return "A copy goes outside its array.";
        case Kind::Uninitialized: return "A value is used that nothing has written.";
        case Kind::Race: return "The result depends on the order in which threads run.";
        case Kind::MissingSync: return "Data is touched before the work on it has finished.";
        case Kind::BarrierDivergence: return "The threads of a block do not all reach the same barrier.";
        case Kind::WarpMask: return "A warp's operation does not get the threads that it names.";
        case Kind::WrongMemorySpace: return "A pointer is used where its memory cannot be reached.";
        case Kind::UseAfterFree: return "Memory is used after its life has ended.";
        case Kind::InvalidFree: return "Memory is freed that should not be, or not in that way.";
        case Kind::Leak: return "Some memory is never freed.";
        case Kind::Misaligned: return "An address does not suit the type that is accessed there.";
        case Kind::ApiError: return "A CUDA call or a launch fails. Check the status of each.";
        case Kind::Hang: return "Some threads wait for ever.";
        default: return "The code does something whose result CUDA does not define.";
    }
}

}  // namespace

void keep_only_symptoms(report::Report& report) {
    report.buffers.clear();
    const bool has_failed_case = report.tests && !std::ranges::all_of(*report.tests, &report::TestResult::passed);
    if (!has_failed_case && !report.passed) return;
    std::string symptoms;
    for (const report::Finding& finding : report.findings) {
        const std::string symptom = symptom_of(finding.kind);
        if (finding.severity == report::Severity::Error && symptoms.find(symptom) == std::string::npos)
            symptoms += ' ' + symptom;
    }
    report.findings.clear();
    if (!has_failed_case || symptoms.empty()) return;
    // The report does not say which case met which finding, so each of them gets the list.
    for (report::TestResult& test : *report.tests)
        replace_all(test.message, "The checker found an error.", "The checker found an error." + symptoms);
}

}  // namespace clinic::workbook
