#include "streams/capture.hpp"

#include <algorithm>
#include <utility>

#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

std::vector<std::shared_ptr<Capture>> open_captures;

thread_local cudaStreamCaptureMode mode_of_thread = cudaStreamCaptureModeGlobal;

constexpr const char* kNotWhileCapturing = "it cannot be called while a stream is captured";

bool is_own(const Capture& capture) { return capture.owner == std::this_thread::get_id(); }

/// The capture that the legacy default stream would have to wait for, if this is that stream.
Capture* capture_behind(const Stream& stream) {
    for (const auto& capture : open_captures) {
        const Stream& origin = *capture->streams.front();
        if (stream.kind == StreamKind::Legacy && origin.device == stream.device && !origin.non_blocking)
            return capture.get();
    }
    return nullptr;
}

void forbid_behind_capture(const Stream& stream) {
    if (Capture* capture = capture_behind(stream))
        spoil(*capture, cudaErrorStreamCaptureImplicit, "it uses the default stream while a stream is captured");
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

}  // namespace

void spoil(Capture& capture, cudaError_t error, const char* reason, const char* advice) {
    capture.invalid = true;
    refuse(error, reason, advice);
}

bool capture_instead(Stream& stream, Action& action) {
    forbid_behind_capture(stream);
    if (!stream.capture) return false;
    require_unspoiled(*stream.capture);
    stream.capture->nodes.push_back({std::move(action), stream.capture_frontier});
    stream.capture_frontier = {stream.capture->nodes.size() - 1};
    return true;
}

void join_capture(Stream& stream, const std::shared_ptr<Capture>& capture, const std::vector<std::size_t>& frontier) {
    if (stream.kind == StreamKind::Legacy) {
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
    if (mode_of_thread == cudaStreamCaptureModeRelaxed) return;
    for (const auto& capture : open_captures) {
        const bool is_global = capture->mode == cudaStreamCaptureModeGlobal && mode_of_thread == capture->mode;
        if (is_global || (is_own(*capture) && capture->mode != cudaStreamCaptureModeRelaxed))
            spoil(*capture, cudaErrorStreamCaptureUnsupported, kNotWhileCapturing);
    }
}

void forbid_during_capture(const Stream& stream) {
    if (stream.capture) spoil(*stream.capture, cudaErrorStreamCaptureUnsupported, kNotWhileCapturing);
    forbid_behind_capture(stream);
}

void forbid_during_capture_on(int device) {
    for (const auto& capture : open_captures) {
        if (capture->streams.front()->device == device) forbid_during_capture(*capture->streams.front());
    }
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return api("cudaStreamBeginCapture", [&] {
        Stream& origin = stream_of(stream);
        require(origin.kind != StreamKind::Legacy, "the default stream cannot be captured",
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
        require(is_own(*capture) || capture->mode == cudaStreamCaptureModeRelaxed,
                "another host thread began this capture", cudaErrorStreamCaptureWrongThread);
        require_unspoiled(*capture);
        require(rejoins, "a stream that joined the capture was never waited for", cudaErrorStreamCaptureUnjoined);
        *graph = new CUgraph_st{std::move(capture->nodes)};
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return api("cudaStreamIsCapturing", [&] {
        require(capture_behind(stream_of(stream)) == nullptr,
                "it asks about the default stream while a stream is captured", cudaErrorStreamCaptureImplicit);
        const Capture* capture = stream_of(stream).capture.get();
        output(status) = capture == nullptr ? cudaStreamCaptureStatusNone
                         : capture->invalid ? cudaStreamCaptureStatusInvalidated
                                            : cudaStreamCaptureStatusActive;
    });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
    return api("cudaThreadExchangeStreamCaptureMode", [&] { std::swap(output(mode), mode_of_thread); });
}
