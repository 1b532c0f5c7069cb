#include "front/cuda_errors.hpp"

#include <clang/Basic/DiagnosticSema.h>

#include "clinic/support/words.hpp"
#include "device_library.hpp"
#include "front/syntax_tree.hpp"

namespace clinic::compiler {
namespace {

namespace diag = clang::diag;

constexpr const char* kNameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

const clang::NamedDecl* declaration_in(const clang::Diagnostic& error) {
    for (unsigned index = 0; index < error.getNumArgs(); ++index) {
        if (error.getArgKind(index) == clang::DiagnosticsEngine::ak_nameddecl)
            return reinterpret_cast<const clang::NamedDecl*>(error.getRawArg(index));
    }
    return nullptr;
}

BrokenRule wrong_side_reference(const clang::FunctionDecl* caller, const clang::NamedDecl& target) {
    const std::string name = target.getQualifiedNameAsString();
    if (llvm::isa<clang::FunctionDecl>(target)) return wrong_side_call(caller, name, !is_library(target));
    return {fmt::format("{} uses `{}`, which is a host variable", describe(caller), name),
            support::is_listed(name, "std::cout std::cerr stdout stderr")
                ? device_alternative(name, false)
                : "The GPU has its own memory. Pass the value as a parameter, or declare the variable __constant__ or "
                  "__device__."};
}

/// The array in whose declarator the error lies.
std::string array_name(const clang::Diagnostic& error, std::string_view line) {
    const clang::SourceManager& sources = error.getSourceManager();
    const std::size_t column = sources.getSpellingColumnNumber(sources.getFileLoc(error.getLocation())) - 1;
    const std::size_t after_name = std::min(line.find_first_not_of(kNameLetters, column), line.size());
    const llvm::StringRef before = llvm::StringRef(line.substr(0, line.rfind('[', after_name))).rtrim();
    return before.substr(before.find_last_not_of(kNameLetters) + 1).str();
}

BrokenRule variable_length_array(const clang::Diagnostic& error, std::string_view line) {
    const std::string name = array_name(error, line);
    if (support::mentions(line, "__shared__")) {
        return {fmt::format("the size of the __shared__ array `{}` is not known until the program runs", name),
                "Its size must be a constant, and blockDim and parameters are not. Use a constant, or declare it "
                "`extern __shared__` with [] and pass its bytes as the third value between <<< and >>>."};
    }
    return {fmt::format("the size of the array `{}` is not known until the program runs", name),
            "In device code an array's size must be a constant. Use the largest size that can occur."};
}

std::optional<BrokenRule> broken_declaration(const clang::Diagnostic& error, std::string_view line) {
    switch (error.getID()) {
        case diag::err_kern_type_not_void_return:
            return BrokenRule{"this kernel returns a value, but a kernel must return void",
                              "Many threads run a kernel after the launch has returned, so nobody could receive the "
                              "value. Store results through a pointer to device memory."};
        case diag::err_kern_is_nonstatic_method:
            return BrokenRule{"this kernel is a member of a class",
                              "Declare it outside the class, and pass it the object or its members."};
        case diag::err_shared_var_init:
            return BrokenRule{"a __shared__ variable cannot have an initial value",
                              "All threads of the block have the one variable. Let one of them set it, and then call "
                              "__syncthreads()."};
        case diag::err_cuda_host_shared:
            return BrokenRule{"host code declares a __shared__ variable, which only a block of threads can have",
                              "If this function is meant to run on the GPU, mark it __global__ or __device__."};
        case diag::err_cuda_nonstatic_constdev:
            return BrokenRule{"a __device__, __constant__ or __managed__ variable cannot be declared inside a function",
                              "It lives as long as the program does. Declare it outside every function."};
        case diag::err_dynamic_var_init:
        case diag::err_ref_bad_target_global_initializer: return not_constant_initial_value();
        case diag::err_cuda_ovl_target:
            return BrokenRule{"this function was declared __global__ in one place, and is defined without it",
                              "A kernel's declaration and its definition both need the keyword."};
        case diag::err_cuda_vla: return variable_length_array(error, line);
        default: break;
    }
    if (error.getID() == diag::err_attributes_are_not_compatible && support::mentions(line, "__global__")) {
        return BrokenRule{"a function cannot be __global__ and also __device__ or __host__",
                          "A kernel is launched, and a __device__ function is called. Keep one keyword."};
    }
    if (!support::mentions(line, "__shared__")) return std::nullopt;
    switch (error.getID()) {
        case diag::err_vla_decl_has_static_storage:
        case diag::err_vla_decl_has_extern_linkage:
        case diag::err_vla_decl_in_file_scope: return variable_length_array(error, line);
        case diag::err_typecheck_incomplete_array_needs_initializer:
            return BrokenRule{"this __shared__ array has no size",
                              "Give it a constant size, or write `extern` before it and pass its bytes as the third "
                              "value between <<< and >>>."};
        case diag::err_redeclaration_different_type:
        case diag::err_redefinition_different_type:
            return BrokenRule{fmt::format("the extern __shared__ array `{}` is declared with two different types",
                                          array_name(error, line)),
                              "All declarations of one name are one array. Use another name, or declare it as bytes "
                              "and cast the pointer."};
        default: return std::nullopt;
    }
}

}  // namespace

BrokenRule not_a_kernel(const std::string& launched) {
    return {fmt::format("`{}` is launched, but it is not a kernel", launched),
            fmt::format("Only a __global__ function can be launched with <<< >>>. Mark `{}` __global__.", launched)};
}

BrokenRule not_constant_initial_value() {
    return {"the initial value of this variable is not a constant",
            "No code runs to initialise a variable on the device. Compute the value on the host and copy it with "
            "cudaMemcpyToSymbol."};
}

BrokenRule wrong_side_call(const clang::FunctionDecl* caller, const std::string& callee, bool callee_is_users) {
    if (caller != nullptr && !runs_on_host(*caller)) {
        return {fmt::format("{} calls `{}`, which is a host function", describe(caller), callee),
                device_alternative(callee, callee_is_users)};
    }
    const bool is_on_both = caller != nullptr && runs_on_device(*caller);
    if (is_on_both && caller->getASTContext().getLangOpts().CUDAIsDevice) {
        return {fmt::format("{} calls `{}`, which is a host function", describe(caller), callee),
                "Put the host's version under #ifndef __CUDA_ARCH__."};
    }
    return {fmt::format("{} calls `{}`, which is a __device__ function", describe(caller), callee),
            is_on_both ? "Put the device's version under #ifdef __CUDA_ARCH__, or mark the function __device__ alone."
            : callee_is_users ? fmt::format("Mark `{}` __host__ __device__ to have it on both sides.", callee)
                              : "If this function is meant to run on the GPU, mark it __global__ or __device__."};
}

std::optional<BrokenRule> rule_broken_by(const clang::Diagnostic& error, const clang::FunctionDecl* caller,
                                         std::string_view line) {
    const clang::NamedDecl* subject = declaration_in(error);
    const std::string name = subject != nullptr ? subject->getQualifiedNameAsString() : "";
    switch (error.getID()) {
        case diag::err_ref_bad_target:
            if (subject == nullptr) return std::nullopt;
            return wrong_side_reference(caller, *subject);
        case diag::err_capture_bad_target:
            return BrokenRule{fmt::format("a lambda in device code refers to `{}`, which is a host variable", name),
                              "Capture it by value, with [=]."};
        case diag::err_global_call_not_config:
            return BrokenRule{fmt::format("the kernel `{}` is called like an ordinary function", name),
                              fmt::format("A kernel needs to know how many threads to run: {}<<<blocks, "
                                          "threads>>>(...). A helper for other kernels is marked __device__.",
                                          name)};
        case diag::err_kern_call_not_global_function: return not_a_kernel(name);
        case diag::err_cuda_device_exceptions:
            return BrokenRule{"device code cannot use `throw` or `try`",
                              "A GPU has no exceptions. Store an error code in device memory, or use assert."};
        case diag::err_typecheck_assign_const:
            if (!support::is_listed(name, "threadIdx blockIdx blockDim gridDim")) return std::nullopt;
            return BrokenRule{"threadIdx, blockIdx, blockDim and gridDim can only be read",
                              "The launch sets them. Copy the value into a variable of your own, and change that."};
        default: return broken_declaration(error, line);
    }
}

}  // namespace clinic::compiler
