#include "api/launching.hpp"

#include <cstring>
#include <map>

#include "api/attributes.hpp"
#include "call.hpp"
#include "clinic/device/arena.hpp"
#include "clinic/device/image.hpp"
#include "limits.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

struct Configuration {
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
};

thread_local std::vector<Configuration> configurations;
std::map<const abi::Kernel*, Kernel> kernels;
/// Host code knows a kernel by its stub, and device code by its table.
std::map<Address, Kernel*> kernels_by_address;

std::span<const abi::Parameter> parameters_of(const Kernel& kernel) {
    return {kernel.facts.parameters, kernel.facts.parameter_count};
}

void copy_arguments(Launch& launch, const Kernel& kernel, void* const* values) {
    require(values != nullptr || kernel.facts.parameter_count == 0, "its list of arguments is null");
    std::size_t room = 0;
    for (const abi::Parameter& parameter : parameters_of(kernel)) room += parameter.size + parameter.alignment;
    launch.argument_bytes.resize(room);
    Address next = address_of(launch.argument_bytes.data());
    for (const abi::Parameter& parameter : parameters_of(kernel)) {
        next = round_up(next, parameter.alignment);
        std::memcpy(pointer_to(next), values[launch.arguments.size()], parameter.size);
        launch.arguments.push_back(pointer_to(next));
        if (parameter.is_pointer || (parameter.size > sizeof(Address) && parameter.alignment >= alignof(Address))) {
            const auto* words = pointer_to<Address>(next);
            launch.possible_pointers.insert(launch.possible_pointers.end(), words,
                                            words + parameter.size / sizeof(Address));
        }
        next += parameter.size;
    }
    for (const Address pointer : launch.possible_pointers) {
        if (is_in_arena(pointer)) involve(pointer);
    }
}

std::string shape_text(const dim3& shape) {
    if (shape.y == 1 && shape.z == 1) return std::to_string(shape.x);
    return shape.z == 1 ? fmt::format("{} x {}", shape.x, shape.y)
                        : fmt::format("{} x {} x {}", shape.x, shape.y, shape.z);
}

void check_shape(const Launch& launch) {
    const dim3& grid = launch.grid;
    const dim3& block = launch.block;
    const auto object = [](std::string reason, std::string advice = {}) {
        refuse(cudaErrorInvalidValue, std::move(reason), std::move(advice));
    };
    if (launch.blocks() == 0) {
        object(
            fmt::format("its grid has {} blocks", shape_text(grid)),
            "Integer division rounds down, so n / threads is 0 for a small n. Round up: (n + threads - 1) / threads.");
    }
    const double threads = 1.0 * block.x * block.y * block.z;
    if (threads == 0) object(fmt::format("its blocks have {} threads", shape_text(block)));
    if (threads > launch.kernel->max_threads) {
        object(fmt::format("it asks for {} threads in a block, and the limit is {}", shape_text(block),
                           launch.kernel->max_threads),
               launch.kernel->max_threads < kThreadsPerBlock
                   ? "The kernel's __launch_bounds__ sets this limit."
                   : "A launch is <<<blocks, threads per block>>>. For more threads, use more blocks.");
    }
    if (block.z > kLargestBlockZ) object(fmt::format("its blocks are {} deep in z, and the limit is 64", block.z));
    if (grid.x > kLargestGridX || grid.y > kLargestGridYZ || grid.z > kLargestGridYZ) {
        object(fmt::format("its grid has {} blocks, and the limits are 2147483647 x 65535 x 65535", shape_text(grid)));
    }
    if (launch.shared_bytes > launch.kernel->max_dynamic_shared_bytes) {
        object(fmt::format("it asks for {} bytes of dynamic shared memory, and this kernel may have {}",
                           launch.shared_bytes, launch.kernel->max_dynamic_shared_bytes),
               "The third launch parameter is the size for one block, not for the grid. A block that really needs "
               "more than 48 KiB must ask with cudaFuncSetAttribute.");
    }
}

void check_cooperative(const Launch& launch) {
    const std::size_t shared_bytes = launch.shared_bytes + launch.kernel->facts.static_shared_bytes;
    if (launch.blocks() >
        std::uint64_t{kRealMultiprocessors} * resident_blocks(launch.threads_per_block(), shared_bytes)) {
        refuse(cudaErrorCooperativeLaunchTooLarge, fmt::format("its {} blocks cannot all run at once", launch.blocks()),
               "Size a cooperative grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor.");
    }
}

Action launch_action(const Kernel& kernel, const Configuration& configuration, void* const* values, bool cooperative) {
    auto launch = std::make_shared<Launch>(Launch{.kernel = &kernel,
                                                  .grid = configuration.grid,
                                                  .block = configuration.block,
                                                  .shared_bytes = configuration.shared_bytes,
                                                  .cooperative = cooperative,
                                                  .origin = current_call()->stack,
                                                  .stream_handle = configuration.stream});
    copy_arguments(*launch, kernel, values);
    const Stream& stream = stream_of(configuration.stream);
    launch->stream = stream.number;
    launch->device = stream.device;
    check_shape(*launch);
    if (cooperative) check_cooperative(*launch);
    return {ActionKind::Kernel, kernel.name, launch->origin, [launch] { run_launch(*launch); }, launch};
}

std::string launch_name(const void* function) {
    const std::lock_guard lock(device_mutex());
    const auto known = kernels_by_address.find(address_of(function));
    return known != kernels_by_address.end() ? fmt::format("the launch of `{}`", known->second->name) : "the launch";
}

