#include "front/leniency.hpp"

#include <clang/AST/Mangle.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

#include "clinic/support/words.hpp"
#include "device_library.hpp"
#include "front/syntax_tree.hpp"
#include "translation.hpp"

namespace clinic::compiler {
namespace {

using clang::CUDADeviceAttr;
using clang::CUDAHostAttr;
using clang::CUDASharedAttr;
using clang::FunctionDecl;
using clang::VarDecl;

constexpr const char* kPostponedShared = "clinic_shared";

/// Clang gives a call to the wrong side a second chance only in an inline function. These pass for one while parsed.
thread_local std::vector<FunctionDecl*> passing_for_inline;

template <class Attribute, class... Arguments>
void add_attribute(clang::Decl& declaration, Arguments... arguments) {
    if (!declaration.hasAttr<Attribute>())
        declaration.addAttr(Attribute::CreateImplicit(declaration.getASTContext(), arguments...));
}

bool is_in_section(const VarDecl& variable, llvm::StringRef name) {
    const auto* section = variable.getAttr<clang::SectionAttr>();
    return section != nullptr && section->getName() == name;
}

/// To nvcc a function's declarations add up to its execution space. To Clang they would be different functions.
void unite_with_earlier(clang::Sema& sema, FunctionDecl& function) {
    if (is_kernel(function) || function.getDeclContext()->isFunctionOrMethod()) return;
    for (clang::NamedDecl* found : function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName())) {
        FunctionDecl* earlier = found->getAsFunction();
        if (earlier == nullptr || earlier == &function || earlier->isImplicit() || is_kernel(*earlier) ||
            !sema.Context.hasSameFunctionTypeIgnoringExceptionSpec(earlier->getType(), function.getType()) ||
            (is_library(*earlier) && !earlier->isExternC())) {
            continue;
        }
        const bool on_device = runs_on_device(*earlier) || runs_on_device(function);
        const bool on_host = runs_on_host(*earlier) || function.hasAttr<CUDAHostAttr>();
        for (FunctionDecl* each : {earlier, &function}) {
            if (on_device) add_attribute<CUDADeviceAttr>(*each);
            if (on_device && on_host) add_attribute<CUDAHostAttr>(*each);
        }
    }
}

void adjust_function(clang::Sema& sema, FunctionDecl& function) {
    unite_with_earlier(sema, function);
    if (sema.getLangOpts().CUDAIsDevice && runs_on_device(function) && runs_on_host(function) &&
        !function.isInlined()) {
        function.setImplicitlyInline(true);
        passing_for_inline.push_back(&function);
    }
    // A __shared__ object passes for the host's while it is parsed, and its constructor must do so too.
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
    if (constructor != nullptr && constructor->isDefaultConstructor() && !runs_on_host(function)) {
        add_attribute<CUDAHostAttr>(function);
        add_attribute<clang::AnnotateAttr>(function, kDeviceConstructor, nullptr, 0U);
    }
}

void adjust_variable(VarDecl& variable) {
    const auto* note = variable.getAttr<clang::AnnotateAttr>();
    if (note != nullptr && note->getAnnotation() == "managed") {
        variable.dropAttr<clang::AnnotateAttr>();
        add_attribute<clang::SectionAttr>(variable, kManagedSection);
    }
    // nvcc skips the constructor of a __shared__ object, where Clang would refuse it. So Clang hears of it later.
    const clang::Type* element = variable.getType()->getBaseElementTypeUnsafe();
    if (variable.hasAttr<CUDASharedAttr>() && !variable.hasExternalStorage() &&
        (element->isRecordType() || element->isDependentType())) {
        variable.dropAttr<CUDASharedAttr>();
        if (variable.isLocalVarDecl()) variable.setStorageClass(clang::SC_Static);
        add_attribute<clang::SectionAttr>(variable, kPostponedShared);
    }
}

class LeniencyAttribute : public clang::ParsedAttrInfo {
public:
    LeniencyAttribute() {
        static constexpr Spelling kSpellings[] = {{clang::ParsedAttr::AS_GNU, "__as_nvcc_does"}};
        Spellings = kSpellings;
        IsSupportedByPragmaAttribute = 1;
    }

    void getPragmaAttributeMatchRules(llvm::SmallVectorImpl<std::pair<clang::attr::SubjectMatchRule, bool>>& rules,
                                      const clang::LangOptions& /*language*/) const override {
        rules.append({{clang::attr::SubjectMatchRule_function, true}, {clang::attr::SubjectMatchRule_variable, true}});
    }

    AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                     const clang::ParsedAttr& /*attribute*/) const override {
        auto* function = llvm::dyn_cast<FunctionDecl>(declaration);
        if (function != nullptr && !is_library(*function)) adjust_function(sema, *function);
        if (auto* variable = llvm::dyn_cast<VarDecl>(declaration)) adjust_variable(*variable);
        return AttributeApplied;
    }
};

const clang::ParsedAttrInfoRegistry::Add<LeniencyAttribute> kLeniencyAttribute("as_nvcc_does", "");

/// Whether nvcc lets device code call this function of the C or C++ library.
bool is_offered_to_device(const FunctionDecl& function) {
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) {
        return method->getParent()->getName() == "initializer_list" && method->getParent()->isInStdNamespace();
    }
    const clang::DeclarationName declared = function.getDeclName();
    if (declared.isAnyOperatorNewOrDelete()) return function.isReservedGlobalPlacementOperator();
    if (!declared.isIdentifier() || !(function.isExternC() || function.isInStdNamespace())) return false;
    const std::string_view name = function.getName();
    if (!is_math_function(name)) {
        const bool is_cast = support::is_listed(name, "move forward") && function.getNumParams() == 1;
        return is_cast || support::is_listed(name, "printf malloc free memcpy memset clock alloca __assert_fail");
    }
    // The templates convert integers to doubles. CUDA has only a few of those, and none for complex numbers.
    const bool takes_objects = std::any_of(function.param_begin(), function.param_end(), [](const auto* parameter) {
        return parameter->getType()->isReferenceType();
    });
    return !takes_objects &&
           (!function.isTemplated() || support::is_listed(name, "pow copysign signbit") || name.starts_with("is"));
}

