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

/// The environment variable that holds the settings.
inline constexpr const char* kSettingsVariable = "CLINIC_SETTINGS";

/// How the checker in a program's process is to behave.
struct Settings {
    int channel = -1;         ///< With no descriptor, the program prints its own findings and exits with 1 on an error.
    bool checks = true;       ///< False runs the program and checks nothing.
    bool leak_check = false;  ///< Memory that is never freed is a finding.
    bool counters = false;    ///< Also records the activity.
    bool pictures = false;    ///< Draws every buffer, not only those in findings.
    bool progress = false;    ///< Shows the progress of a long run on standard error.
    bool debugging = false;   ///< Raises SIGTRAP at the first error, in the faulty thread.
    bool other_order = false;   ///< Blocks run last to first, and threads take turns after each atomic.
    bool skip_kernels = false;  ///< Launches succeed and do nothing, which shows whether an answer needs them.
    std::uint64_t device_bytes = std::uint64_t{4} << 30;  ///< The size of the device's memory.
    int devices = 1;                                      ///< How many GPUs are simulated.
    std::vector<Kind> ignored;                            ///< Kinds that are not reported.
    std::vector<Kind> as_notes;                           ///< Kinds that are only notes.
    std::optional<TraceTarget> trace;                     ///< Records what this block does.
};

/// As the value of that variable.
std::string encode_settings(const Settings& settings);
/// Members that are missing keep their defaults. Gives nothing when the text is not a JSON object of settings.
std::optional<Settings> decode_settings(std::string_view text);

/// What the checker saw in one process. On SIGTERM, SIGINT or SIGXCPU it reports a time-out, with the place.
struct Observation {
    bool complete = false;               ///< False when the process died before the checker could sum up.
    Outcome outcome = Outcome::Exited;   ///< How the program ended.
    std::optional<Problem> problem;      ///< Why it did not reach its end.
    std::optional<Place> exit_call;      ///< Where the program called `exit`, if it did.
    std::vector<Finding> findings;       ///< In the order in which they were found.
    std::optional<Activity> activity;    ///< Only with `counters`.
    std::vector<BufferPicture> buffers;  ///< Only with `pictures`.
    std::optional<Trace> trace;          ///< Only with `trace`.
};

/// Each finding is sent at once, so that it survives a kill. The summary then replaces them all.
std::string encode_finding_line(const Finding& finding);
/// As the last line that the checker sends.
std::string encode_summary_line(const Observation& observation);
/// The text is untrusted: lines that make no sense are skipped.
Observation decode_channel(std::string_view text);

}  // namespace clinic::report
