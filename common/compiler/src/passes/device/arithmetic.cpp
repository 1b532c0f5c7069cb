// Arithmetic as a GPU does it, so that results are the same as there, and the same on every CPU.
#include <llvm/IR/PatternMatch.h>

#include "passes/device/steps.hpp"
#include "passes/inlining.hpp"

namespace clinic::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr llvm::StringLiteral kQuotient = "clinic.quotient.";

void replace(Instruction& old, Value* result) {
    old.replaceAllUsesWith(result);
    old.eraseFromParent();
}

Value* quotient(Builder& builder, Value* result, Value* is_undefined) {
    const std::string name = kQuotient.str() + std::to_string(result->getType()->getIntegerBitWidth());
    return call_runtime(builder, name, {result, is_undefined}, result->getType());
}

void note_if(Builder& builder, Value* condition, abi::Arithmetic what) {
    // A library knows what it is doing.
    if (!is_users(*builder.GetInsertBlock()->getParent())) return;
    call_runtime_if(builder, condition, Effect::Reports, "__clinic_odd_arithmetic",
                    {builder.getInt64(static_cast<std::uint64_t>(what))});
}

/// A GPU does not trap, and a quotient by zero has all bits set.
void lower_division(llvm::BinaryOperator& division) {
    Value* dividend = division.getOperand(0);
    Value* divisor = division.getOperand(1);
    llvm::Type* type = division.getType();
    const auto* known = dyn_cast<llvm::ConstantInt>(divisor);
    if (known != nullptr && !known->isZero() && !known->isMinusOne()) return;
    Builder builder(&division);
    Value* all_ones = llvm::Constant::getAllOnesValue(type);
    Value* is_zero = builder.CreateIsNull(divisor);
    Value* would_trap = is_zero;
    if (division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem) {
        Value* lowest = llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getIntegerBitWidth()));
        would_trap = builder.CreateOr(is_zero, builder.CreateAnd(builder.CreateICmpEQ(dividend, lowest),
                                                                 builder.CreateICmpEQ(divisor, all_ones)));
    }
    Value* safe = builder.CreateBinOp(division.getOpcode(), dividend,
                                      builder.CreateSelect(would_trap, llvm::ConstantInt::get(type, 1), divisor));
    replace(division, quotient(builder, builder.CreateSelect(is_zero, all_ones, safe), is_zero));
}

/// A GPU shifts all bits out, where a CPU takes the count modulo the width.
void lower_shift(llvm::BinaryOperator& shift) {
    Value* count = shift.getOperand(1);
    Value* most = llvm::ConstantInt::get(shift.getType(), shift.getType()->getIntegerBitWidth() - 1);
    Builder builder(&shift);
    Value* is_wide = builder.CreateICmpUGT(count, most);
    if (is_wide == builder.getFalse()) return shift.dropPoisonGeneratingFlags();
    note_if(builder, is_wide, abi::Arithmetic::WideShift);
    Value* result = builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0),
                                        builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, count, most));
    if (shift.getOpcode() != Instruction::AShr)
        result = builder.CreateSelect(is_wide, llvm::Constant::getNullValue(shift.getType()), result);
    replace(shift, result);
}

/// Clang marks the operations on signed types as never overflowing. Here they wrap.
void lower_overflow(llvm::BinaryOperator& operation) {
    const bool is_signed = operation.hasNoSignedWrap();
    operation.dropPoisonGeneratingFlags();
    if (!is_signed || !is_users(*operation.getFunction())) return;
    Builder builder(&operation);
    const auto id = operation.getOpcode() == Instruction::Add   ? llvm::Intrinsic::sadd_with_overflow
                    : operation.getOpcode() == Instruction::Sub ? llvm::Intrinsic::ssub_with_overflow
                                                                : llvm::Intrinsic::smul_with_overflow;
    Value* both =
        builder.CreateIntrinsic(id, {operation.getType()}, {operation.getOperand(0), operation.getOperand(1)});
    note_if(builder, builder.CreateExtractValue(both, 1), abi::Arithmetic::Overflow);
    replace(operation, builder.CreateExtractValue(both, 0));
}

