#include "streams/sync_finding.hpp"

#include <fmt/core.h>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "findings.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using device::ActionKind;
using device::StreamKind;
using report::StepKind;

std::string stream_name(const device::Stream& stream) {
    const std::string of_device = device::options.devices > 1 ? fmt::format(" of device {}", stream.device) : "";
    if (stream.kind == StreamKind::Legacy) return "the default stream" + of_device;
    if (stream.kind == StreamKind::PerThread) return "a host thread's own default stream";
    if (stream.kind == StreamKind::GraphBranch) return "a branch of a graph";
    const auto handle = pointer_stored_at(stream.made_at, stream.result_variable);
    return handle ? fmt::format("stream `{}`", handle->name) : fmt::format("stream {}", stream.number);
}

std::string party_name(const Party& party) {
    if (!party.work) return "the host";
    const device::Action& action = party.work->action;
    if (action.kind == ActionKind::HostFunction) return "a host function";
    return action.kind == ActionKind::Kernel ? fmt::format("the kernel `{}`", action.name) : action.name;
}

const char* party_verb(const Party& party) {
    if (party.work && party.work->action.kind == ActionKind::Allocate) return "allocates";
    return party.work && party.work->action.kind == ActionKind::Free ? "frees" : verb(party.kind);
}

Place party_place(const Party& party) {
    return party.site != 0 || !party.work ? site_place(party.site) : place_of(party.work->action.origin);
}

std::uint64_t identity_of(const Party& party) {
    return party.site != 0 || !party.work ? party.site : user_pc(party.work->action.origin);
}

std::string sync_advice(const Party& first, const Party& second) {
    if (!second.work && device::running_work() == nullptr) {
        return "Another host thread waited for it, and that covers this thread only through a join, a lock or an "
               "atomic.";
    }
    if (!second.work) {
        const ActionKind kind = first.work->action.kind;
        return fmt::format(
            "{} returns before the work is done. The host must wait first, with cudaStreamSynchronize, "
            "cudaEventSynchronize or cudaDeviceSynchronize.",
            kind == ActionKind::Transfer  ? "An asynchronous copy of pinned memory"
            : kind == ActionKind::Library ? "A library's call"
                                          : "A launch");
    }
    const device::Stream& a = *first.work->stream;
    const device::Stream& b = *second.work->stream;
    const auto is_either = [&](StreamKind kind) { return a.kind == kind || b.kind == kind; };
    for (const Party* party : {&first, &second}) {
        const device::Action& action = party->work->action;
        if (action.kind != ActionKind::Library || party->work->stream->kind != StreamKind::Legacy) continue;
        return fmt::format(
            "{} runs in the default stream until {} gives it another. Give it the stream of the other work.",
            action.name, action.name.starts_with("curand") ? "curandSetStream" : "cublasSetStream");
    }
    if (a.device != b.device) {
        return "Each device has its own streams, and none waits for another device's. Record an event after the first, "
               "and call cudaStreamWaitEvent before the second.";
    }
    if (a.kind == StreamKind::GraphBranch && b.kind == StreamKind::GraphBranch) {
        return "Nodes with no path between them run in any order, and so do different graphs in different streams. Add "
               "a dependency, in a capture with an event, or launch both graphs in one stream.";
    }
    if (is_either(StreamKind::PerThread) && !is_either(StreamKind::Legacy)) {
        return "With --default-stream per-thread, the default stream is like any other: it waits for no other stream, "
               "not even in a plain cudaMemcpy.";
    }
    if (is_either(StreamKind::Legacy) && !is_either(StreamKind::GraphBranch)) {
        return "A stream made with cudaStreamNonBlocking and the default stream do not wait for each other, not even "
               "in a plain cudaMemcpy.";
    }
    return "Work in different streams runs in any order. Record an event after the first, and call cudaStreamWaitEvent "
           "before the second. A wait covers only the event's latest record.";
}

std::vector<report::Lane> sync_timeline(const Party& first, const Party& second, const std::string& element) {
    std::vector<report::Lane> lanes = {{"host"}};
    int slot = 0;
    for (const Party* party : {&first, &second}) {
        const report::Step conflict{StepKind::Conflict, 2,
                                    fmt::format("{} {} {}", party_name(*party), party_verb(*party), element),
                                    party_place(*party)};
        if (party->work) {
            lanes.front().steps.push_back(
                {StepKind::Work, slot++, "queues " + party_name(*party), place_of(party->work->action.origin)});
            lanes.push_back({stream_name(*party->work->stream), {conflict}});
        } else {
            lanes.front().steps.push_back(conflict);
        }
    }
    return lanes;
}

}  // namespace

void report_missing_sync(Findings& findings, const Allocation& allocation, Address address, const Party& one,
                         const Party& other, const SyncWording& wording) {
    // The one that the program asked for later is the one that should have waited.
    const bool one_is_first = one.work && (!other.work || one.work->serial < other.work->serial);
    const Party& first = one_is_first ? one : other;
    const Party& second = one_is_first ? other : one;
    const FaultKey key{Kind::MissingSync, identity_of(second), identity_of(first)};
    if (findings.count_repeat(key) != nullptr) return;

    const std::string element = element_name(allocation, buffer_of(allocation), address);
    Finding finding{.severity = wording.severity,
                    .place = party_place(second),
                    .message = fmt::format("{} {} {} without waiting for {}, which {} it", party_name(second),
                                           party_verb(second), element, party_name(first), party_verb(first)),
                    .timeline = sync_timeline(first, second, element),
                    .cause = wording.cause != nullptr ? wording.cause : sync_advice(first, second),
                    .on_gpu = wording.on_gpu};
    for (const Party* party : {&first, &second}) {
        if (!party->work) continue;
        finding.related.push_back(
            {place_of(party->work->action.origin),
             fmt::format("{} is queued in {}", capitalised(party_name(*party)), stream_name(*party->work->stream))});
        if (party == &first && first.site != 0)
            finding.related.push_back({site_place(first.site), fmt::format("It {} the memory here", verb(first.kind))});
    }
    findings.add_for_host(key, std::move(finding), {{allocation.serial}, first.work->serial});
}

}  // namespace clinic::checks
