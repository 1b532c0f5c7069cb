#pragma once

namespace clinic::device {

/// Writes what kernels have printed since the last wait.
void flush_device_output();

}  // namespace clinic::device
