// Host memory used on the device, device memory used on the host, and copies that confuse the two.
#include <fmt/core.h>

#include <cstring>

#include "check.hpp"
#include "clinic/checks/checks.hpp"
#include "clinic/device/image.hpp"
#include "clinic/device/memory.hpp"
#include "program/host_objects.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

constexpr const char* kIllegalAddressOnGpu =
    "On a GPU the kernel ends with an illegal memory access, and every later call fails.";

const char* direction_name(cudaMemcpyKind kind) {
    constexpr std::array kNames = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                   "cudaMemcpyDeviceToDevice", "cudaMemcpyDefault"};
    return kNames.at(kind);
}

bool is_in_thrust(Address pc) {
    const device::Symbol* function = device::symbol_at(pc);
    return function != nullptr && function->name.starts_with("_ZN6thrust");
}

bool is_device_only(const device::Side& side) {
    return side.allocation != nullptr && !side.allocation->host_may_touch();
}

class MemorySpaceCheck : public Check {
public:
    explicit MemorySpaceCheck(const Context& context) : Check(context) {
        listen(context.events.transfer_requested, &MemorySpaceCheck::check_direction);
        listen(context.events.launch_requested, &MemorySpaceCheck::check_arguments);
        listen(context.events.refused, &MemorySpaceCheck::report_refusal);
        listen(context.events.faulted, &MemorySpaceCheck::report_fault);
    }

private:
    void report_direction(const device::ApiCall& call, const device::Transfer& transfer, const device::Side& side,
                          bool fails) {
        const FaultKey key{Kind::WrongMemorySpace, user_pc(call.stack)};
        if (findings_.count_repeat(key) != nullptr) return;
        const Allocation* variable = device::find_allocation(side.address);
        const auto object = variable == nullptr ? host_object_at(call.stack, side.address) : std::nullopt;
        const std::string name = variable != nullptr               ? buffer_of(*variable).name
                                 : object && !object->name.empty() ? '`' + object->name + '`'
                                                                   : pointer_name(call.stack, side.address);
        const bool is_destination = &side == &transfer.to;
        Finding finding{
            .place = place_of(call.stack),
            .message =
                fmt::format("the {} of {} is {}, which is {} memory, but {}", is_destination ? "destination" : "source",
                            call.name, name, fails ? "not device" : "device",
                            transfer.fill ? "the call sets device memory"
                                          : fmt::format("the direction is {}", direction_name(transfer.kind))),
            .on_gpu = fails
                          ? "On a GPU the call does nothing, and returns cudaErrorInvalidValue."
                          : "The documentation leaves the result undefined, though today's drivers often copy anyway."};
        if (fails && variable != nullptr) {
            finding.cause =
                "In host code, the name of a __device__ or __constant__ variable is not its device address. Use "
                "cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress.";
        } else if (object && object->size == sizeof(void*) &&
                   device::is_in_arena(*device::pointer_to<Address>(object->address))) {
            finding.cause = "The call was given the address of the pointer. Give it the pointer itself, with no &.";
        } else if (fails && !object && !is_mapped(side.address)) {
            finding.cause = "The pointer seems never to have been given memory.";
        } else if (!transfer.fill) {
            finding.cause =
                "The destination comes first, as in an assignment, and the direction must match both pointers.";
        }
        Evidence evidence{{subject_of(transfer.to.address), subject_of(transfer.from.address)}, 0, false, fails};
        findings_.add(key, std::move(finding), std::move(evidence));
    }

    void check_direction(device::Transfer& transfer) {
        if (transfer.fill || transfer.kind == cudaMemcpyDefault) return;
        const bool both = transfer.kind == cudaMemcpyHostToHost;
        if ((both || transfer.kind == cudaMemcpyDeviceToHost) && is_device_only(transfer.to)) {
            report_direction(*device::current_call(), transfer, transfer.to, false);
        } else if ((both || transfer.kind == cudaMemcpyHostToDevice) && is_device_only(transfer.from)) {
            report_direction(*device::current_call(), transfer, transfer.from, false);
        }
    }

    void check_arguments(const device::Launch& launch) {
        for (const Address pointer : launch.possible_pointers) {
            const Allocation* variable = device::is_in_arena(pointer) ? nullptr : device::find_allocation(pointer);
            if (variable == nullptr || !variable->is_host_name) continue;
            findings_.add(
                {Kind::WrongMemorySpace, user_pc(launch.origin)},
                {.place = place_of(launch.origin),
                 .message = fmt::format("the host passes its own address of `{}` to `{}`",
                                        buffer_of(*variable).variable, launch.kernel->name),
                 .related = {allocation_note(*variable, buffer_of(*variable))},
                 .cause = "In host code, the name of a __device__ or __constant__ variable is not its device address. "
                          "Let the kernel use the variable by name, or ask cudaGetSymbolAddress.",
                 .on_gpu = kIllegalAddressOnGpu},
                {{variable->serial}});
        }
    }

