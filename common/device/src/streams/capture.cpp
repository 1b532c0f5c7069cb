#include "streams/capture.hpp"

#include <algorithm>
#include <utility>

#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

std::vector<std::shared_ptr<Capture>> open_captures;

[[noreturn]] void spoil(Capture& capture, cudaError_t error, const char* reason) {
    capture.invalid = true;
    refuse(error, reason);
}

void require_unspoiled(const Capture& capture) {
    if (!capture.invalid) return;
    refuse({.error = cudaErrorStreamCaptureInvalidated,
            .reason = "an earlier error spoiled the capture",
            .objection = Objection::EarlierFailure});
}

bool all_branches_rejoin(const Capture& capture) {
    std::vector<bool> reached(capture.nodes.size());
    for (const std::size_t node : capture.streams.front()->capture_frontier) reached[node] = true;
    for (std::size_t node = reached.size(); node-- > 0;) {
        if (!reached[node]) return false;
        for (const std::size_t earlier : capture.nodes[node].dependencies) reached[earlier] = true;
    }
    return true;
}

Stream& branch_stream(std::size_t branch) {
    static std::vector<Stream*> streams;
    while (streams.size() <= branch) {
        Stream& stream = new_stream();
        stream.non_blocking = stream.in_graph = true;
        streams.push_back(&stream);
    }
    return *streams[branch];
}

}  // namespace

bool capture_instead(Stream& stream, Action& action) {
    if (&stream == &legacy_stream()) {
        for (const auto& capture : open_captures) {
            if (capture->streams.front()->non_blocking) continue;
            spoil(*capture, cudaErrorStreamCaptureImplicit, "it uses the default stream while a stream is captured");
        }
    }
    if (!stream.capture) return false;
    require_unspoiled(*stream.capture);
    stream.capture->nodes.push_back({std::move(action), stream.capture_frontier});
    stream.capture_frontier = {stream.capture->nodes.size() - 1};
    return true;
}

void join_capture(Stream& stream, const std::shared_ptr<Capture>& capture, const std::vector<std::size_t>& frontier) {
    if (&stream == &legacy_stream()) {
        spoil(*capture, cudaErrorStreamCaptureImplicit, "the default stream cannot join a capture");
    }
    if (stream.capture && stream.capture != capture) {
        spoil(*capture, cudaErrorStreamCaptureMerge, "it would merge two captures");
    }
    if (!stream.capture) capture->streams.push_back(&stream);
    stream.capture = capture;
    for (const std::size_t node : frontier) {
        std::erase(stream.capture_frontier, node);
        stream.capture_frontier.push_back(node);
    }
}

void forbid_during_capture() {
    for (const auto& capture : open_captures) {
        if (capture->mode != cudaStreamCaptureModeRelaxed) forbid_during_capture(*capture->streams.front());
    }
}

void forbid_during_capture(const Stream& stream) {
    if (!stream.capture) return;
    spoil(*stream.capture, cudaErrorStreamCaptureUnsupported, "it cannot be called while a stream is captured");
}

void launch_graph(const std::vector<GraphNode>& nodes, Stream& stream) {
    if (stream.capture) __clinic_unsupported("cudaGraphLaunch during stream capture");
    const Clock start = ready_time(stream);
    std::vector<Clock> done(nodes.size());
    std::vector<std::size_t> last_of_branch;
    Clock end;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::vector<std::size_t>& dependencies = nodes[index].dependencies;
        Clock after = start;
        for (const std::size_t earlier : dependencies) after.join(done[earlier]);
        auto branch =
            std::find_first_of(last_of_branch.begin(), last_of_branch.end(), dependencies.begin(), dependencies.end());
        if (branch == last_of_branch.end()) branch = last_of_branch.insert(branch, index);
        *branch = index;
        done[index] = enqueue(branch_stream(branch - last_of_branch.begin()), nodes[index].action, after);
        end.join(done[index]);
    }
    enqueue(stream, make_action(ActionKind::Marker), end);
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return api("cudaStreamBeginCapture", [&] {
        Stream& origin = stream_of(stream);
        require(&origin != &legacy_stream(), "the default stream cannot be captured",
                cudaErrorStreamCaptureUnsupported);
        require(!origin.capture, "the stream is being captured already", cudaErrorIllegalState);
        origin.capture = open_captures.emplace_back(std::make_shared<Capture>(Capture{{}, {&origin}, mode}));
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    return api("cudaStreamEndCapture", [&] {
        Stream& origin = stream_of(stream);
        const std::shared_ptr<Capture> capture = origin.capture;
        require(capture != nullptr, "the stream is not being captured", cudaErrorIllegalState);
        require(capture->streams.front() == &origin, "another stream began this capture",
                cudaErrorStreamCaptureUnmatched);
        const bool rejoins = all_branches_rejoin(*capture);
        for (Stream* member : std::exchange(capture->streams, {})) {
            member->capture = nullptr;
            member->capture_frontier.clear();
        }
        std::erase(open_captures, capture);
        output(graph) = nullptr;
        require_unspoiled(*capture);
        require(rejoins, "a stream that joined the capture was never waited for", cudaErrorStreamCaptureUnjoined);
        *graph = new CUgraph_st{std::move(capture->nodes)};
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return api("cudaStreamIsCapturing", [&] {
        const Capture* capture = stream_of(stream).capture.get();
        output(status) = capture == nullptr ? cudaStreamCaptureStatusNone
                         : capture->invalid ? cudaStreamCaptureStatusInvalidated
                                            : cudaStreamCaptureStatusActive;
    });
}
