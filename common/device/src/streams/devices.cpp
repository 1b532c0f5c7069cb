#include "streams/devices.hpp"

#include <deque>

#include "call.hpp"

namespace clinic::device {
namespace {

thread_local int chosen_device = 0;

}  // namespace

Stream& new_stream(int device, StreamKind kind) {
    static std::deque<Stream> streams;
    return streams.emplace_back(Stream{.number = streams.size(), .kind = kind, .device = device});
}

Device& device_numbered(int number) {
    static std::deque<Device> devices;
    for (auto next = static_cast<int>(devices.size()); next <= number; ++next)
        devices.push_back({next, &new_stream(next, StreamKind::Legacy)});
    return devices[number];
}

Device& current_device() {
    return device_numbered(running_work() != nullptr ? running_work()->stream->device : chosen_device);
}

void choose_device(int number) { chosen_device = number; }

void require_device(int number, cudaError_t error) {
    if (number >= 0 && number < options.devices) return;
    if (options.devices > 1)
        refuse(error, fmt::format("there is no device {}; they are numbered 0 to {}", number, options.devices - 1));
    refuse(error, fmt::format("there is no device {}; the only one is device 0", number),
           number > 0 && number < kMostDevices ? "`clinic run --devices N` simulates more." : "");
}

}  // namespace clinic::device