    void report_foreign_pointer(const Access& access) {
        const std::uint16_t site = site_number(access.pc);
        const device::Launch& launch = *device::running_thread->block->launch;
        const char* pointer = access.site != nullptr ? access.site->variable : nullptr;
        const Address base = access.site != nullptr ? access.base : access.address;
        const std::string start =
            fmt::format("the kernel {} through {} ", verb(access.kind),
                        pointer != nullptr ? fmt::format("`{}`, which", pointer) : "a pointer that");
        const bool is_null = subject_of(access.address) == kNullPointer && !is_mapped(base);
        const bool is_host = !is_null && is_mapped(base);
        const bool is_argument =
            std::count(launch.possible_pointers.begin(), launch.possible_pointers.end(), base) != 0;

        Finding finding{.place = site_place(site),
                        .message = start + (is_null   ? "is null"
                                            : is_host ? "points to host memory"
                                                      : "points to no allocation"),
                        .related = {{place_of(launch.origin),
                                     is_argument ? "The launch passed it" : "The kernel was launched here"}},
                        .on_gpu = kIllegalAddressOnGpu};
        const device::Symbol* symbol = is_host ? device::symbol_at(base) : nullptr;
        if (symbol != nullptr && symbol->name.starts_with("_ZTV")) {
            finding.message = "the kernel calls a virtual function of an object that the host constructed";
            finding.cause =
                "The object holds a hidden pointer to its class's functions, and those are the host's. "
                "Construct it in a kernel, or do without `virtual`.";
        } else if (pointer != nullptr && std::string_view(pointer) == "this" && is_host) {
            finding.cause =
                "A lambda in a member function captures `this`, and so reaches the members through a pointer to the "
                "host's object. Copy them to local variables first, or capture [*this].";
        } else if (const Allocation* variable = device::find_allocation(base);
                   variable != nullptr && variable->is_host_name) {
            finding.cause =
                "In host code, the name of a __device__ or __constant__ variable is not its device address. "
                "Let the kernel use the variable by name, or ask cudaGetSymbolAddress.";
        } else if (!is_host) {
            finding.cause =
                "The pointer was never given memory, or the call that allocated it stored the address in a copy of the "
                "variable.";
        } else if (is_argument) {
            finding.cause =
                "A kernel can use only memory from cudaMalloc, cudaMallocManaged or cudaMallocHost. Copy the data "
                "there, and pass that pointer.";
        } else {
            finding.cause =
                "Copying a structure to the device copies the pointers in it, and not what they point to. Each "
                "needs a device buffer of its own.";
        }
        findings_.add({is_host ? Kind::WrongMemorySpace : Kind::OutOfBounds, site}, std::move(finding),
                      {{subject_of(access.address)}});
    }

    void report_host_using_device_memory(const Allocation& allocation, const Access& access) {
        const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
        if (findings_.count_repeat(key) != nullptr) return;
        const Buffer buffer = buffer_of(allocation, access.size);
        Finding finding{
            .place = site_place(static_cast<std::uint16_t>(key.where)),
            .message = fmt::format("the host {} {}, which is in device memory", verb(access.kind),
                                   element_name(allocation, buffer, access.address)),
            .related = {allocation_note(allocation, buffer)},
            .cause =
                "The host may hold a device pointer and pass it on, but not follow it. Move the data with cudaMemcpy.",
            .on_gpu = "With a GPU the program crashes here with a segmentation fault."};
        if (device::running_thread == nullptr && !device::is_users_code(access.pc) && is_in_thrust(access.pc)) {
            finding.cause =
                "Thrust takes a plain pointer for the host's. Give it thrust::device as the first argument, or wrap "
                "the "
                "pointer in thrust::device_ptr.";
        } else if (allocation.is_host_name) {
            finding.cause = "The host reaches such a variable through cudaMemcpyToSymbol and cudaMemcpyFromSymbol.";
            finding.on_gpu = "With a GPU the host uses a copy of its own, which the device never sees.";
        }
        findings_.add(key, std::move(finding), {{allocation.serial}});
    }

    void report_other_device(const Allocation& allocation, const Access& access) {
        const std::uint16_t site = site_number(access.pc);
        const Buffer buffer = buffer_of(allocation, access);
        findings_.add(
            {Kind::WrongMemorySpace, site},
            {.place = site_place(site),
             .message = fmt::format("the kernel runs on device {} and {} {}, which is on device {}",
                                    device::running_work()->stream->device, verb(access.kind),
                                    element_name(allocation, buffer, access.address), allocation.device),
             .related = {allocation_note(allocation, buffer),
                         {place_of(device::running_thread->block->launch->origin), "The kernel was launched here"}},
             .cause = fmt::format("An allocation and a launch each go to the device that cudaSetDevice last chose in "
                                  "their host thread. To use another device's memory, copy it with cudaMemcpyPeer or "
                                  "call {} first.",
                                  allocation.is_stream_ordered ? "cudaMemPoolSetAccess" : "cudaDeviceEnablePeerAccess"),
             .on_gpu = kIllegalAddressOnGpu},
            {{allocation.serial}});
    }

    void report_refusal(const device::ApiCall& call, const device::Refusal& refusal) {
        if (refusal.objection != device::Objection::HostPointer || !refusal.transfer) return;
        const device::Transfer& transfer = *refusal.transfer;
        report_direction(call, transfer, transfer.to.address == refusal.pointer ? transfer.to : transfer.from, true);
    }

    void report_fault(const Fault& fault) {
        if (fault.kind == FaultKind::Foreign) report_foreign_pointer(fault.access);
        if (fault.kind == FaultKind::OtherDevices) report_other_device(*fault.allocation, fault.access);
        if (fault.kind == FaultKind::HostOnDevice) report_host_using_device_memory(*fault.allocation, fault.access);
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(memory_spaces, MemorySpaceCheck)

}  // namespace clinic::checks
