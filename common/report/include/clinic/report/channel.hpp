// How a checked program and the process that started it talk: settings go in by the environment, and what was
// observed comes out on a descriptor, one JSON object a line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/report.hpp"
#include "clinic/report/trace.hpp"

namespace clinic::report {

inline constexpr const char* kSettingsVariable = "CLINIC_SETTINGS";

struct Settings {
    int channel = -1;  ///< With no descriptor, the program prints its own findings and exits with 1 on an error.
    bool checks = true;
    bool leak_check = false;
    bool counters = false;      ///< Also records the activity.
    bool pictures = false;      ///< Draws every buffer, not only those in findings.
    bool progress = false;      ///< Shows the progress of a long run on standard error.
    bool debugging = false;     ///< Raises SIGTRAP at the first error, in the faulty thread.
    bool other_order = false;   ///< Blocks run last to first, and threads take turns after each atomic.
    bool skip_kernels = false;  ///< Launches succeed and do nothing, which shows whether an answer needs them.
    std::uint64_t device_bytes = std::uint64_t{4} << 30;
    int devices = 1;  ///< How many GPUs are simulated.
    std::vector<Kind> ignored;
    std::vector<Kind> as_notes;
    std::optional<TraceTarget> trace;  ///< Records what this block does.
};

std::string encode_settings(const Settings& settings);
/// Members that are missing keep their defaults. Gives nothing when the text is not a JSON object of settings.
std::optional<Settings> decode_settings(std::string_view text);

/// What the checker saw in one process. On SIGTERM, SIGINT or SIGXCPU it reports a time-out, with the place.
struct Observation {
    bool complete = false;  ///< False when the process died before the checker could sum up.
    Outcome outcome = Outcome::Exited;
    std::optional<Problem> problem;
    std::optional<Place> exit_call;  ///< Where the program called `exit`, if it did.
    std::vector<Finding> findings;
    std::optional<Activity> activity;
    std::vector<BufferPicture> buffers;
    std::optional<Trace> trace;
};

/// Each finding is sent at once, so that it survives a kill. The summary then replaces them all.
std::string encode_finding_line(const Finding& finding);
std::string encode_summary_line(const Observation& observation);
/// The text is untrusted: lines that make no sense are skipped.
Observation decode_channel(std::string_view text);

}  // namespace clinic::report
