// The text of an `asm` statement in device code, as a list of statements.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace clinic::compiler::ptx {

/// PTX that we cannot read, or do not carry out.
struct NotUnderstood : std::exception {};

struct Operand {
    enum class Kind { Name, Number, List, Address, Either } kind = Kind::Name;
    std::string text;            ///< A name such as `$1` or `%laneid`, or a number as it is written.
    std::vector<Operand> parts;  ///< Of `{a, b}`, of `[a + b]` and of `a|b`.
    bool is_negated = false;     ///< By `!`.
};

struct Statement {
    enum class Kind { Instruction, Label, Registers, Open, Close } kind = Kind::Instruction;
    std::string name;  ///< A label, an opcode with its modifiers, or `.reg` with the type.
    std::optional<Operand> guard;
    std::vector<Operand> operands;  ///< Or the registers that are declared.
};

std::vector<Statement> parse(std::string_view text);

}  // namespace clinic::compiler::ptx
