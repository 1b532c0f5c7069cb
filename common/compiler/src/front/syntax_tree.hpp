// Small questions about Clang's syntax tree.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include "job.hpp"

namespace clinic::compiler {

inline report::Place place_of(const clang::SourceManager& sources, clang::SourceLocation location) {
    const clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(location));
    if (place.isInvalid()) return {};
    return {as_given(place.getFilename()), static_cast<int>(place.getLine())};
}

inline bool is_library(const clang::Decl& declaration) {
    return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

/// Whether the source has the attribute, as opposed to Clang having added it.
template <class Attribute>
bool is_marked(const clang::Decl& declaration) {
    const auto all = declaration.specific_attrs<Attribute>();
    return std::any_of(all.begin(), all.end(), [](const Attribute* attribute) { return !attribute->isImplicit(); });
}

inline bool is_kernel(const clang::FunctionDecl& function) { return function.hasAttr<clang::CUDAGlobalAttr>(); }

inline bool runs_on_device(const clang::FunctionDecl& function) {
    return is_kernel(function) || function.hasAttr<clang::CUDADeviceAttr>();
}

/// Marks a `__device__` constructor that Clang is told the host has too.
inline constexpr const char* kDeviceConstructor = "clinic_device_constructor";

inline bool runs_on_host(const clang::FunctionDecl& function) {
    const auto* mark = function.getAttr<clang::AnnotateAttr>();
    if (mark != nullptr && mark->getAnnotation() == kDeviceConstructor) return false;
    return !runs_on_device(function) || function.hasAttr<clang::CUDAHostAttr>();
}

/// "the kernel `scale`"
inline std::string describe(const clang::FunctionDecl* function) {
    if (function == nullptr || !runs_on_device(*function)) return "host code";
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
    if (method != nullptr && method->getParent()->isLambda()) return "a lambda in device code";
    return fmt::format("the {} `{}`",
                       is_kernel(*function)      ? "kernel"
                       : runs_on_host(*function) ? "__host__ __device__ function"
                                                 : "__device__ function",
                       function->getQualifiedNameAsString());
}

/// Visits the declaration, and those in it if it is a namespace, a class or a template. It stays out of functions.
inline void for_each_declaration(clang::Decl* declaration, llvm::function_ref<void(clang::Decl&)> visit) {
    if (auto* generic = llvm::dyn_cast<clang::TemplateDecl>(declaration)) declaration = generic->getTemplatedDecl();
    if (declaration == nullptr) return;
    visit(*declaration);
    if (!llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration)) return;
    for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration)->noload_decls()) {
        for_each_declaration(inner, visit);
    }
}

/// Visits the statement and all within it, except below those for which `visit` gives false.
inline void for_each_statement(clang::Stmt* statement, llvm::function_ref<bool(clang::Stmt&)> visit) {
    if (statement == nullptr || !visit(*statement)) return;
    for (clang::Stmt* child : statement->children()) for_each_statement(child, visit);
}

}  // namespace clinic::compiler
