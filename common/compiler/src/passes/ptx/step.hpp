// One PTX instruction while it is being turned into IR. What it cannot make sense of, it throws as NotUnderstood.
#pragma once

#include "clinic/compiler/ptx.hpp"
#include "passes/ir.hpp"
#include "passes/ptx/syntax.hpp"

namespace clinic::compiler::ptx {

using abi::ptx::Type;
using llvm::Value;

/// By name, the innermost scope last. An input is its value, and any other register is an alloca of 64 bits.
struct Register {
    Value* input = nullptr;
    llvm::AllocaInst* storage = nullptr;
    bool is_predicate = false;
};
using Scopes = std::vector<std::map<std::string, Register>>;

/// Any scalar, with zeros above its own bits.
Value* to_word(Builder& builder, Value* value);
Value* from_word(Builder& builder, Value* word, llvm::Type* type);

struct NamedType {
    Type type = Type::U32;
    bool is_pair = false;  ///< Such as `.f16x2`.

    unsigned bits() const { return abi::ptx::bits_of(type) * (is_pair ? 2 : 1); }
};

class Step {
public:
    Step(Builder& ir, const Scopes& scopes, const Statement& statement);

    /// Whether the instruction has this modifier, which then counts as understood.
    bool take(std::string_view modifier);
    /// The position in the list of the first of these that it has.
    std::optional<unsigned> take_one_of(std::string_view modifiers);
    /// Takes the modifiers that start with one of these, and change only speed.
    void ignore(std::string_view prefixes);
    std::optional<NamedType> take_type_if_any();
    NamedType take_type();
    void require_all_taken() const;

    std::size_t operand_count() const { return operands_.size(); }
    const Operand& operand(std::size_t index) const;
    /// The members of `{a, b}`, or the one operand.
    std::vector<Operand> members(std::size_t index) const;

    /// As a word. `type` says what the digits of a number stand for.
    Value* read(const Operand& source, Type type = Type::U32);
    Value* read(std::size_t index, Type type = Type::U32) { return read(operand(index), type); }
    Value* read32(std::size_t index) { return builder.CreateTrunc(read(index), builder.getInt32Ty()); }
    Value* test(const Operand& predicate) { return builder.CreateTrunc(read(predicate), builder.getInt1Ty()); }
    bool is_predicate(const Operand& named) const {
        return find(named.text) != nullptr && find(named.text)->is_predicate;
    }
    void write(const Operand& target, Value* value);
    /// `[a + b]` as a pointer. The address of shared memory may have only 32 bits.
    Value* address(std::size_t index, bool is_shared);
    Value* shared_pointer(Value* word);

    Value* call(llvm::StringRef name, llvm::ArrayRef<Value*> arguments, unsigned result_bits = 0) {
        return call_runtime(builder, name, arguments, result_bits != 0 ? builder.getIntNTy(result_bits) : nullptr);
    }

    Builder& builder;
    std::string opcode;

private:
    const Register* find(const std::string& name) const;
    Value* number(const std::string& text, Type type);
    Value* special_register(std::string_view name);

    const Scopes& scopes_;
    const std::vector<Operand>& operands_;
    std::vector<std::string> modifiers_;
};

// Each of these is false for an opcode that is not of its kind.
bool translate_arithmetic(Step& step);
bool translate_access(Step& step);
bool translate_meeting(Step& step);
bool translate_matrices(Step& step);

}  // namespace clinic::compiler::ptx
