// Atomics and fences.
#include <bit>
#include <cstring>
#include <utility>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "memory/kernel_access.hpp"
#include "threads/scheduling.hpp"
#include "threads/workers.hpp"

namespace clinic::device {
namespace {

using __clinic::AtomicType;

std::size_t size_of(AtomicType type) {
    switch (type) {
        case AtomicType::U8: return 1;
        case AtomicType::U16: return 2;
        case AtomicType::I32:
        case AtomicType::U32:
        case AtomicType::F32: return 4;
        default: return 8;
    }
}

float as_float(Bits bits) { return std::bit_cast<float>(static_cast<unsigned>(bits)); }

bool is_less(Bits a, Bits b, AtomicType type) {
    switch (type) {
        case AtomicType::I32: return static_cast<int>(a) < static_cast<int>(b);
        case AtomicType::I64: return static_cast<long long>(a) < static_cast<long long>(b);
        case AtomicType::F32: return as_float(a) < as_float(b);
        case AtomicType::F64: return std::bit_cast<double>(a) < std::bit_cast<double>(b);
        default: return a < b;
    }
}

Bits add(Bits a, Bits b, int sign, AtomicType type) {
    switch (type) {
        case AtomicType::F32: return std::bit_cast<unsigned>(as_float(a) + static_cast<float>(sign) * as_float(b));
        case AtomicType::F64: return std::bit_cast<Bits>(std::bit_cast<double>(a) + sign * std::bit_cast<double>(b));
        default: return sign > 0 ? a + b : a - b;
    }
}

Bits updated(Bits old, Bits operand, Bits extra, AtomicOp op, AtomicType type) {
    switch (op) {
        case AtomicOp::Add: return add(old, operand, 1, type);
        case AtomicOp::Sub: return add(old, operand, -1, type);
        case AtomicOp::Exch:
        case AtomicOp::Store: return operand;
        case AtomicOp::Min: return is_less(operand, old, type) ? operand : old;
        case AtomicOp::Max: return is_less(old, operand, type) ? operand : old;
        case AtomicOp::Inc: return old >= operand ? 0 : old + 1;
        case AtomicOp::Dec: return old == 0 || old > operand ? operand : old - 1;
        case AtomicOp::Cas: return old == extra ? operand : old;
        case AtomicOp::And: return old & operand;
        case AtomicOp::Or: return old | operand;
        case AtomicOp::Xor: return old ^ operand;
        case AtomicOp::Load: return old;
        case AtomicOp::Custom: return std::bit_cast<__clinic::AtomicUpdate>(extra)(old, operand);
    }
    return old;
}

/// Gives the old value.
template <class Word>
Bits apply(Address address, Bits operand, Bits extra, AtomicOp op, AtomicType type) {
    Word* const word = pointer_to<Word>(address);
    const auto next_after = [&](Word old) {
        return static_cast<Word>(
            updated(old, static_cast<Word>(operand), op == AtomicOp::Cas ? static_cast<Word>(extra) : extra, op, type));
    };
    Word old = *word;
    if (are_workers_running) {
        while (!__atomic_compare_exchange_n(word, &old, next_after(old), true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
        }
    } else if (const Word next = next_after(old); next != old) {
        *word = next;
        ++visible_changes;
    }
    return old;
}

}  // namespace

Bits atomic_in_kernel(const Access& access, AtomicOp op, AtomicType type, Scope scope, Bits operand, Bits extra,
                      bool result_used, Address frame) {
    result_used = result_used && op != AtomicOp::Store;
    Access made = access;
    made.size = size_of(type);
    made.kind = op == AtomicOp::Load    ? AccessKind::Poll
                : scope == Scope::Block ? AccessKind::BlockAtomic
                                        : AccessKind::Atomic;
    made.is_copy = op == AtomicOp::Store || (op == AtomicOp::Exch && !result_used);
    if (takes_turns_at_atomics() && op == AtomicOp::Cas && !running_thread->polls.stalled) take_turns(frame);
    if (options.follows_accesses) {
        const AtomicAccess atomic{made, op, scope, result_used, __clinic::is_counting(op) && operand != 0};
        events.atomic_started(atomic);
        admit_in_kernel(made, made.size);
        events.atomic_finished(atomic);
    }
    const Bits old = made.size == 4   ? apply<std::uint32_t>(made.address, operand, extra, op, type)
                     : made.size == 8 ? apply<std::uint64_t>(made.address, operand, extra, op, type)
                     : made.size == 2 ? apply<std::uint16_t>(made.address, operand, extra, op, type)
                                      : apply<std::uint8_t>(made.address, operand, extra, op, type);
    if (result_used) poll_if_repeated(made.address, old, frame);
    if (takes_turns_at_atomics() && !(result_used && running_thread->polls.stalled)) take_turns(frame);
    return old;
}

}  // namespace clinic::device

void __clinic_device_fence(clinic::device::Scope scope) {
    clinic::device::running_thread->follows_fence = true;
    clinic::device::events.fenced(*clinic::device::running_thread, scope);
}
