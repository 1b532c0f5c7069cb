// PTX in which threads meet: shuffles, votes and barriers.
#include "clinic/support/words.hpp"
#include "clinic_cuda/base/entry_points.h"
#include "passes/ptx/step.hpp"

namespace clinic::compiler::ptx {
namespace {

using __clinic::WarpOp;

Value* across_warp(Step& step, WarpOp op, Value* mask, Value* value, Value* lane = nullptr) {
    Builder& builder = step.builder;
    return step.call("__clinic_device_warp",
                     {builder.getInt8(static_cast<std::uint8_t>(op)), mask, to_word(builder, value),
                      lane != nullptr ? lane : builder.getInt32(0), builder.getInt32(32)},
                     64);
}

/// The third input holds the highest or lowest lane that may be read, and above it the bits that name a section.
void translate_shuffle(Step& step) {
    Builder& builder = step.builder;
    const auto mode = step.take_one_of("up down bfly idx");
    if (!mode || !step.take("sync") || !step.take("b32")) throw NotUnderstood();
    Value* lane = builder.CreateTrunc(step.read(Operand{.text = "%laneid"}), builder.getInt32Ty());
    Value* operand = builder.CreateAnd(step.read32(2), 31);
    Value* section = builder.CreateAnd(builder.CreateLShr(step.read32(3), 8), 31);
    Value* first = builder.CreateAnd(lane, section);
    const auto in_section = [&](Value* place) {
        return builder.CreateOr(first, builder.CreateAnd(place, builder.CreateXor(section, 31)));
    };
    Value* limit = in_section(step.read32(3));
    Value* source = *mode == 0   ? builder.CreateSub(lane, operand)
                    : *mode == 1 ? builder.CreateAdd(lane, operand)
                    : *mode == 2 ? builder.CreateXor(lane, operand)
                                 : in_section(operand);
    Value* is_valid = *mode == 0 ? builder.CreateICmpSGE(source, limit) : builder.CreateICmpSLE(source, limit);
    const std::vector<Operand> targets = step.members(0);
    step.write(targets.front(), across_warp(step, WarpOp::ShuffleIndex, step.read32(4), step.read32(1),
                                            builder.CreateSelect(is_valid, source, lane)));
    if (targets.size() > 1) step.write(targets.back(), is_valid);
}

/// `vote`, `match` and `redux`.
void translate_collective(Step& step) {
    using enum WarpOp;
    const NamedType named = step.take_type();
    const bool is_signed = abi::ptx::is_signed(named.type);
    const auto form = step.take_one_of("ballot all any uni add min max and or xor");
    if (!form || !step.take("sync") || (step.opcode == "redux" && !abi::ptx::is_integer(named.type)))
        throw NotUnderstood();
    WarpOp op = std::array{Ballot,
                           All,
                           Any,
                           Uniform,
                           ReduceAdd,
                           is_signed ? ReduceMinSigned : ReduceMinUnsigned,
                           is_signed ? ReduceMaxSigned : ReduceMaxUnsigned,
                           ReduceAnd,
                           ReduceOr,
                           ReduceXor}[*form];
    if (step.opcode == "match") op = op == All ? MatchAll : MatchAny;
    Value* value =
        step.builder.CreateTrunc(step.read(1), step.builder.getIntNTy(step.opcode == "vote" ? 1 : named.bits()));
    Value* result = across_warp(step, op, step.read32(2), value);
    const std::vector<Operand> targets = step.members(0);
    step.write(targets.front(), result);
    if (targets.size() > 1) step.write(targets.back(), step.builder.CreateIsNotNull(result));
}

void pass_block_barrier(Step& step) {
    cast<llvm::CallInst>(step.call("__clinic_device_barrier", {}))->getCalledFunction()->setConvergent();
}

bool is_zero(const Value* value) { return isa<llvm::Constant>(value) && cast<llvm::Constant>(value)->isNullValue(); }

void translate_barrier(Step& step) {
    Builder& builder = step.builder;
    step.take("cta");
    step.take("aligned");
    if (step.take("warp") && step.take("sync")) {
        across_warp(step, WarpOp::Sync, step.read32(0), builder.getInt32(0));
    } else if (step.take("red")) {
        const auto form = step.take_one_of("popc or and");
        if (!form || step.operand_count() != 3) throw NotUnderstood();
        step.take_type();
        Value* vote = builder.CreateXor(step.test(step.operand(2)), *form == 2 ? 1 : 0);
        step.call("__clinic_device_cast_vote", {builder.CreateZExt(vote, builder.getInt32Ty())});
        pass_block_barrier(step);
        Value* count = step.call("__clinic_device_count_votes", {}, 32);
        step.write(step.operand(0), *form == 0   ? count
                                    : *form == 1 ? builder.CreateIsNotNull(count)
                                                 : builder.CreateIsNull(count));
    } else if (const auto only_arrives = step.take_one_of("sync arrive")) {
        Value* number = step.read32(0);
        if (step.operand_count() == 1 && is_zero(number)) return pass_block_barrier(step);
        Value* threads = step.operand_count() > 1 ? step.read32(1) : builder.getInt32(0);
        Value* parity = step.call("__clinic_device_phase_arrive_at", {number, threads}, 32);
        if (*only_arrives == 0) step.call("__clinic_device_phase_wait_at", {number, parity});
    } else {
        throw NotUnderstood();
    }
}

}  // namespace

bool translate_meeting(Step& step) {
    const std::string& opcode = step.opcode;
    Value* zero = step.builder.getInt32(0);
    if (opcode == "shfl") {
        translate_shuffle(step);
    } else if (support::is_listed(opcode, "vote match redux")) {
        translate_collective(step);
    } else if (opcode == "activemask" && step.take("b32")) {
        step.write(step.operand(0), across_warp(step, WarpOp::ActiveMask, zero, zero));
    } else if (opcode == "bar" || opcode == "barrier") {
        translate_barrier(step);
    } else if (opcode == "nanosleep" && step.take("u32")) {
        step.call("__clinic_device_sleep", {step.read32(0)});
    } else if (opcode == "trap" || opcode == "brkpt") {
        step.call("__clinic_device_trap", {});
    } else {
        // A launch here never starts before the one ahead of it has ended.
        return opcode == "griddepcontrol" && step.take("wait launch_dependents");
    }
    return true;
}

}  // namespace clinic::compiler::ptx
