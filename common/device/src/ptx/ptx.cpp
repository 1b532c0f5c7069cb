#include "ptx/ptx.hpp"

#include <bit>

#include "clinic/device/threads.hpp"
#include "limits.hpp"

using namespace clinic::device;

void ptx::refuse_types() { __clinic_unsupported("this PTX instruction with these types"); }

extern "C" ptx::Word __clinic_math_ptx(ptx::Word packed, ptx::Word a, ptx::Word b, ptx::Word c, ptx::Word d) {
    const auto instruction = std::bit_cast<ptx::Instruction>(packed);
    return ptx::is_integer(instruction.type) && ptx::is_integer(instruction.source)
               ? ptx::compute_on_integers(instruction, {a, b, c, d})
               : ptx::compute_on_reals(instruction, {a, b, c, d});
}

extern "C" ptx::Word __clinic_device_special(ptx::Special which) {
    const Thread& thread = *running_thread;
    const Launch& launch = *thread.block->launch;
    switch (which) {
        case ptx::Special::Lane: return thread.lane();
        case ptx::Special::Warp: return thread.warp();
        case ptx::Special::Multiprocessor: return thread.block->number % kMultiprocessors;
        case ptx::Special::DynamicSharedBytes: return launch.shared_bytes;
        default: break;
    }
    const auto number = static_cast<std::size_t>(which);
    const uint3 whole = std::array<uint3, 4>{thread.index, launch.block, thread.block->index, launch.grid}[number / 3];
    return std::array{whole.x, whole.y, whole.z}[number % 3];
}
