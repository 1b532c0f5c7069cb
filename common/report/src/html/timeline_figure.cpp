// Threads, or the host and its streams, as lanes in which time runs to the right.
#include <algorithm>
#include <set>
#include <vector>

#include "html/figures.hpp"
#include "html/pieces.hpp"

namespace clinic::report::html {
namespace {

constexpr std::ptrdiff_t kMostLanes = 12;
constexpr std::size_t kMostSlots = 12;

const char* timeline_caption(Kind kind) {
    switch (kind) {
        case Kind::Race: return "Two threads. Nothing between the marked steps says which comes first";
        case Kind::MissingSync: return "The host and its streams. No wait lies between the marked steps";
        case Kind::BarrierDivergence: return "Each group waits for the whole block, but at a barrier of its own";
        default: return "Each group waits for something that can never happen";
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

Markup step_cell(Figure& figure, const Lane& lane, const Step& step) {
    Markup content = prose(step.label);
    if (step.place.line > 0) content += markup("<small>line {}</small>", step.place.line);
    return figure.cell(step_classes(step.kind), lane.name + ": " + step.label + at_line(step.place), step.place,
                       content);
}

}  // namespace

Markup timeline_figure(const Finding& finding, const SourceLookup& source) {
    std::vector<Lane> lanes(finding.timeline.begin(),
                            finding.timeline.begin() + std::min(std::ssize(finding.timeline), kMostLanes));
    const bool is_stuck = finding.kind == Kind::Hang || finding.kind == Kind::BarrierDivergence;
    std::set<int> slots;
    for (Lane& lane : lanes) {
        for (Step& step : lane.steps) {
            // Waits that were drawn level would look like one barrier.
            if (is_stuck) step.slot = step.place.line;
            if (slots.size() < kMostSlots) slots.insert(step.slot);
        }
    }
    if (slots.empty()) return {};

    Figure figure(source);
    Markup rows;
    for (const Lane& lane : lanes) {
        rows += markup(R"(<tr><th scope="row">{}</th>)", prose(lane.name));
        for (const int slot : slots) {
            const auto step = std::find_if(lane.steps.begin(), lane.steps.end(),
                                           [&](const Step& candidate) { return candidate.slot == slot; });
            rows += step == lane.steps.end() ? markup("<td></td>")
                                             : markup(R"(<td class="busy">{}</td>)", step_cell(figure, lane, *step));
        }
        rows += markup("</tr>\n");
    }
    Markup legend = is_stuck
                        ? markup("<span>The source runs to the right. A line ends where its threads are stuck.</span>")
                        : markup("<span>Time runs to the right.</span>");
    if (lanes.size() < finding.timeline.size()) {
        legend += markup("<span>{} left out.</span>", amount(finding.timeline.size() - lanes.size(), "more lane"));
    }
    return figure.finish(markup("{}", timeline_caption(finding.kind)),
                         markup(R"(<table class="lanes{}">{}</table>)", is_stuck ? " stuck" : "", rows), legend);
}

}  // namespace clinic::report::html
