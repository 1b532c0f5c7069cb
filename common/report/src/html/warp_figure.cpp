// One request of a warp, over the sectors of global memory or the banks of shared memory.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "html/byte_map.hpp"
#include "html/figures.hpp"
#include "html/pieces.hpp"

namespace clinic::report::html {
namespace {

constexpr int kLanes = 32;
constexpr int kSectorBytes = 32;
constexpr int kBanks = 32;
constexpr int kWordBytes = 4;
constexpr int kWidestElement = 16;

/// The lanes that touch each unit of memory, by the unit's number.
using LanesByUnit = std::map<std::int64_t, std::vector<int>>;
/// What the banks serve at one time: at most one word each.
using Pass = std::array<LanesByUnit::value_type const*, kBanks>;

bool is_drawable(const WarpPicture& request) {
    return request.element_bytes <= kWidestElement && std::has_single_bit<unsigned>(request.element_bytes);
}

LanesByUnit lanes_by_unit(const WarpPicture& request, int unit_bytes, int first_lane = 0, int lanes = kLanes) {
    LanesByUnit units;
    for (int lane = first_lane; lane < first_lane + lanes && lane < std::ssize(request.offsets); ++lane) {
        const std::int64_t offset = request.offsets[lane];
        if (offset < 0 || offset > kFarthestByte) continue;
        for (auto unit = offset / unit_bytes; unit <= (offset + request.element_bytes - 1) / unit_bytes; ++unit) {
            units[unit].push_back(lane);
        }
    }
    return units;
}

/// Wide elements are served half or a quarter of a warp at a time.
std::vector<LanesByUnit> words_by_group(const WarpPicture& request) {
    const int lanes = kBanks * kWordBytes / std::max(request.element_bytes, kWordBytes);
    std::vector<LanesByUnit> groups;
    for (int first = 0; first < kLanes; first += lanes) {
        LanesByUnit words = lanes_by_unit(request, kWordBytes, first, lanes);
        if (!words.empty()) groups.push_back(std::move(words));
    }
    return groups;
}

std::vector<Pass> passes_of(const LanesByUnit& words) {
    std::vector<Pass> passes;
    std::array<std::size_t, kBanks> depth{};
    for (const auto& word : words) {
        const std::size_t pass = depth[word.first % kBanks]++;
        if (pass == passes.size()) passes.emplace_back();
        passes[pass][word.first % kBanks] = &word;
    }
    return passes;
}

Markup lane_cell(Figure& figure, const WarpPicture& request, const std::vector<int>& lanes, std::string_view classes,
                 const std::string& memory) {
    std::string names;
    for (const int lane : lanes) names += fmt::format("{}{}", names.empty() ? "" : ", ", lane);
    const bool is_one = lanes.size() == 1;
    return figure.cell(classes,
                       fmt::format("{}: {} by lane{} {} of {}", memory, request.store ? "stored" : "loaded",
                                   is_one ? "" : "s", names, request.who) +
                           at_line(request.place),
                       request.place, markup("{}{}", lanes.front(), is_one ? "" : "+"));
}

Markup sectors_figure(const Markup& subject, const WarpPicture& request, Figure& figure) {
    const int slot_bytes = std::max(request.element_bytes, kWordBytes);
    const LanesByUnit slots = lanes_by_unit(request, slot_bytes);
    const LanesByUnit sectors = lanes_by_unit(request, kSectorBytes);
    Markup drawing;
    for (const auto& sector : sectors) {
        const std::int64_t start = sector.first * kSectorBytes;
        drawing +=
            markup(R"(<div class="sector"><small>{}</small><div>)", numbered("byte", start, start + kSectorBytes - 1));
        for (std::int64_t at = start; at < start + kSectorBytes; at += slot_bytes) {
            const auto slot = slots.find(at / slot_bytes);
            drawing += slot == slots.end() ? markup(R"(<i class="idle"></i>)")
                                           : lane_cell(figure, request, slot->second, "lane",
                                                       numbered("byte", at, at + slot_bytes - 1));
        }
        drawing += markup("</div></div>\n");
    }
    const std::int64_t used = std::ssize(lanes_by_unit(request, 1));
    return figure.finish(markup("{} global memory: {}, to use {} of the {} bytes in them", subject,
                                amount(std::ssize(sectors), "sector"), used, sectors.size() * kSectorBytes),
                         markup(R"(<div class="sectors">{}</div>)", drawing),
                         legend_entry("lane", "used by that lane", "7") + legend_entry("idle", "moved, and not used"));
}

Markup banks_figure(const Markup& subject, const WarpPicture& request, Figure& figure) {
    Markup drawing = markup(R"(<div class="line ruler"><small>bank</small>)");
    for (int bank = 0; bank < kBanks; ++bank) drawing += markup("<span>{}</span>", bank);
    drawing += markup("</div>\n");
    const std::vector<LanesByUnit> groups = words_by_group(request);
    std::int64_t count = 0;
    for (const LanesByUnit& words : groups) {
        const char* classes = "lane";
        for (const Pass& pass : passes_of(words)) {
            drawing += markup(R"(<div class="line pass"><small>pass {}</small>)", ++count);
            for (const auto* word : pass) {
                drawing += word == nullptr
                               ? markup(R"(<i class="idle"></i>)")
                               : lane_cell(figure, request, word->second, classes,
                                           fmt::format("word {}, in bank {}", word->first, word->first % kBanks));
            }
            drawing += markup("</div>\n");
            classes = "lane late";
        }
    }
    const std::int64_t conflicts = count - std::ssize(groups);
    Markup legend = legend_entry("lane", "used by that lane", "7") + legend_entry("idle", "an idle bank");
    if (conflicts > 0) legend += legend_entry("lane late", "had to wait for its bank", "7");
    return figure.finish(markup("{} shared memory: {}", subject, amount(conflicts, "bank conflict")), drawing, legend);
}

}  // namespace

std::size_t warp_cost(const WarpPicture& request) {
    if (!is_drawable(request)) return 0;
    if (!request.shared) return lanes_by_unit(request, kSectorBytes).size();
    std::size_t passes = 0;
    for (const LanesByUnit& words : words_by_group(request)) passes += passes_of(words).size();
    return passes;
}

bool is_wasteful(const WarpPicture& request) {
    if (!is_drawable(request)) return false;
    if (request.shared) return warp_cost(request) > words_by_group(request).size();
    return warp_cost(request) > 2 * ((lanes_by_unit(request, 1).size() + kSectorBytes - 1) / kSectorBytes);
}

Markup warp_figure(std::string_view kernel, const WarpPicture& request, const SourceLookup& source) {
    if (warp_cost(request) == 0) return {};
    Figure figure(source);
    const Markup subject =
        markup("<code>{}</code>, line {}, {}", kernel, request.place.line, request.store ? "stores to" : "loads from");
    return request.shared ? banks_figure(subject, request, figure) : sectors_figure(subject, request, figure);
}

}  // namespace clinic::report::html
