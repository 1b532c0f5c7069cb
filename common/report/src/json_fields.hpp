// The JSON name of every member. One list serves both reading and writing, so the two cannot disagree.
#pragma once

#include <string_view>
#include <utility>

#include "clinic/report/channel.hpp"
#include "clinic/report/report.hpp"

namespace clinic::report {

using Names = std::vector<std::string_view>;

// The names of each enumeration's values, in their order.
inline Names names(Severity) { return {"error", "note"}; }
inline Names names(Outcome) { return {"exited", "crashed", "timeout", "compile-error", "unsupported"}; }
inline Names names(ByteState) { return {"copied", "written", "unwritten", "overrun"}; }
inline Names names(StepKind) { return {"work", "order", "conflict"}; }
inline Names names(CallKind) {
    return {"allocate", "free",   "upload", "download",     "device-copy",  "host-copy",
            "memset",   "launch", "wait",   "record-event", "elapsed-time", "read-clock"};
}
inline Names names(Kind) {
    Names slugs;
    for (const Kind kind : all_kinds()) slugs.push_back(slug(kind));
    return slugs;
}

template <class Archive>
void fields(Archive& field, Place& place) {
    field("file", place.file)("line", place.line);
}

/// The format has one list of related places, in which a finding's consequences are marked.
struct RelatedEntry {
    Related related;
    bool is_consequence = false;
};

template <class Archive>
void fields(Archive& field, RelatedEntry& entry) {
    fields(field, entry.related.place);
    field("message", entry.related.message)("consequence", entry.is_consequence);
}

template <class Archive>
void related_field(Archive& field, Finding& finding) {
    std::vector<RelatedEntry> entries;
    for (Related& related : std::exchange(finding.related, {})) entries.push_back({std::move(related), false});
    for (Related& related : std::exchange(finding.consequences, {})) entries.push_back({std::move(related), true});
    field("related", entries);
    for (RelatedEntry& entry : entries) {
        (entry.is_consequence ? finding.consequences : finding.related).push_back(std::move(entry.related));
    }
}

template <class Archive>
void fields(Archive& field, Span& span) {
    field("begin", span.begin)("end", span.end)("state", span.state)("who", span.who);
    fields(field, span.place);
}

template <class Archive>
void fields(Archive& field, BufferPicture& buffer) {
    field("name", buffer.name)("bytes", buffer.bytes)("element_bytes", buffer.element_bytes);
    field("pitch", buffer.pitch)("row_bytes", buffer.row_bytes)("spans", buffer.spans);
    fields(field, buffer.place);
}

template <class Archive>
void fields(Archive& field, Step& step) {
    field("kind", step.kind)("slot", step.slot)("label", step.label);
    fields(field, step.place);
}

template <class Archive>
void fields(Archive& field, Lane& lane) {
    field("name", lane.name)("steps", lane.steps);
}

template <class Archive>
void fields(Archive& field, WarpPicture& request) {
    field("shared", request.shared)("store", request.store)("who", request.who);
    field("element_bytes", request.element_bytes)("offsets", request.offsets);
    fields(field, request.place);
}

template <class Archive>
void fields(Archive& field, Finding& finding) {
    field("kind", finding.kind)("severity", finding.severity)("message", finding.message);
    fields(field, finding.place);
    field("count", finding.count);
    related_field(field, finding);
    field("who", finding.who)("cause", finding.cause)("on_gpu", finding.on_gpu);
    field("buffer", finding.buffer)("timeline", finding.timeline);
}

template <class Archive>
void fields(Archive& field, Call& call) {
    field("kind", call.kind)("name", call.name)("bytes", call.bytes)("stream", call.stream);
    field("unawaited_kernels", call.unawaited_kernels);
    fields(field, call.place);
}

template <class Archive>
void fields(Archive& field, Counters& counters) {
    field("global_load_sectors", counters.global_load_sectors)("global_store_sectors", counters.global_store_sectors);
    field("shared_load_conflicts", counters.shared_load_conflicts);
    field("shared_store_conflicts", counters.shared_store_conflicts);
    field("atomic_contention", counters.atomic_contention)("divergent_branches", counters.divergent_branches);
    field("global_load_bytes", counters.global_load_bytes)("global_store_bytes", counters.global_store_bytes);
    field("async_copy_bytes", counters.async_copy_bytes)("overlapped_loads", counters.overlapped_loads);
    field("barrier_arrivals", counters.barrier_arrivals);
    field("global_loads", counters.global_loads)("global_stores", counters.global_stores);
    field("shared_loads", counters.shared_loads)("shared_stores", counters.shared_stores);
    field("global_atomics", counters.global_atomics)("shared_atomics", counters.shared_atomics);
}

template <class Archive>
void fields(Archive& field, LineCounters& line) {
    fields(field, line.place);
    fields(field, line.counters);
}

template <class Archive>
void fields(Archive& field, Launch& launch) {
    field("name", launch.name);
    fields(field, launch.place);
    field("grid", launch.grid)("block", launch.block);
    field("dynamic_shared_bytes", launch.dynamic_shared_bytes)("stream", launch.stream)("device", launch.device);
    if (KernelWork* work = field.flattened("working_threads", launch.work)) {
        fields(field, work->counters);
        field("working_threads", work->working_threads)("storing_threads", work->storing_threads);
        field("barriers", work->barriers)("warp_operations", work->warp_operations);
        field("texture_fetches", work->texture_fetches)("printf_calls", work->printf_calls)("lines", work->lines);
        field("float_operations", work->float_operations);
        field("resident_blocks", work->resident_blocks)("occupancy", work->occupancy);
        field("costliest_requests", work->costliest_requests);
    }
}

template <class Archive>
void fields(Archive& field, std::optional<Activity>& slot) {
    if (Activity* activity = field.flattened("kernels", slot)) {
        field("kernels", activity->launches)("calls", activity->calls);
    }
}

template <class Archive>
void fields(Archive& field, Problem& problem) {
    fields(field, problem.place);
    field("message", problem.message)("detail", problem.detail);
}

template <class Archive>
void fields(Archive& field, TestResult& test) {
    field("name", test.name)("passed", test.passed)("message", test.message);
    field("weight", test.weight)("hidden", test.hidden);
}

/// Gives the two times of a report the nested object that the format asks for.
struct Seconds {
    double& build;
    double& run;
};

template <class Archive>
void fields(Archive& field, Seconds& seconds) {
    field("build", seconds.build)("run", seconds.run);
}

template <class Archive>
void fields(Archive& field, Report& report) {
    int schema = 1;
    Seconds seconds{report.build_seconds, report.run_seconds};
    field("schema", schema)("backend", report.backend)("file", report.file)("outcome", report.outcome);
    field("exit_code", report.exit_code)("passed", report.passed)("problem", report.problem);
    field("findings", report.findings)("tests", report.tests);
    fields(field, report.activity);
    field("buffers", report.buffers)("seconds", seconds);
}

template <class Archive>
void fields(Archive& field, TraceTarget& target) {
    field("launch", target.launch)("block", target.block);
}

template <class Archive>
void fields(Archive& field, TracedArray& array) {
    field("name", array.name)("shared", array.shared)("bytes", array.bytes);
    field("element_bytes", array.element_bytes)("row_elements", array.row_elements);
}

template <class Archive>
void fields(Archive& field, Trace& trace) {
    std::string accesses = pack_accesses(trace.accesses);
    field("target", trace.target)("launches", trace.launches)("arrays", trace.arrays)("places", trace.places);
    field("barriers", trace.barriers)("accesses", accesses)("is_cut", trace.is_cut);
    if (trace.accesses.empty()) trace.accesses = unpack_accesses(accesses);
}

template <class Archive>
void fields(Archive& field, Settings& settings) {
    field("trace", settings.trace);
    field("channel", settings.channel)("checks", settings.checks)("leak_check", settings.leak_check);
    field("counters", settings.counters)("pictures", settings.pictures)("progress", settings.progress);
    field("debugging", settings.debugging)("devices", settings.devices)("other_order", settings.other_order)(
        "skip_kernels", settings.skip_kernels)("device_bytes", settings.device_bytes);
    field("ignored", settings.ignored)("as_notes", settings.as_notes);
}

template <class Archive>
void fields(Archive& field, Observation& observation) {
    field("complete", observation.complete)("outcome", observation.outcome)("problem", observation.problem);
    field("exit_call", observation.exit_call)("findings", observation.findings)("buffers", observation.buffers);
    fields(field, observation.activity);
    field("trace", observation.trace);
}

}  // namespace clinic::report
