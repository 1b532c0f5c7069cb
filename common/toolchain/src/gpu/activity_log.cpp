#include "gpu/activity_log.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>

#include "clinic/support/words.hpp"

namespace clinic::toolchain {
namespace {

using report::CallKind;

constexpr std::array<std::pair<const char*, CallKind>, 14> kLoggedKinds{{
    {"allocate", CallKind::Allocate},
    {"free", CallKind::Free},
    {"upload", CallKind::Upload},
    {"download", CallKind::Download},
    {"device-copy", CallKind::DeviceCopy},
    {"host-copy", CallKind::HostCopy},
    {"memset", CallKind::Memset},
    {"launch", CallKind::Launch},
    {"wait-device", CallKind::Wait},
    {"wait-stream", CallKind::Wait},
    {"wait-event", CallKind::Wait},
    {"record", CallKind::RecordEvent},
    {"elapsed", CallKind::ElapsedTime},
    {"clock", CallKind::ReadClock},
}};

/// Which launches no wait has covered yet. Streams and events each hold the launches that come before them.
class Unawaited {
public:
    std::uint64_t count() const { return pending_.size(); }

    void set_blocking(std::uint64_t stream, bool blocking) { streams_[stream].blocking = blocking; }
    void launch(std::uint64_t stream) {
        before(stream).insert(launches_);
        pending_.insert(launches_++);
    }
    void record(std::uint64_t event, std::uint64_t stream) { events_[event] = before(stream); }
    void join(std::uint64_t stream, std::uint64_t event) {
        before(stream).insert(events_[event].begin(), events_[event].end());
    }
    void wait_for_device() { pending_.clear(); }
    void wait_for_stream(std::uint64_t stream) { finish(before(stream)); }
    void wait_for_event(std::uint64_t event) { finish(events_[event]); }

private:
    using Launches = std::set<std::uint64_t>;
    struct Stream {
        Launches launches;
        bool blocking = true;
    };

    /// The default stream and the blocking streams wait for each other.
    Launches& before(std::uint64_t id) {
        Stream& stream = streams_[id];
        for (const auto& [other_id, other] : streams_) {
            if (other_id != id && (id == 0 || other_id == 0) && stream.blocking && other.blocking) {
                stream.launches.insert(other.launches.begin(), other.launches.end());
            }
        }
        return stream.launches;
    }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the argument is one of the sets that this erases from.
    void finish(Launches finished) {
        for (const std::uint64_t launch : finished) {
            pending_.erase(launch);
            for (auto& entry : streams_) entry.second.launches.erase(launch);
        }
    }

    std::map<std::uint64_t, Stream> streams_;
    std::map<std::uint64_t, Launches> events_;
    Launches pending_;
    std::uint64_t launches_ = 0;
};

struct LogLine {
    explicit LogLine(const support::Words& words) : what(words[0]), function(words[1]) {
        const auto number = [&words](std::size_t at) { return std::strtoull(words[at].c_str(), nullptr, 10); };
        caller = number(2);
        stream = number(3);
        bytes = number(4);
        handle = number(5);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            grid[axis] = static_cast<std::uint32_t>(number(6 + axis));
            block[axis] = static_cast<std::uint32_t>(number(9 + axis));
        }
    }

    static constexpr std::size_t kWords = 12;
    std::string what;
    std::string function;
    std::uint64_t caller = 0;
    std::uint64_t stream = 0;
    std::uint64_t bytes = 0;
    std::uint64_t handle = 0;
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
};

void follow_order(const LogLine& line, Unawaited& unawaited) {
    const bool blocks_host = !support::contains(line.function, "Async");
    if (line.what == "stream") unawaited.set_blocking(line.stream, line.bytes == 0);
    if (line.what == "launch") unawaited.launch(line.stream);
    if (line.what == "record") unawaited.record(line.handle, line.stream);
    if (line.what == "join") unawaited.join(line.stream, line.handle);
    if (line.what == "wait-event") unawaited.wait_for_event(line.handle);
    if (line.what == "wait-device" || (line.what == "free" && blocks_host)) unawaited.wait_for_device();
    if (line.what == "wait-stream" || (support::is_listed(line.what, "upload download") && blocks_host))
        unawaited.wait_for_stream(line.stream);
}

}  // namespace

report::Activity read_call_log(std::string_view log, const AddressBook& addresses) {
    report::Activity activity;
    Unawaited unawaited;
    std::map<std::uint64_t, std::uint64_t> stream_numbers{{0, 0}};
    report::Place launch_place;
    for (const std::string& text : support::split(log, '\n')) {
        const support::Words words = support::split(text, ' ');
        if (words.size() != LogLine::kWords) continue;
        const LogLine line(words);
        follow_order(line, unawaited);
        // A return address lies just after the call.
        const report::Place place = addresses.place(line.caller - 1);
        if (line.what == "configure") launch_place = place;
        const auto kind = std::find_if(kLoggedKinds.begin(), kLoggedKinds.end(),
                                       [&line](const auto& known) { return line.what == known.first; });
        // CUDA's own runtime reads clocks too.
        if (kind == kLoggedKinds.end() || (line.what == "clock" && place.line == 0)) continue;

        const std::uint64_t stream = stream_numbers.emplace(line.stream, stream_numbers.size()).first->second;
        report::Call call{kind->second, line.function, place, line.bytes, stream, unawaited.count()};
        if (call.kind == CallKind::Launch) {
            call.name = addresses.function_name(line.handle);
            call.bytes = 0;
            if (place.line == 0) call.place = launch_place;
            activity.launches.push_back({call.name, call.place, line.grid, line.block, line.bytes, stream});
        }
        activity.calls.push_back(std::move(call));
    }
    return activity;
}

}  // namespace clinic::toolchain
