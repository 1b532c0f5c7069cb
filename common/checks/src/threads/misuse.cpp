// Broken rules of the tensor cores, of asynchronous copies and of barrier objects.
#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using device::Misuse;
using device::MisuseKind;

Kind kind_of_misuse(MisuseKind kind) {
    switch (kind) {
        case MisuseKind::PartOfWarp:
        case MisuseKind::DifferentCalls:
        case MisuseKind::DifferentTiles: return Kind::WarpMask;
        case MisuseKind::TileInLocal:
        case MisuseKind::NotShared:
        case MisuseKind::NotGlobal: return Kind::WrongMemorySpace;
        case MisuseKind::BarrierNotSetUp: return Kind::Uninitialized;
        default: return Kind::Misaligned;
    }
}

/// Says where the address lies, if it lies anywhere.
std::vector<report::Related> whereabouts(Address address) {
    const Allocation* allocation = device::find_allocation(address);
    if (allocation == nullptr || !allocation->contains(address)) return {};
    const Buffer buffer = buffer_of(*allocation);
    return {{buffer.place,
             fmt::format("The address is {} into {}", counted(address - allocation->begin, "byte"), buffer.name)}};
}

Finding words_for(const Misuse& misuse) {
    constexpr const char* kUndefined = "On a GPU the result is undefined: the lanes may get wrong values, or hang.";
    constexpr const char* kFaults = "On a GPU the kernel may end with an error, or use the wrong data.";
    constexpr const char* kWholeWarp =
        "A fragment is spread over all 32 lanes of a warp. A condition around the call may depend on the warp, and not "
        "on the thread.";
    const std::string call = misuse.operation;
    const auto about_address = [&](std::string message, const char* cause) {
        return Finding{
            .message = std::move(message), .related = whereabouts(misuse.given), .cause = cause, .on_gpu = kFaults};
    };
    switch (misuse.kind) {
        case MisuseKind::PartOfWarp:
            return {.message = fmt::format("{} needs the whole warp, and gets only {}", call, lanes_name(misuse.given)),
                    .cause = misuse.thread.block->threads.size() % device::kWarpSize != 0
                                 ? "A fragment is spread over all 32 lanes of a warp, so the number of threads in a "
                                   "block must be a multiple of 32."
                                 : kWholeWarp,
                    .on_gpu = kUndefined};
        case MisuseKind::DifferentCalls:
            return {.message = call + " needs the whole warp, and some of its lanes are at another call",
                    .related = {{place_of(misuse.wanted), fmt::format("Lane {} is here", misuse.given)}},
                    .cause = kWholeWarp,
                    .on_gpu = kUndefined};
        case MisuseKind::DifferentTiles:
            return {.message = fmt::format("lanes 0 and {} of a warp give {} different tiles", misuse.given, call),
                    .cause =
                        "The warp moves one tile together, so all of its lanes must pass the same pointer and leading "
                        "dimension. Work them out from the warp's number, such as threadIdx.x / 32.",
                    .on_gpu = kUndefined};
        case MisuseKind::TileAddress:
            return about_address(
                fmt::format("{} gets a tile whose address is not a multiple of {} bytes", call, misuse.wanted),
                "Let each tile start a whole number of tiles into its matrix, and pad the matrix if it does not fit.");
        case MisuseKind::TileStride:
            return {.message = fmt::format("{} gets the leading dimension {}, which is not a multiple of {}", call,
                                           misuse.given, misuse.wanted),
                    .cause =
                        "The leading dimension is the number of elements from one row to the next, or from one column "
                        "to the next in col_major. It must make a multiple of 16 bytes, so pad the rows to that.",
                    .on_gpu = kFaults};
        case MisuseKind::TileInLocal:
            return about_address(call + " gets a tile in a thread's local memory",
                                 "All lanes of the warp share the tile, so it must be in shared or global memory.");
        case MisuseKind::CopySize:
            return {.message = misuse.wanted > misuse.given
                                   ? fmt::format("{} is to fill or read more than the {} that it copies", call,
                                                 counted(misuse.given, "byte"))
                                   : fmt::format("{} copies {}, and can only copy 4, 8 or 16", call,
                                                 counted(misuse.given, "byte")),
                    .cause = "The sizes are in bytes. Copy more than 16 in a loop, or with cuda::memcpy_async.",
                    .on_gpu = kFaults};
        case MisuseKind::CopyLength:
            return {.message = fmt::format("{} copies {}, and was promised a multiple of {}", call,
                                           counted(misuse.given, "byte"), misuse.wanted),
                    .cause = "The size is in bytes. It must fit the type that is copied, and any aligned_size_t.",
                    .on_gpu = kFaults};
        case MisuseKind::CopyAddress:
            return about_address(
                fmt::format("{} gets an address that is not a multiple of {} bytes", call, misuse.wanted),
                "Both ends must be aligned to the size of the pieces that are copied. Look at the length of the rows, "
                "padding included.");
        case MisuseKind::NotShared:
            return about_address(call + " gets an address that is not in shared memory",
                                 "Only shared memory will do here. In a copy, the destination comes first.");
        case MisuseKind::NotGlobal:
            return about_address(call + " gets a source that is not in global memory",
                                 "An asynchronous copy goes from global memory to shared memory.");
        default:
            return about_address("the kernel uses a barrier that was never initialised",
                                 "One thread must call init with the number of arrivals, and the block must then meet "
                                 "at __syncthreads() before anyone uses the barrier.");
    }
}

class MisuseCheck : public Check {
public:
    explicit MisuseCheck(const Context& context) : Check(context) {
        listen(context.events.misused, &MisuseCheck::report);
    }

private:
    void report(const Misuse& misuse) {
        const FaultKey key{kind_of_misuse(misuse.kind), misuse.pc, static_cast<std::uint64_t>(misuse.kind)};
        if (findings_.count_repeat(key) != nullptr) return;
        Finding finding = words_for(misuse);
        finding.place = user_place(misuse.pc).value_or(place_of(misuse.thread.block->launch->origin));
        finding.who = thread_name(misuse.thread);
        Evidence evidence;
        if (!finding.related.empty() && key.kind != Kind::WarpMask) evidence.subjects = {subject_of(misuse.given)};
        findings_.add(key, std::move(finding), std::move(evidence));
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(misuse, MisuseCheck)

}  // namespace clinic::checks
