// Host memory used on the device, device memory used on the host, and copies that confuse the two.
#include <fmt/core.h>

#include <cstring>

#include "clinic/checks/checks.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "clinic/device/memory.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "memory/stray_access.hpp"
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

bool is_device_only(const device::Side& side) {
    return side.allocation != nullptr && !side.allocation->host_may_touch();
}

void report_direction(const device::ApiCall& call, const device::Transfer& transfer, const device::Side& side,
                      bool fails) {
    const FaultKey key{Kind::WrongMemorySpace, user_pc(call.stack)};
    if (count_repeat(key) != nullptr) return;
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
        .on_gpu = fails ? "On a GPU the call does nothing, and returns cudaErrorInvalidValue."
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
        finding.cause = "The destination comes first, as in an assignment, and the direction must match both pointers.";
    }
    Evidence evidence{{subject_of(transfer.to.address), subject_of(transfer.from.address)}, 0, false, fails};
    add_finding(key, std::move(finding), std::move(evidence));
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
        if (variable == nullptr || !variable->declared || variable->address_given || device::running_thread != nullptr)
            continue;
        add_finding(
            {Kind::WrongMemorySpace, user_pc(launch.origin)},
            {.place = place_of(launch.origin),
             .message =
                 fmt::format("the host passes its own address of `{}` to `{}`", variable->name, launch.kernel->name),
             .related = {allocation_note(*variable, buffer_of(*variable))},
             .cause = "In host code, the name of a __device__ or __constant__ variable is not its device address. "
                      "Let the kernel use the variable by name, or ask cudaGetSymbolAddress.",
             .on_gpu = kIllegalAddressOnGpu},
            {{variable->serial}});
    }
}

/// Whether the host gave the kernel a pointer to the constant or static that holds `address`.
bool came_from_host(Address address) {
    const device::Symbol* symbol = device::symbol_at(address);
    const auto& pointers = device::running_thread->block->launch->possible_pointers;
    return std::any_of(pointers.begin(), pointers.end(), [&](Address pointer) {
        if (symbol != nullptr) return pointer - symbol->begin < symbol->size && !symbol->name.starts_with("_ZTV");
        return device::executable().contains(pointer) &&
               address - pointer <= std::strlen(device::pointer_to<char>(pointer));
    });
}

/// The pointer in the kernel's frames from which this address was most likely worked out.
std::optional<Object> nearest_pointer(Address address) {
    std::optional<Object> nearest;
    Address least = Address{1} << 32;
    for (const Object& pointer : pointers_in(CallStack::here())) {
        const Address distance = address - value_of(pointer);
        if (distance < least) {
            least = distance;
            nearest = pointer;
        }
    }
    return nearest;
}

void report_foreign_pointer(const Access& access) {
    const std::uint16_t site = site_number(access.pc);
    const device::Launch& launch = *device::running_thread->block->launch;
    const std::optional<Object> pointer = nearest_pointer(access.address);
    const Address base = pointer ? value_of(*pointer) : access.address;
    const std::string start = fmt::format("the kernel {} through {} ", verb(access.kind),
                                          pointer ? '`' + pointer->name + "`, which" : "a pointer that");
    const bool is_null = subject_of(access.address) == kNullPointer && !is_mapped(base);
    const bool is_host = !is_null && is_mapped(base);
    const bool is_argument = std::count(launch.possible_pointers.begin(), launch.possible_pointers.end(), base) != 0;

    Finding finding{
        .place = site_place(site),
        .message = start + (is_null   ? "is null"
                            : is_host ? "points to host memory"
                                      : "points to no allocation"),
        .related = {{place_of(launch.origin), is_argument ? "The launch passed it" : "The kernel was launched here"}},
        .on_gpu = kIllegalAddressOnGpu};
    if (!is_host) {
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
    add_finding({is_host ? Kind::WrongMemorySpace : Kind::OutOfBounds, site}, std::move(finding),
                {{subject_of(access.address)}});
}

}  // namespace

Allocation* judge_foreign_access(const Access& access) {
    constexpr Address kNearby = 4096;
    const Address here = device::address_of(__builtin_frame_address(0));
    // Some compilers report the reads of threadIdx, which lies beside our other thread-local variables.
    if (access.address - device::address_of(&device::running_thread) + kNearby < 2 * kNearby) return nullptr;
    // clang hands a large structure to the kernel with memcpy.
    const auto& arguments = device::running_thread->block->launch->argument_bytes;
    if (access.address - device::address_of(arguments.data()) < arguments.size()) return nullptr;
    if (device::is_on_device_stack(access.address)) {
        if ((access.address ^ here) >> device::kStackShift != 0) {
            report_other_threads_local(access);
            device::abandon_kernel(cudaErrorIllegalAddress);
        }
        if (access.pc != 0) report_dead_local(access);
        // A store there could hit the frames of the checker itself, but those are gone before it is made.
        return nullptr;
    }
    if (const device::Module* module = device::module_at(access.address);
        module != nullptr && !came_from_host(access.address)) {
        if (access.address < module->writable_begin && access.kind <= AccessKind::Poll) {
            check_table_use(access.address, access.pc);
            return nullptr;
        }
        if (Allocation* variable = device::adopt_unannounced_variable(access.address)) return variable;
        Allocation* before = device::outside_allocation_before(access.address + sizeof(double));
        if (before != nullptr && before->declared && access.address - before->end() + kNearby < 2 * kNearby)
            return before;
        const device::Symbol* symbol = device::symbol_at(access.address);
        if (symbol != nullptr && symbol->name.find("__clinic") != std::string_view::npos) return nullptr;
    }
    report_foreign_pointer(access);
    device::abandon_kernel(cudaErrorIllegalAddress);
}

void report_host_using_device_memory(const Allocation& allocation, const Access& access) {
    const FaultKey key{Kind::WrongMemorySpace, site_number(access.pc)};
    if (count_repeat(key) != nullptr) return;
    const Buffer buffer = buffer_of(allocation, access.size);
    Finding finding{
        .place = site_place(static_cast<std::uint16_t>(key.where)),
        .message = fmt::format("the host {} {}, which is in device memory", verb(access.kind),
                               element_name(allocation, buffer, access.address)),
        .related = {allocation_note(allocation, buffer)},
        .cause = "The host may hold a device pointer and pass it on, but not follow it. Move the data with cudaMemcpy.",
        .on_gpu = "With a GPU the program crashes here with a segmentation fault."};
    if (allocation.declared) {
        finding.cause = "The host reaches such a variable through cudaMemcpyToSymbol and cudaMemcpyFromSymbol.";
        finding.on_gpu = "With a GPU the host uses a copy of its own, which the device never sees.";
    }
    add_finding(key, std::move(finding), {{allocation.serial}});
}

void start_memory_space_check() {
    device::events.transfer_requested.connect(check_direction);
    device::events.launch_requested.connect(check_arguments);
    device::events.refused.connect([](const device::ApiCall& call, const device::Refusal& refusal) {
        if (refusal.objection != device::Objection::HostPointer || !refusal.transfer) return;
        const device::Transfer& transfer = *refusal.transfer;
        report_direction(call, transfer, transfer.to.address == refusal.pointer ? transfer.to : transfer.from, true);
    });
}

}  // namespace clinic::checks
