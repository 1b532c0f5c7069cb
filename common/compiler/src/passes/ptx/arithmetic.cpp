// PTX that only computes. Moves and choices become IR, so that unwritten values pass through them exactly, and the
// runtime works out the rest.
#include <bit>

#include "clinic/support/words.hpp"
#include "passes/ptx/step.hpp"

namespace clinic::compiler::ptx {
namespace {

using abi::ptx::Instruction;
using abi::ptx::Operation;

Value* compute(Step& step, const Instruction& instruction, llvm::SmallVector<Value*, 5> operands) {
    operands.resize(4, step.builder.getInt64(0));
    operands.insert(operands.begin(), step.builder.getInt64(std::bit_cast<std::uint64_t>(instruction)));
    return step.call("__clinic_math_ptx", operands, 64);
}

Value* part_of(Builder& builder, Value* word, unsigned index, unsigned bits) {
    return builder.CreateLShr(word, std::uint64_t{index} * bits);
}

Value* packed(Builder& builder, llvm::ArrayRef<Value*> parts, unsigned bits) {
    Value* word = builder.getInt64(0);
    for (const auto [index, part] : llvm::enumerate(parts))
        word = builder.CreateOr(word, builder.CreateShl(builder.CreateAnd(part, ~0ULL >> (64 - bits)), index * bits));
    return word;
}

void translate_move(Step& step) {
    const NamedType named = step.take_type();
    llvm::SmallVector<Value*> parts;
    for (const Operand& source : step.members(1)) parts.push_back(step.read(source, named.type));
    Value* word = parts.size() == 1 ? parts.front() : packed(step.builder, parts, named.bits() / parts.size());
    const std::vector<Operand> targets = step.members(0);
    for (const auto [index, target] : llvm::enumerate(targets))
        step.write(target, part_of(step.builder, word, index, named.bits() / targets.size()));
}

constexpr std::string_view kLogic = "and or xor";

Value* combined(Builder& builder, std::string_view name, Value* a, Value* b) {
    return name == "and" ? builder.CreateAnd(a, b) : name == "or" ? builder.CreateOr(a, b) : builder.CreateXor(a, b);
}

Value* compare(Step& step, Type type, unsigned relations, Value* a, Value* b) {
    const auto modifiers = static_cast<std::uint16_t>(step.take("ftz") ? abi::ptx::kFlushToZero : 0);
    const Instruction instruction{Operation::setp, type, type, {}, static_cast<std::uint16_t>(relations), modifiers};
    return step.builder.CreateTrunc(compute(step, instruction, {a, b}), step.builder.getInt1Ty());
}

/// `setp` and `set`.
void translate_comparison(Step& step) {
    Builder& builder = step.builder;
    // A name's position is its set of relations, less one. The last four are for unsigned numbers.
    const auto position = step.take_one_of("lt eq le gt ne ge num nan ltu equ leu gtu neu geu lo ls hi hs");
    const Type result = step.opcode == "set" ? step.take_type().type : Type::Predicate;
    const NamedType named = step.take_type();
    if (!position || named.is_pair || (result > Type::S64 && result != Type::F32 && result != Type::Predicate))
        throw NotUnderstood();
    const unsigned relations = *position < 14 ? *position + 1 : std::array{1, 3, 4, 6}[*position - 14];
    Value* holds = compare(step, named.type, relations, step.read(1, named.type), step.read(2, named.type));
    const auto logic = step.take_one_of(kLogic);
    for (const Operand& target : step.members(0)) {
        Value* answer = holds;
        if (logic) answer = combined(builder, support::split(kLogic, ' ')[*logic], holds, step.test(step.operand(3)));
        const std::uint64_t truth = result == Type::Predicate ? 1 : result == Type::F32 ? 0x3f80'0000 : ~0ULL;
        step.write(target, builder.CreateSelect(answer, builder.getInt64(truth), builder.getInt64(0)));
        holds = builder.CreateNot(holds);
    }
}

/// `selp` and `slct`.
void translate_choice(Step& step) {
    const Type type = step.take_type().type;
    Value* first = step.test(step.operand(3));
    if (step.opcode == "slct") {
        const Type sign = step.take_type().type;
        first =
            compare(step, sign, abi::ptx::kEqual | abi::ptx::kGreater, step.read(3, sign), step.builder.getInt64(0));
    }
    step.write(step.operand(0), step.builder.CreateSelect(first, step.read(1, type), step.read(2, type)));
}

void translate_computation(Step& step, Operation operation) {
    const NamedType named = step.take_type();
    const NamedType source = step.take_type_if_any().value_or(named);
    // A video instruction's third type must be like its second, and that of `cvt.pack` is plain bits.
    if (const auto third = step.take_type_if_any(); third && third->type != source.type && operation != Operation::cvt)
        throw NotUnderstood();
    Instruction instruction{operation, named.type, source.type};
    while (const auto bit = step.take_one_of("hi wide sat ftz relu NaN satfinite cc l clamp shiftamt add pack"))
        instruction.modifiers |= 1U << *bit;
    if (const auto mode = step.take_one_of("rn rz rp rm rna rni rzi rpi rmi")) {
        instruction.rounding = static_cast<abi::ptx::Rounding>(*mode % 5);
        if (*mode >= 5) instruction.modifiers |= abi::ptx::kWhole;
    }
    while (step.take("lo r wrap approx full")) {
    }
    llvm::SmallVector<Value*, 5> operands;
    for (std::size_t index = 1; index < step.operand_count(); ++index)
        operands.push_back(step.read(index, source.type));
    if (operands.empty() || operands.size() > 4) throw NotUnderstood();
    if (!named.is_pair) return step.write(step.operand(0), compute(step, instruction, operands));

    llvm::SmallVector<Value*> halves;
    for (const unsigned half : {0U, 1U}) {
        llvm::SmallVector<Value*, 5> parts;
        for (Value* each : operands) parts.push_back(part_of(step.builder, each, half, abi::ptx::bits_of(source.type)));
        // Of two single values, the first makes the upper half.
        if (!source.is_pair) parts = {half == 0 ? operands.back() : operands.front()};
        halves.push_back(compute(step, instruction, parts));
    }
    step.write(step.operand(0), packed(step.builder, halves, abi::ptx::bits_of(named.type)));
}

}  // namespace

bool translate_arithmetic(Step& step) {
    static const std::map<std::string, Operation> kOperations{
#define CLINIC_PTX_NAME(name) {#name, Operation::name},
        CLINIC_PTX_OPERATIONS(CLINIC_PTX_NAME)
#undef CLINIC_PTX_NAME
    };
    const std::string& opcode = step.opcode;
    if (opcode == "mov") {
        translate_move(step);
    } else if (opcode == "setp" || opcode == "set") {
        translate_comparison(step);
    } else if (opcode == "selp" || opcode == "slct") {
        translate_choice(step);
    } else if (opcode == "not" || support::is_listed(opcode, kLogic)) {
        step.take_type();
        Value* first = step.read(1);
        step.write(step.operand(0), opcode == "not" ? step.builder.CreateNot(first)
                                                    : combined(step.builder, opcode, first, step.read(2)));
    } else if (const auto known = kOperations.find(opcode); known != kOperations.end()) {
        translate_computation(step, known->second);
    } else {
        return false;
    }
    return true;
}

}  // namespace clinic::compiler::ptx
