// Stream capture, and running what was captured.
#pragma once

#include <thread>

#include "clinic/device/work.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

struct GraphNode {
    Action action;
    std::vector<std::size_t> dependencies;  ///< Indices of other nodes.
};

struct Capture {
    std::vector<GraphNode> nodes;
    std::vector<Stream*> streams;  ///< The first one began the capture.
    cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    std::thread::id owner = std::this_thread::get_id();
    bool invalid = false;
};

/// Records the action when its stream is capturing. Refuses work that a capture in progress forbids.
bool capture_instead(Stream& stream, Action& action);
/// Makes the stream's next captured work follow `frontier` too.
void join_capture(Stream& stream, const std::shared_ptr<Capture>& capture, const std::vector<std::size_t>& frontier);
/// Refuses the call, and makes the capture fail too, as a GPU does.
[[noreturn]] void spoil(Capture& capture, cudaError_t error, const char* reason, const char* advice = "");
/// For a call that takes effect at once, and so would be missing from a graph. The captures' modes decide.
void forbid_during_capture();
/// For a call that asks about work which a capture of this stream has only recorded, whatever the mode.
void forbid_during_capture(const Stream& stream);
/// The same for all of a device's streams.
void forbid_during_capture_on(int device);

}  // namespace clinic::device

struct CUgraph_st {
    std::vector<clinic::device::GraphNode> nodes;
};
