#include <fmt/core.h>

#include <algorithm>

#include "html/figures.hpp"
#include "html/pieces.hpp"

namespace clinic::report {
namespace {

constexpr std::string_view kPageStyles =
#include "page.css.inc"
    ;
constexpr std::string_view kPageScript =
#include "page.js.inc"
    ;

constexpr std::size_t kFindingsDrawn = 40;
constexpr std::size_t kBuffersDrawn = 24;
constexpr std::size_t kRequestsDrawn = 8;

Markup html_paragraph(std::string_view text) {
    return text.empty() ? Markup() : markup("<p>{}</p>\n", html::prose(text));
}

Markup html_block(std::string_view text) { return text.empty() ? Markup() : markup("<pre>{}</pre>\n", text); }

Markup html_card(std::string_view classes, std::string_view label, std::string_view heading, const Markup& body) {
    return markup("<section class=\"card {}\"><h3><span class=\"badge\">{}</span> {}</h3>\n{}</section>\n", classes,
                  label, html::prose(heading), body);
}

Markup html_related(const Related& related, const Place& own, const SourceLookup& source) {
    const Markup quoted = related.place == own ? Markup() : html::quoted_line(related.place, source);
    return html_paragraph(related.message + (quoted.empty() ? "." : ":")) + quoted;
}

Markup html_section(std::string_view heading, const Markup& body) {
    return body.empty() ? body : markup("<h2>{}</h2>\n{}", heading, body);
}

struct Costliest {
    const std::string* kernel;
    const WarpPicture* request;
    std::size_t cost;
};

/// A kernel that is launched many times is drawn once for each kind of memory, at its worst.
std::vector<Costliest> costliest_requests(const Activity& activity) {
    std::vector<Costliest> chosen;
    for (const Launch& launch : activity.launches) {
        if (!launch.work) continue;
        for (const WarpPicture& request : launch.work->costliest_requests) {
            const auto known = std::find_if(chosen.begin(), chosen.end(), [&](const Costliest& entry) {
                return *entry.kernel == launch.name && entry.request->shared == request.shared;
            });
            if (known == chosen.end()) {
                if (chosen.size() < kRequestsDrawn)
                    chosen.push_back({&launch.name, &request, html::warp_cost(request)});
            } else if (known->request->offsets != request.offsets && html::warp_cost(request) > known->cost) {
                *known = {&launch.name, &request, html::warp_cost(request)};
            }
        }
    }
    return chosen;
}

Markup findings_of(const Report& report, Severity severity, const SourceLookup& source, std::string_view program) {
    Markup cards;
    std::size_t count = 0;
    for (const Finding& finding : report.findings) {
        if (finding.severity == severity && ++count <= kFindingsDrawn)
            cards += Markup::trusted(html_fragment(finding, source, program));
    }
    if (count > kFindingsDrawn) cards += html_paragraph(fmt::format("And {} more.", count - kFindingsDrawn));
    return cards;
}

std::string verdict_words(const Report& report) {
    switch (report.outcome) {
        case Outcome::CompileError: return "does not compile";
        case Outcome::Unsupported: return "was not judged";
        case Outcome::Crashed: return "crashed";
        case Outcome::Timeout: return "did not finish";
        case Outcome::Exited: break;
    }
    if (report.passed) return "passed";
    return report.exit_code != 0 && !report.tests && !has_errors(report.findings)
               ? fmt::format("ended with status {}", report.exit_code)
               : "failed";
}

}  // namespace

std::string html_fragment(const Finding& finding, const SourceLookup& source, std::string_view program) {
    Markup body = html::quoted_line(finding.place, source);
    if (!finding.who.empty()) body += html_paragraph("By " + finding.who + ".");
    if (finding.buffer) body += html::buffer_figure(*finding.buffer, source);
    body += html::timeline_figure(finding, source);
    for (const Related& related : finding.related) body += html_related(related, finding.place, source);
    body += html_paragraph(finding.cause) + html_paragraph(finding.on_gpu);
    if (!finding.consequences.empty()) {
        body += markup("<details><summary>This also explains {}</summary>",
                       html::amount(std::ssize(finding.consequences), "later fault"));
        for (const Related& consequence : finding.consequences) body += html_related(consequence, {}, source);
        body += markup("</details>\n");
    }
    body += html_paragraph(fmt::format("More: `{} explain {}`", program, slug(finding.kind)));
    const char* severity = finding.severity == Severity::Error ? "error" : "note";
    return html_card(severity, fmt::format("{}: {}", severity, slug(finding.kind)), finding.message, body).str();
}

std::string html_fragment(const Problem& problem, const SourceLookup& source) {
    return html_card("error", "error", problem.message,
                     html::quoted_line(problem.place, source) + html_block(problem.detail))
        .str();
}

std::string html_fragment(const TestResult& test) {
    return test.passed ? html_card("good", "passed", test.name, {}).str()
                       : html_card("error", "failed", test.name, html_block(test.message)).str();
}

std::string html_run_pictures(const Report& report, const SourceLookup& source) {
    Markup buffers;
    for (std::size_t index = 0; index < std::min(report.buffers.size(), kBuffersDrawn); ++index) {
        buffers += html::buffer_figure(report.buffers[index], source);
    }
    Markup requests;
    bool has_waste = false;
    for (const Costliest& entry : report.activity ? costliest_requests(*report.activity) : std::vector<Costliest>{}) {
        requests += html::warp_figure(*entry.kernel, *entry.request, source);
        has_waste |= html::is_wasteful(*entry.request);
    }
    buffers = html_section("Each buffer at the end", buffers);
    requests = html_section("Each kernel's costliest request", requests);
    // A slow program's buffers are all in order, and would push what matters off the screen.
    return (has_waste ? requests + buffers : buffers + requests).str();
}

std::string html_page(std::string_view title, std::string_view body, std::string_view extra_css) {
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>{}{}</style></head>
<body><main>
{}</main>
<script>{}</script></body></html>
)",
                       escape_html(title), kPageStyles, extra_css, body, kPageScript);
}

std::string to_html(const Report& report, const SourceLookup& source, std::string_view program) {
    const std::string title = report.file.substr(report.file.rfind('/') + 1) + ' ' + verdict_words(report);
    Markup body = markup("<h1>{}</h1>\n", title);
    if (report.backend == "gpu") body += html_paragraph("This ran on a GPU. Pictures come from `--backend cpu`.");
    Markup faults = findings_of(report, Severity::Error, source, program);
    if (report.problem) faults += Markup::trusted(html_fragment(*report.problem, source));
    Markup tests;
    for (const TestResult& test : report.tests.value_or(std::vector<TestResult>{}))
        tests += Markup::trusted(html_fragment(test));
    body += faults + html_section("Tests", tests) +
            html_section("Notes", findings_of(report, Severity::Note, source, program));
    return html_page(title, body.str() + html_run_pictures(report, source));
}

}  // namespace clinic::report
