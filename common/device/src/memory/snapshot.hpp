#pragma once

namespace clinic::device {

/// Writes out what a kernel would find in memory, if a test has asked for that. A test that skips the kernels, and
/// sees the answer there, knows that the host worked it out.
void send_memory_snapshot();

}  // namespace clinic::device