void launch_kernel(const Kernel& kernel, const Configuration& configuration, void* const* values, bool cooperative) {
    Action action;
    try {
        const int owner = stream_of(configuration.stream).device;
        if (owner != current_device().number) {
            refuse(cudaErrorInvalidResourceHandle,
                   fmt::format("its stream belongs to device {}, and the current device is {}", owner,
                               current_device().number),
                   "A stream belongs to the device that was current when it was created. Call cudaSetDevice before the "
                   "launch; each host thread has a current device of its own.");
        }
        action = launch_action(kernel, configuration, values, cooperative);
    } catch (const Refusal&) {
        if (const auto& capture = stream_of(configuration.stream).capture) capture->invalid = true;
        throw;
    }
    enqueue(stream_of(configuration.stream), action);
    events.launch_requested(*action.launch);
}

}  // namespace

Kernel& kernel_of(const void* function) {
    const auto known = kernels_by_address.find(address_of(function));
    require(known != kernels_by_address.end(), "its function is not a kernel", cudaErrorInvalidDeviceFunction);
    return *known->second;
}

Action prepare_launch(const void* function, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes) {
    return launch_action(kernel_of(function), {grid, block, shared_bytes}, arguments, false);
}

}  // namespace clinic::device

using namespace clinic::device;

/// `facts` is null when the device's side has left the kernel out.
extern "C" void __clinic_register_kernel(const clinic::abi::Kernel* facts, Address known_as) {
    if (facts == nullptr) return;
    const std::size_t shared_bytes = std::min<std::size_t>(facts->static_shared_bytes, kSharedBytesPerBlock);
    const auto max_threads = static_cast<unsigned>(facts->max_threads != 0 ? facts->max_threads : kThreadsPerBlock);
    const Kernel kernel{*facts, facts->name, kernels.size() + 1, max_threads, kSharedBytesPerBlock - shared_bytes};
    kernels_by_address[known_as] = &kernels.try_emplace(facts, kernel).first->second;
}

// A launch pushes its configuration, works out its arguments, and calls the kernel's stub, which pops it and launches.

extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    configurations.push_back({grid, block, shared_bytes, stream});
    return 0;
}

extern "C" unsigned __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
    const Configuration latest = configurations.empty() ? Configuration{} : configurations.back();
    std::tie(*grid, *block, *shared_bytes, *stream) =
        std::tie(latest.grid, latest.block, latest.shared_bytes, latest.stream);
    return 0;
}

extern "C" cudaError_t __clinic_launch(const void* stub, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                                       cudaStream_t stream) {
    const bool is_configured = !configurations.empty();
    if (is_configured) configurations.pop_back();
    return api(launch_name(stub), [&] {
        require(is_configured, "the kernel was called with no <<<blocks, threads>>>", cudaErrorMissingConfiguration);
        launch_kernel(kernel_of(stub), {grid, block, shared_bytes, stream}, arguments, false);
    });
}

int __clinic_device_launch(const void* kernel, const void* arguments, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                           unsigned block_x, unsigned block_y, unsigned block_z, size_t shared_bytes,
                           CUstream_st* stream) {
    return api(launch_name(kernel), [&] {
        std::vector<void*> values;
        Address next = address_of(arguments);
        for (const clinic::abi::Parameter& parameter : parameters_of(kernel_of(kernel))) {
            next = round_up(next, parameter.alignment);
            // A structure's padding is never written.
            if (parameter.size == parameter.alignment && parameter.size >= 4)
                touch(next, parameter.size, AccessKind::Read);
            values.push_back(pointer_to(std::exchange(next, next + parameter.size)));
        }
        launch_kernel(kernel_of(kernel), {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream},
                      values.data(), false);
    });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    return api("cudaLaunchKernel", [&] {
        launch_kernel(kernel_of(kernel), {grid, block, shared_bytes, stream}, arguments, false);
    });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    return api("cudaLaunchCooperativeKernel", [&] {
        launch_kernel(kernel_of(kernel), {grid, block, shared_bytes, stream}, arguments, true);
    });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel, void** arguments) {
    return api("cudaLaunchKernelEx", [&] {
        require(launch != nullptr && (launch->attrs != nullptr || launch->numAttrs == 0), "its configuration is null");
        launch_kernel(
            kernel_of(kernel), {launch->gridDim, launch->blockDim, launch->dynamicSmemBytes, launch->stream}, arguments,
            asks_for_cooperation({launch->attrs, launch->numAttrs},
                                 is_users_code(reinterpret_cast<Address>(kernel_of(kernel).facts.entry) + 1)));
    });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return api("cudaFuncSetAttribute", [&] {
        Kernel& known = kernel_of(kernel);
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
        require(value >= 0 && value + std::size_t{known.facts.static_shared_bytes} <= kSharedBytesPerBlockOptIn,
                "a block can have at most 227 KiB of shared memory");
        known.max_dynamic_shared_bytes = value;
    });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return api("cudaFuncGetAttributes", [&] {
        const Kernel& known = kernel_of(kernel);
        output(attributes) = {.sharedSizeBytes = known.facts.static_shared_bytes,
                              .maxThreadsPerBlock = static_cast<int>(known.max_threads),
                              .numRegs = 32,
                              .ptxVersion = 90,
                              .binaryVersion = 90,
                              .maxDynamicSharedSizeBytes = static_cast<int>(known.max_dynamic_shared_bytes),
                              .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
    });
}