/// A GPU saturates to 32 or 64 bits. A NaN gives 0 from a float to 32 bits, and otherwise only the highest bit.
void lower_cast(llvm::CastInst& conversion) {
    Builder builder(&conversion);
    Value* real = conversion.getOperand(0);
    llvm::IntegerType* wide = builder.getIntNTy(std::max(32U, conversion.getType()->getIntegerBitWidth()));
    const auto id = isa<llvm::FPToSIInst>(conversion) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    Value* result = builder.CreateIntrinsic(id, {wide, real->getType()}, {real});
    if (real->getType()->isDoubleTy() || wide->getBitWidth() > 32) {
        result = builder.CreateSelect(builder.CreateFCmpUNO(real, real),
                                      builder.getInt(llvm::APInt::getSignMask(wide->getBitWidth())), result);
    }
    replace(conversion, builder.CreateTrunc(result, conversion.getType()));
}

/// Clang works out `1 / 0` and `1 << 40` by itself, to a value that the optimiser would take for anything.
void replace_poison(Instruction& instruction) {
    if (isa<llvm::InsertValueInst, llvm::PHINode>(instruction)) return;
    for (llvm::Use& operand : instruction.operands()) {
        if (!isa<llvm::PoisonValue>(operand) || !operand->getType()->isIntegerTy()) continue;
        Builder builder(&instruction);
        note_if(builder, builder.getTrue(), abi::Arithmetic::Constant);
        operand.set(llvm::Constant::getNullValue(operand->getType()));
    }
}

void fuse(Instruction& sum) {
    namespace match = llvm::PatternMatch;
    for (const unsigned side : {0U, 1U}) {
        Value* left = nullptr;
        Value* right = nullptr;
        if (!match::match(sum.getOperand(side), match::m_FMul(match::m_Value(left), match::m_Value(right))) ||
            !cast<Instruction>(sum.getOperand(side))->hasAllowContract()) {
            continue;
        }
        Builder builder(&sum);
        Value* addend = sum.getOperand(1 - side);
        if (sum.getOpcode() == Instruction::FSub)
            (side == 0 ? addend : left) = builder.CreateFNeg(side == 0 ? addend : left);
        return replace(sum, builder.CreateFMA(left, right, addend));
    }
}

/// A value that is only moved keeps its bits.
bool may_be_computed(const Value* value, llvm::SmallPtrSetImpl<const Value*>& seen) {
    if (!seen.insert(value).second) return false;
    if (isa<llvm::PHINode, llvm::SelectInst>(value)) {
        return llvm::any_of(cast<Instruction>(value)->operands(), [&](const Value* each) {
            return each->getType()->isFloatTy() && may_be_computed(each, seen);
        });
    }
    if (const auto* call = dyn_cast<llvm::CallInst>(value))
        return is_pure_call(*call) && call->getIntrinsicID() != llvm::Intrinsic::copysign &&
               !callee_name(*call).starts_with("__clinic") && call->getIntrinsicID() != llvm::Intrinsic::fabs;
    return isa<llvm::BinaryOperator>(value);
}

