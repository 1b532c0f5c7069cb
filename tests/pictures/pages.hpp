#pragma once

#include "clinic/harness/harness.hpp"
#include "clinic/report/html.hpp"

namespace clinic::harness {

/// The page that `clinic run --html` writes for a program.
inline std::string page_of_program(std::string_view source) {
    const support::TemporaryFolder folder;
    const std::filesystem::path page = folder.path() / "page.html";
    const Ran ran = run_source(source, {"--html", page});
    INFO(ran.errors);
    REQUIRE(ran.report.outcome == report::Outcome::Exited);
    return support::read_file(page).value_or("");
}

/// Ten floats, of which ten bytes were copied.
inline report::BufferPicture short_copy() {
    return {"dev_a", {"a.cu", 2}, 40, 4, 0, 0, {{0, 10, report::ByteState::Copied, {"a.cu", 3}, "cudaMemcpy"}}};
}

/// A report with this text wherever a user's text can be.
inline report::Report report_full_of(const std::string& text) {
    const report::Place place{text, 1};
    const report::BufferPicture buffer{text, place, 8, 4, 0, 0, {{0, 12, report::ByteState::Overrun, place, text}}};
    report::Finding finding{.place = place, .message = text, .who = text, .related = {{place, text}}, .buffer = buffer};
    finding.timeline = {{text, {{report::StepKind::Conflict, 0, text, place}}}};
    finding.cause = finding.on_gpu = text;
    finding.consequences = finding.related;
    report::Launch launch{.name = text, .work = report::KernelWork{}};
    launch.work->costliest_requests = {{false, false, place, text, 4, {0}}, {true, true, place, text, 4, {0}}};
    return {.file = text,
            .problem = report::Problem{place, text, text},
            .findings = {finding},
            .tests = {{{text, false, text}}},
            .activity = report::Activity{{}, {launch}},
            .buffers = {buffer}};
}

}  // namespace clinic::harness
