// A translated kernel starts by asking whether it is being run or being launched. When it is being launched, it
// hands its arguments to __clinic_queue_kernel and returns.
#include "api/launching.hpp"

#include <unwind.h>

#include <cstring>
#include <map>

#include "api/call.hpp"
#include "clinic/device/arena.hpp"
#include "clinic/device/image.hpp"
#include "limits.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"
#include "threads/builtins.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

struct Configuration {
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    bool interrupts_kernel = false;
    bool only_describes = false;
    bool used = false;
};

struct ParameterShape {
    std::size_t size = 0;
    std::size_t alignment = 0;
    bool is_pointer = false;
};

struct KnownKernel : Kernel {
    __clinic::Invoker invoker = nullptr;
    std::vector<ParameterShape> parameters;
};

thread_local std::vector<Configuration> configurations;
std::map<Address, KnownKernel> kernels_by_address;

KnownKernel& learn_kernel(const void* inside_kernel, const __clinic::KernelFacts& facts, unsigned max_threads,
                          __clinic::Invoker invoker, std::span<const __clinic::Parameter> parameters) {
    const Address address = address_of(_Unwind_FindEnclosingFunction(pointer_to(address_of(inside_kernel))));
    KnownKernel& kernel = kernels_by_address[address];
    if (kernel.entry != nullptr) return kernel;
    const Symbol* symbol = symbol_at(address);
    kernel.entry = reinterpret_cast<void (*)()>(pointer_to<void>(device_version(address)));
    kernel.name = symbol != nullptr ? short_name(symbol->name) : "kernel";
    kernel.serial = kernels_by_address.size();
    kernel.facts = facts;
    kernel.max_threads = max_threads != 0 ? max_threads : kThreadsPerBlock;
    kernel.max_dynamic_shared_bytes =
        kSharedBytesPerBlock - std::min<std::size_t>(facts.static_shared_bytes, kSharedBytesPerBlock);
    kernel.invoker = invoker;
    for (const auto& parameter : parameters) {
        kernel.parameters.push_back({parameter.size, parameter.alignment, parameter.is_pointer});
    }
    return kernel;
}

KnownKernel& known_kernel(const void* function) {
    const Address address = address_of(function);
    const Module* module = module_at(address);
    constexpr Address kKernelAlignment = 256;
    if (!kernels_by_address.contains(address) && module != nullptr && address >= module->code_begin &&
        address < module->code_end && address % kKernelAlignment == 0) {
        // The kernel describes itself and returns, without a look at its arguments.
        configurations.push_back({.interrupts_kernel = runs_kernel_body, .only_describes = true});
        runs_kernel_body = false;
        reinterpret_cast<void (*)()>(pointer_to<void>(address))();
        __clinic_pop_launch();
    }
    require(kernels_by_address.contains(address), "its function is not a kernel", cudaErrorInvalidDeviceFunction);
    return kernels_by_address[address];
}

void copy_arguments(Launch& launch, const KnownKernel& kernel, void* const* values) {
    require(values != nullptr || kernel.parameters.empty(), "its list of arguments is null");
    std::size_t room = 0;
    for (const ParameterShape& parameter : kernel.parameters) room += parameter.size + parameter.alignment;
    launch.argument_bytes.resize(room);
    Address next = address_of(launch.argument_bytes.data());
    for (const ParameterShape& parameter : kernel.parameters) {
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

Action launch_action(const KnownKernel& kernel, const Configuration& configuration, void* const* values,
                     bool cooperative) {
    auto launch =
        std::make_shared<Launch>(Launch{&kernel, configuration.grid, configuration.block, configuration.shared_bytes, 0,
                                        cooperative, current_call()->stack, kernel.invoker});
    copy_arguments(*launch, kernel, values);
    launch->stream = stream_of(configuration.stream).number;
    check_shape(*launch);
    if (cooperative) check_cooperative(*launch);
    return {ActionKind::Kernel, kernel.name, launch->origin, [launch] { run_launch(*launch); }, launch};
}

void launch_kernel(const KnownKernel& kernel, const Configuration& configuration, void* const* values,
                   bool cooperative) {
    Action action;
    try {
        action = launch_action(kernel, configuration, values, cooperative);
    } catch (const Refusal&) {
        if (const auto& capture = stream_of(configuration.stream).capture) capture->invalid = true;
        throw;
    }
    enqueue(stream_of(configuration.stream), action);
    events.launch_requested(*action.launch);
}

}  // namespace

Kernel& kernel_of(const void* function) { return known_kernel(function); }

Action prepare_launch(const void* function, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes) {
    return launch_action(known_kernel(function), {grid, block, shared_bytes}, arguments, false);
}

}  // namespace clinic::device

using namespace clinic::device;

void __clinic_push_launch(dim3 grid, dim3 block, size_t shared_bytes, CUstream_st* stream) {
    configurations.push_back({grid, block, shared_bytes, stream, runs_kernel_body});
    runs_kernel_body = false;
}

void __clinic_pop_launch() {
    runs_kernel_body = configurations.back().interrupts_kernel;
    configurations.pop_back();
}

void __clinic_queue_kernel(const void* inside_kernel, const __clinic::KernelFacts* facts, unsigned max_threads,
                           __clinic::Invoker invoker, const __clinic::Parameter* parameters, size_t count) {
    const std::lock_guard lock(device_mutex());
    const KnownKernel& kernel = learn_kernel(inside_kernel, *facts, max_threads, invoker, {parameters, count});
    const auto unused = std::find_if(configurations.rbegin(), configurations.rend(),
                                     [](const Configuration& configuration) { return !configuration.used; });
    if (unused != configurations.rend() && unused->only_describes) return;

    std::vector<void*> values;
    for (const auto& parameter : std::span(parameters, count))
        values.push_back(pointer_to(address_of(parameter.value)));
    api(fmt::format("the launch of `{}`", kernel.name), [&] {
        place_call_above(inside_kernel);
        require(unused != configurations.rend(), "the kernel was called with no <<<blocks, threads>>>",
                cudaErrorMissingConfiguration);
        unused->used = true;
        launch_kernel(kernel, *unused, values.data(), false);
    });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    return api("cudaLaunchKernel", [&] {
        launch_kernel(known_kernel(kernel), {grid, block, shared_bytes, stream}, arguments, false);
    });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    return api("cudaLaunchCooperativeKernel", [&] {
        launch_kernel(known_kernel(kernel), {grid, block, shared_bytes, stream}, arguments, true);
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
