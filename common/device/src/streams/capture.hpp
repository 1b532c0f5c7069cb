// Stream capture, and running what was captured.
#pragma once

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
    bool invalid = false;
};

/// Records the action when its stream is capturing. Refuses work that a capture in progress forbids.
bool capture_instead(Stream& stream, Action& action);
/// Makes the stream's next captured work follow `frontier` too.
void join_capture(Stream& stream, const std::shared_ptr<Capture>& capture, const std::vector<std::size_t>& frontier);
/// Refuses a call that cannot be recorded, and spoils the capture, as a GPU does.
void forbid_during_capture();
void forbid_during_capture(const Stream& stream);

/// Queues the nodes, whose dependencies must come before them. Branches stay concurrent, so their races are found.
void launch_graph(const std::vector<GraphNode>& nodes, Stream& stream);

}  // namespace clinic::device

struct CUgraph_st {
    std::vector<clinic::device::GraphNode> nodes;
};
