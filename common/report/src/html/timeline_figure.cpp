// Threads, or the host and its streams, as lanes in which time runs to the right.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "html/figures.hpp"
#include "html/markup.hpp"

namespace clinic::report::html {
namespace {

constexpr std::size_t kMostLanes = 12;
constexpr std::size_t kMostSlots = 12;

const char* timeline_caption(Kind kind) {
    switch (kind) {
        case Kind::Race: return "Two threads. Nothing between the marked steps says which comes first";
        case Kind::MissingSync: return "The host and its streams. No wait lies between the marked steps";
        default: return "Where the threads wait";
    }
}

const char* step_classes(StepKind kind) {
    switch (kind) {
        case StepKind::Work: return "step";
        case StepKind::Order: return "step order";
        case StepKind::Conflict: return "step conflict";
    }
    return "step";
}

std::string step_cell(Figure& figure, const Lane& lane, const Step& step) {
    std::string content = prose(step.label);
    if (step.place.line > 0) content += fmt::format("<small>line {}</small>", step.place.line);
    return figure.cell(step_classes(step.kind), lane.name + ": " + step.label + at_line(step.place), step.place,
                       content);
}

}  // namespace

std::string timeline_figure(const Finding& finding, const SourceLookup& source) {
    const std::span lanes(finding.timeline.data(), std::min(finding.timeline.size(), kMostLanes));
    std::set<int> slots;
    for (const Lane& lane : lanes) {
        for (const Step& step : lane.steps) {
            if (slots.size() < kMostSlots) slots.insert(step.slot);
        }
    }
    if (slots.empty()) return {};

    Figure figure(source);
    std::string rows;
    for (const Lane& lane : lanes) {
        rows += fmt::format(R"(<tr><th scope="row">{}</th>)", prose(lane.name));
        for (const int slot : slots) {
            const auto step = std::find_if(lane.steps.begin(), lane.steps.end(),
                                           [&](const Step& candidate) { return candidate.slot == slot; });
            rows += fmt::format("<td>{}</td>", step == lane.steps.end() ? "" : step_cell(figure, lane, *step));
        }
        rows += "</tr>\n";
    }
    std::string legend = "<span>Time runs to the right.</span>";
    if (lanes.size() < finding.timeline.size()) {
        legend += fmt::format("<span>{} left out.</span>", amount(finding.timeline.size() - lanes.size(), "more lane"));
    }
    return figure.finish(timeline_caption(finding.kind), R"(<table class="lanes">)" + rows + "</table>", legend);
}

}  // namespace clinic::report::html