class Leniency : public clang::SemaConsumer {
public:
    explicit Leniency(Verdict& verdict) : verdict_(verdict) {}

    void InitializeSema(clang::Sema& sema) override { sema_ = &sema; }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        for (FunctionDecl* function : std::exchange(passing_for_inline, {})) {
            for (FunctionDecl* each : function->redecls()) each->setImplicitlyInline(each->isInlineSpecified());
        }
        for (clang::Decl* top : group) for_each_declaration(top, [this](clang::Decl& each) { complete(each); });
        excuse_wrong_side_calls();
        return true;
    }

    void HandleInlineFunctionDefinition(FunctionDecl* function) override { complete(*function); }
    void HandleInterestingDecl(clang::DeclGroupRef /*precompiled*/) override {}

private:
    void complete(clang::Decl& declaration) {
        auto* function = llvm::dyn_cast<FunctionDecl>(&declaration);
        // Findings name the user's lines alone, and describing a library's code takes time.
        if (function != nullptr && is_library(*function)) add_attribute<clang::NoDebugAttr>(*function);
        if (!sema_->getLangOpts().CUDA) return;
        if (auto* variable = llvm::dyn_cast<VarDecl>(&declaration)) complete_variable(*variable);
        if (function == nullptr || function->isInvalidDecl()) return;
        if (!runs_on_device(*function) && is_library(*function) && is_offered_to_device(*function)) {
            for (FunctionDecl* each : function->redecls()) {
                add_attribute<CUDAHostAttr>(*each);
                add_attribute<CUDADeviceAttr>(*each);
            }
        }
        if (!function->doesThisDeclarationHaveABody() || function->isTemplated()) return;
        if (is_library(*function) && !runs_on_device(*function)) return;
        for_each_statement(function->getBody(), [this](clang::Stmt& statement) {
            auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
            if (declarations == nullptr) return true;
            for (clang::Decl* each : declarations->decls()) {
                if (auto* variable = llvm::dyn_cast<VarDecl>(each)) complete_variable(*variable);
            }
            return true;
        });
    }

    void complete_variable(VarDecl& variable) {
        if (variable.isTemplated() || variable.isInvalidDecl()) return;
        const auto* type = variable.getType()->getAsCXXRecordDecl();
        if (type != nullptr && type->getName() == "__cuda_texture" && variable.hasGlobalStorage()) {
            // The host binds a texture reference, and kernels name it.
            variable.addAttr(CUDADeviceAttr::Create(variable.getASTContext()));
            add_attribute<clang::SectionAttr>(variable, kManagedSection);
        }
        if (!is_in_section(variable, kPostponedShared)) return;
        const auto* constructed = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getInit());
        if (variable.hasInit() && (constructed == nullptr || constructed->getParenOrBraceRange().isValid() ||
                                   variable.getInitStyle() == VarDecl::CInit)) {
            sema_->Diag(variable.getLocation(), clang::diag::err_shared_var_init);
        }
        variable.setInit(nullptr);
        variable.dropAttr<clang::SectionAttr>();
        add_attribute<CUDASharedAttr>(variable);
        add_attribute<clang::NoDestroyAttr>(variable);
    }

    /// nvcc only warns when a __host__ __device__ function calls one of the other side, unless host code outside a
    /// template does. The passes make such a call an error once it is reached.
    void excuse_wrong_side_calls() {
        for (auto& [caller, diagnostics] : sema_->DeviceDeferredDiags) {
            if (!sema_->getLangOpts().CUDAIsDevice && !caller->isTemplateInstantiation()) continue;
            bool is_excused = false;
            std::erase_if(diagnostics, [&](const clang::PartialDiagnosticAt& diagnostic) {
                // The notes that follow an error go with it.
                if (!sema_->Diags.getDiagnosticIDs()->isNote(diagnostic.second.getDiagID()))
                    is_excused = excuse(diagnostic.second);
                return is_excused;
            });
        }
    }

    bool excuse(const clang::PartialDiagnostic& diagnostic) {
        if (diagnostic.getDiagID() != clang::diag::err_ref_bad_target) return false;
        const auto* named = reinterpret_cast<const clang::NamedDecl*>(diagnostic.getStorage()->DiagArgumentsVal[2]);
        const auto* callee = llvm::dyn_cast<FunctionDecl>(named);
        if (callee == nullptr || is_kernel(*callee)) return false;
        clang::ASTNameGenerator names(sema_->Context);
        verdict_.wrong_side_callees.insert(names.getName(callee));
        for (std::string& name : names.getAllManglings(callee)) verdict_.wrong_side_callees.insert(std::move(name));
        return true;
    }

    Verdict& verdict_;
    clang::Sema* sema_ = nullptr;
};

}  // namespace

std::string with_leniency(const std::string& source) {
    return "#include <clinic_cuda/base/leniency_begin.inc>\n" + source +
           "\n#include <clinic_cuda/base/leniency_end.inc>\n";
}

std::unique_ptr<clang::ASTConsumer> make_leniency(Verdict& verdict) { return std::make_unique<Leniency>(verdict); }

}  // namespace clinic::compiler
