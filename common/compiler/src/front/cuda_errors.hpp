// Explains those of Clang's errors that are about a rule of CUDA.
#pragma once

#include <optional>
#include <string>

namespace clang {
class Diagnostic;
class FunctionDecl;
}  // namespace clang

namespace clinic::compiler {

struct BrokenRule {
    std::string message;
    std::string advice;
};

/// `caller` is the function that holds the error, or null.
std::optional<BrokenRule> rule_broken_by(const clang::Diagnostic& error, const clang::FunctionDecl* caller,
                                         std::string_view line);

/// For a call of a function that only the other side has.
BrokenRule wrong_side_call(const clang::FunctionDecl* caller, const std::string& callee, bool callee_is_users);

BrokenRule not_a_kernel(const std::string& launched);
/// For a variable of the device.
BrokenRule not_constant_initial_value();

}  // namespace clinic::compiler