/// A GPU's arithmetic on floats makes one NaN, and each kind of CPU another. Only these instructions could show that.
void settle_nans(Instruction& instruction) {
    const auto* call = dyn_cast<llvm::CallInst>(&instruction);
    if (!isa<llvm::StoreInst, llvm::BitCastInst, llvm::FPExtInst, llvm::ReturnInst, llvm::InsertValueInst>(
            instruction) &&
        (call == nullptr || is_pure_call(*call)))
        return;
    for (llvm::Use& operand : instruction.operands()) {
        llvm::SmallPtrSet<const Value*, 8> seen;
        if (!operand->getType()->isFloatTy() || !may_be_computed(operand, seen)) continue;
        Builder builder(&instruction);
        // In bits, since the optimiser takes one NaN to be as good as another.
        Value* bits = builder.CreateBitCast(operand, builder.getInt32Ty());
        Value* is_nan = builder.CreateICmpUGT(builder.CreateAnd(bits, 0x7fff'ffff), builder.getInt32(0x7f80'0000));
        operand.set(builder.CreateBitCast(builder.CreateSelect(is_nan, builder.getInt32(0x7fff'ffff), bits),
                                          builder.getFloatTy()));
    }
}

/// Whether the instruction can turn finite numbers into an infinity or a NaN.
bool can_leave_the_numbers(const Instruction& instruction) {
    if (!instruction.getType()->isFloatTy() && !instruction.getType()->isDoubleTy()) return false;
    if (isa<llvm::BinaryOperator, llvm::FPTruncInst>(instruction)) return true;
    const auto* call = dyn_cast<llvm::CallInst>(&instruction);
    if (call == nullptr || !is_pure_call(*call)) return false;
    const llvm::StringRef name = callee_name(*call);
    return !name.contains("min") && !name.contains("max") && !name.contains("abs") && !name.contains("copysign");
}

/// Tells the runtime of a result that is not finite. Of a line's chain of operations, only the last is looked at.
void watch_result(Instruction& instruction) {
    const llvm::DebugLoc& place = instruction.getDebugLoc();
    if (!can_leave_the_numbers(instruction) || !place || place.getLine() == 0) return;
    const auto carries_it_on = [&](const llvm::User* user) {
        const auto* next = cast<Instruction>(user);
        return next->use_empty() ? isa<llvm::BinaryOperator>(next)
                                 : can_leave_the_numbers(*next) && next->getDebugLoc() &&
                                       next->getDebugLoc().getLine() == place.getLine();
    };
    if (llvm::all_of(instruction.users(), carries_it_on)) return;
    Builder builder(instruction.getNextNode());
    builder.SetCurrentDebugLocation(place);
    Value* is_odd = builder.CreateFCmpUEQ(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, &instruction),
                                          llvm::ConstantFP::getInfinity(instruction.getType()));
    call_runtime_if(builder, is_odd, Effect::Reports, "__clinic_not_finite",
                    {builder.CreateFPExt(&instruction, builder.getDoubleTy())});
}

}  // namespace

void lower_arithmetic(llvm::Function& function) {
    for (Instruction* instruction : instructions_of(function)) {
        replace_poison(*instruction);
        if (!instruction->getType()->isIntegerTy()) continue;
        if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
            lower_cast(*cast<llvm::CastInst>(instruction));
        } else if (auto* operation = dyn_cast<llvm::BinaryOperator>(instruction)) {
            if (operation->isIntDivRem()) {
                lower_division(*operation);
            } else if (operation->isShift()) {
                lower_shift(*operation);
            } else if (isa<llvm::OverflowingBinaryOperator>(operation)) {
                lower_overflow(*operation);
            }
        }
    }
}

bool is_quotient(const llvm::CallBase& call) { return callee_name(call).starts_with(kQuotient); }

void finish_arithmetic(llvm::Function& function) {
    for (Instruction* instruction : instructions_of(function)) {
        const bool adds =
            instruction->getOpcode() == Instruction::FAdd || instruction->getOpcode() == Instruction::FSub;
        if (adds && instruction->hasAllowContract()) fuse(*instruction);
    }
    for (Instruction* instruction : instructions_of(function)) {
        // Or the back end would fuse more, on some CPUs.
        if (isa<llvm::FPMathOperator>(instruction)) instruction->copyFastMathFlags(llvm::FastMathFlags());
        settle_nans(*instruction);
    }
    for (Instruction* instruction : instructions_of(function)) watch_result(*instruction);
}

}  // namespace clinic::compiler
