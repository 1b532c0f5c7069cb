#include "front/rules.hpp"

#include <clang/AST/ASTConsumer.h>

#include "clinic/support/words.hpp"
#include "front/cuda_errors.hpp"
#include "front/syntax_tree.hpp"

namespace clinic::compiler {
namespace {

constexpr std::uint64_t kMaxConstantBytes = std::uint64_t{64} << 10;

bool lives_on_device(const clang::VarDecl& variable) {
    return is_marked<clang::CUDADeviceAttr>(variable) || is_marked<clang::CUDAConstantAttr>(variable) ||
           variable.hasAttr<clang::CUDASharedAttr>();
}

/// Clang lets any lambda run on the device. To nvcc it belongs to the function around it, unless it is marked.
bool is_host_lambda(const clang::CXXRecordDecl& type) {
    if (!type.isLambda() || is_marked<clang::CUDADeviceAttr>(*type.getLambdaCallOperator())) return false;
    const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(type.getDeclContext());
    return outer != nullptr && !runs_on_device(*outer);
}

class Rules : public clang::ASTConsumer {
public:
    explicit Rules(Verdict& verdict) : verdict_(verdict) {}

    void Initialize(clang::ASTContext& context) override { context_ = &context; }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        if (!context_->getLangOpts().CUDA) return true;
        for (clang::Decl* top : group) {
            auto* function = llvm::dyn_cast<clang::FunctionDecl>(top);
            if (function != nullptr && is_kernel(*function)) check_lambdas_of(*function);
            if (is_library(*top)) continue;
            for_each_declaration(top, [this](clang::Decl& each) {
                if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&each)) check_variable(*variable);
                if (auto* inner = llvm::dyn_cast<clang::FunctionDecl>(&each)) check_function(*inner);
            });
        }
        return true;
    }

    void HandleInterestingDecl(clang::DeclGroupRef /*precompiled*/) override {}

private:
    void refuse(clang::SourceLocation location, std::string message, std::string advice) {
        verdict_.findings.push_back(report::invalid_cuda(place_of(context_->getSourceManager(), location),
                                                         std::move(message), std::move(advice)));
    }

    void check_variable(const clang::VarDecl& variable) {
        if (variable.isInvalidDecl() || variable.isTemplated()) return;
        const std::string name = variable.getNameAsString();
        if (variable.isStaticDataMember() && lives_on_device(variable)) {
            refuse(variable.getLocation(), fmt::format("the static member `{}` cannot live on the device", name),
                   "Declare it outside the class.");
        }
        if (!is_marked<clang::CUDAConstantAttr>(variable) || variable.hasExternalStorage() ||
            variable.getType()->isIncompleteType() || constant_bytes_ > kMaxConstantBytes) {
            return;
        }
        constant_bytes_ += context_->getTypeSizeInChars(variable.getType()).getQuantity();
        if (constant_bytes_ <= kMaxConstantBytes) return;
        refuse(variable.getLocation(),
               fmt::format("with `{}` the file has {} bytes of __constant__ variables, and the limit is {} (64 KiB)",
                           name, constant_bytes_, kMaxConstantBytes),
               "Keep large tables in __device__ variables, or in memory from cudaMalloc.");
    }

    void check_function(clang::FunctionDecl& function) {
        if (is_kernel(function) && llvm::isa<clang::CXXMethodDecl>(function)) {
            refuse(function.getLocation(),
                   fmt::format("the kernel `{}` is a member of a class", function.getNameAsString()),
                   "Declare it outside the class, and pass it the object or its members.");
        }
        if (!function.doesThisDeclarationHaveABody() || function.isTemplated()) return;
        // What a function of both sides may use depends on which side calls it.
        if (runs_on_device(function) && runs_on_host(function)) return;
        for_each_statement(function.getBody(), [&](clang::Stmt& statement) {
            const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
            const auto* variable = use != nullptr ? llvm::dyn_cast<clang::VarDecl>(use->getDecl()) : nullptr;
            if (variable != nullptr && use->isNonOdrUse() == clang::NOUR_None && variable->isFileVarDecl())
                check_use(function, *variable, use->getLocation());
            const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
            if (made != nullptr && !runs_on_device(function) && !runs_on_host(*made->getConstructor())) {
                BrokenRule rule = wrong_side_call(&function, made->getConstructor()->getQualifiedNameAsString(), true);
                refuse(made->getLocation(), std::move(rule.message), std::move(rule.advice));
            }
            // Clang takes a lambda in device code for a function of both sides, and so lets it call the host's.
            const auto* callee = use != nullptr ? llvm::dyn_cast<clang::FunctionDecl>(use->getDecl()) : nullptr;
            if (callee != nullptr && use->isNonOdrUse() == clang::NOUR_None && runs_on_device(function) &&
                !runs_on_device(*callee) && !is_library(*callee) && !callee->isImplicit()) {
                BrokenRule rule = wrong_side_call(&function, callee->getQualifiedNameAsString(), true);
                refuse(use->getLocation(), std::move(rule.message), std::move(rule.advice));
            }
            return runs_on_device(function) || !llvm::isa<clang::LambdaExpr>(statement);
        });
    }

    void check_use(const clang::FunctionDecl& function, const clang::VarDecl& variable, clang::SourceLocation at) {
        const std::string name = variable.getNameAsString();
        const bool is_builtin = is_library(variable) && support::is_listed(name, "threadIdx blockIdx blockDim gridDim");
        if (!runs_on_device(function) && is_builtin && functions_refused_.insert(&function).second) {
            refuse(at, fmt::format("host code uses `{}`, which exists only in device code", name),
                   "If this function is meant to run on the GPU, mark it __global__ or __device__.");
        }
        // Clang copies a constant of the host to the device. nvcc takes only the values that it can work out.
        if (runs_on_device(function) && !lives_on_device(variable) && !is_library(variable) &&
            variable.getType()->isArrayType() && !variable.isConstexpr()) {
            refuse(at, fmt::format("{} uses `{}`, which is a host variable", describe(&function), name),
                   "The GPU has its own memory. Declare the array __constant__ or __device__.");
        }
    }

    void check_lambdas_of(const clang::FunctionDecl& kernel) {
        if (!kernel.isTemplateInstantiation()) return;
        for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
            const clang::CXXRecordDecl* type = parameter->getType()->getAsCXXRecordDecl();
            if (type == nullptr || is_library(*type) || !is_host_lambda(*type)) continue;
            refuse(type->getLocation(), fmt::format("{} is given this lambda, which is host code", describe(&kernel)),
                   "Write __device__ after its [ ], and give nvcc the flag --extended-lambda.");
        }
    }

    Verdict& verdict_;
    clang::ASTContext* context_ = nullptr;
    std::uint64_t constant_bytes_ = 0;
    std::set<const clang::FunctionDecl*> functions_refused_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> make_rules(Verdict& verdict) { return std::make_unique<Rules>(verdict); }

}  // namespace clinic::compiler
