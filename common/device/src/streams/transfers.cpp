#include "streams/transfers.hpp"

#include <cstring>
#include <set>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

bool is_pageable(const Side& side) { return side.allocation == nullptr; }

bool is_host_memory(const Side& side) {
    return is_pageable(side) || side.allocation->space == Space::Pinned || side.allocation->space == Space::Registered;
}

void check_side(const Transfer& transfer, const Side& side, bool must_be_device, const char* role) {
    const auto object = [&](Objection objection) {
        refuse({.reason = role, .objection = objection, .pointer = side.address, .transfer = transfer});
    };
    if (side.address == 0) {
        refuse(cudaErrorInvalidValue, fmt::format("its {} is a null pointer", role),
               "The pointer was never given memory, or the call that allocated it stored the address in a copy of "
               "the variable.");
    }
    if (side.allocation == nullptr) {
        if (must_be_device || is_in_arena(side.address)) object(Objection::HostPointer);
    } else if (!side.allocation->live) {
        object(Objection::FreedPointer);
    } else if (side.allocation->space == Space::Heap && running_thread == nullptr && !transfer.fill) {
        refuse(cudaErrorInvalidValue, fmt::format("its {} was allocated by a kernel", role),
               "The host's copies cannot reach the device's heap. Let a kernel copy the data into memory from "
               "cudaMalloc.");
    } else if (!side.allocation->contains(side.address, transfer.reach(side))) {
        object(Objection::Overrun);
    }
}

void check_transfer(Transfer& transfer) {
    involve(transfer.to.address);
    const bool both = transfer.kind == cudaMemcpyDeviceToDevice;
    if (!transfer.fill) involve(transfer.from.address);
    check_side(transfer, transfer.to, transfer.fill || both || transfer.kind == cudaMemcpyHostToDevice, "destination");
    if (!transfer.fill) check_side(transfer, transfer.from, both || transfer.kind == cudaMemcpyDeviceToHost, "source");
    const auto is_variable = [](const Side& side) { return !is_pageable(side) && side.allocation->declared; };
    if (options.devices > 1 && is_variable(transfer.to) && is_variable(transfer.from))
        __clinic_unsupported("a copy between __device__ variables when there are several devices");
    events.transfer_requested(transfer);
}

void carry_out(const Transfer& transfer) {
    for (const Side* side : {&transfer.to, &transfer.from}) {
        if (side->is_gone()) {
            touch(side->address, 1, side == &transfer.to ? AccessKind::Write : AccessKind::Read);
            return;
        }
    }
    transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
        if (transfer.fill) {
            std::memset(pointer_to(to), *transfer.fill, bytes);
            return;
        }
        std::memmove(pointer_to(to), pointer_to(from), bytes);
    });
    events.transferred(transfer);
}

/// The driver copies pageable memory aside before the call returns, so the program may change it at once.
Action staged(Transfer transfer) {
    auto snapshot = std::make_shared<std::vector<std::byte>>(transfer.bytes());
    std::size_t filled = 0;
    transfer.for_each_row([&](Address /*to*/, Address from, std::size_t bytes) {
        std::memcpy(snapshot->data() + filled, pointer_to(from), bytes);
        filled += bytes;
    });
    transfer.from = {address_of(snapshot->data()), transfer.width, transfer.width * transfer.height};
    return make_action(ActionKind::Transfer, [transfer, snapshot] { carry_out(transfer); });
}

Action action_of(const Transfer& transfer) {
    return make_action(ActionKind::Transfer, [transfer] { carry_out(transfer); });
}

bool host_waits_for(const Transfer& transfer, Blocking blocking) {
    if (transfer.fill) return blocking == Blocking::Yes && transfer.to.allocation->host_may_touch();
    if (is_pageable(transfer.to)) return true;
    if (is_host_memory(transfer.to) && is_host_memory(transfer.from)) return true;
    const auto host_sees = [](const Side& side) { return is_pageable(side) || side.allocation->host_may_touch(); };
    return blocking == Blocking::Yes && (host_sees(transfer.to) || host_sees(transfer.from));
}

/// The devices whose own memory a transfer uses, and the one whose stream it is in.
std::set<int> devices_of(const Transfer& transfer, const Stream& stream) {
    std::set<int> devices{stream.device};
    for (const Side* side : {&transfer.to, &transfer.from}) {
        if (side->allocation != nullptr && side->allocation->peers != nullptr) devices.insert(side->allocation->device);
    }
    return devices;
}

/// A plain copy that concerns several devices comes after all their work so far, and before all that follows.
Clock enqueue_on_all(const std::set<int>& devices, Stream& stream, Action action) {
    Clock after;
    for (const int device : devices) after.join(device_numbered(device).all_work);
    Clock done = enqueue(stream, std::move(action), after);
    for (const int device : devices) {
        device_numbered(device).floor.join(done);
        device_numbered(device).all_work.join(done);
    }
    return done;
}

}  // namespace

Side side_at(const void* pointer, std::size_t pitch, std::size_t slice_pitch) {
    Allocation* allocation = find_allocation(address_of(pointer));
    if (allocation == nullptr || allocation->is_host_name) {
        return {address_of(pointer), pitch, slice_pitch};
    }
    return {address_of(pointer), pitch, slice_pitch, allocation, allocation->serial};
}

Side side_in(Allocation& allocation, std::size_t offset) {
    return {allocation.begin + offset, 0, 0, &allocation, allocation.serial};
}

Action prepare_transfer(Transfer transfer) {
    check_transfer(transfer);
    return action_of(transfer);
}

void request_transfer(Transfer transfer, cudaStream_t stream, Blocking blocking) {
    require(static_cast<unsigned>(transfer.kind) <= cudaMemcpyDefault, "its direction is not a cudaMemcpyKind",
            cudaErrorInvalidMemcpyDirection);
    Stream& target = stream_of(stream);
    transfer.stream = target.number;
    if (transfer.width == 0 || transfer.height == 0 || transfer.depth == 0) return;
    check_transfer(transfer);

    const bool is_deferred = target.capture != nullptr || running_thread != nullptr;
    const bool waits = !is_deferred && host_waits_for(transfer, blocking);
    const bool stages = !is_deferred && !waits && !transfer.fill && is_pageable(transfer.from);
    Action action = stages ? staged(transfer) : action_of(transfer);
    const std::set<int> devices = devices_of(transfer, target);
    const Clock done = devices.size() > 1 && blocking == Blocking::Yes && !is_deferred
                           ? enqueue_on_all(devices, target, std::move(action))
                           : enqueue(target, std::move(action));
    if (!waits) return;
    wait_for(done);
    refuse_after_failure();
    // The call returns once pageable memory has been copied aside.
    if (!transfer.fill && is_pageable(transfer.from) && !is_pageable(transfer.to) &&
        !transfer.to.allocation->host_may_touch() && devices.size() == 1)
        events.upload_left_under_way(leave_under_way(target), transfer);
}

}  // namespace clinic::device
