#include "front/front_end.hpp"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/core.h>
#include <llvm/IR/Module.h>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "front/diagnostics.hpp"
#include "front/leniency.hpp"
#include "front/respelling.hpp"
#include "front/rules.hpp"
#include "front/token_record.hpp"

namespace clinic::compiler {
namespace {

std::string side_file(const std::string& stem, Side side, const char* ending) {
    return fmt::format("{}.{}.{}", stem, name_of(side), ending);
}

/// Our consumers go first, since they change declarations before code is made for them.
std::unique_ptr<clang::ASTConsumer> with_our_consumers(std::unique_ptr<clang::ASTConsumer> last, Verdict& verdict,
                                                       std::unique_ptr<clang::ASTConsumer> extra = nullptr) {
    if (!last) return nullptr;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(make_leniency(verdict));
    consumers.push_back(make_rules(verdict));
    if (extra) consumers.push_back(std::move(extra));
    consumers.push_back(std::move(last));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
}

class TranslateAction : public clang::EmitLLVMOnlyAction {
public:
    TranslateAction(llvm::LLVMContext& context, Verdict& verdict, std::string* tokens)
        : EmitLLVMOnlyAction(&context), verdict_(verdict), tokens_(tokens) {}

private:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance,
                                                          llvm::StringRef file) override {
        respell_includes(instance.getPreprocessor(), verdict_.users_files);
        return with_our_consumers(EmitLLVMOnlyAction::CreateASTConsumer(instance, file), verdict_,
                                  tokens_ != nullptr ? record_tokens(instance.getPreprocessor(), *tokens_) : nullptr);
    }

    Verdict& verdict_;
    std::string* tokens_;
};

class PrecompileAction : public clang::GeneratePCHAction {
public:
    explicit PrecompileAction(Verdict& verdict) : verdict_(verdict) {}

private:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance,
                                                          llvm::StringRef file) override {
        return with_our_consumers(GeneratePCHAction::CreateASTConsumer(instance, file), verdict_);
    }

    Verdict& verdict_;
};

std::shared_ptr<clang::CompilerInvocation> invocation_of(const Job& job, Side side) {
    std::vector<const char*> words;
    for (const std::string& word : job.command) words.push_back(word.c_str());
    if (job.is_cuda) words.push_back(side == Side::Host ? "--cuda-host-only" : "--cuda-device-only");
    std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(words);
    if (!invocation) throw std::runtime_error("Clang does not accept its options");

    // Clang's wrappers would let device code use parts of the standard library that nvcc refuses.
    std::erase_if(invocation->getHeaderSearchOpts().UserEntries,
                  [](const auto& entry) { return entry.Path.ends_with("/cuda_wrappers"); });
    clang::CodeGenOptions& code = invocation->getCodeGenOpts();
    code.DisableLLVMPasses = code.DisableO0ImplyOptNone = true;
    // Without optimisation, only this makes Clang mark where each local variable's life starts and ends.
    code.SanitizeAddressUseAfterScope = side == Side::Device;
    // On the device the passes follow unwritten values. On the host the optimiser must not see any.
    if (side == Side::Host)
        invocation->getLangOpts().setTrivialAutoVarInit(clang::LangOptions::TrivialAutoVarInitKind::Pattern);
    invocation->getDiagnosticOpts().ShowCarets = false;
    return invocation;
}

/// The instance is never freed, since the process is about to end.
void execute(std::shared_ptr<clang::CompilerInvocation> invocation, clang::FrontendAction& action, Verdict& verdict) {
    auto* instance = new clang::CompilerInstance(std::move(invocation));
    instance->createVirtualFileSystem();
    instance->createDiagnostics(make_diagnostics(*instance, verdict).release());
    instance->ExecuteAction(action);
}

}  // namespace

Translation translate(const Job& job, Side side, llvm::LLVMContext& context, Verdict& verdict) {
    const std::shared_ptr<clang::CompilerInvocation> invocation = invocation_of(job, side);
    clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
    if (!job.prelude.empty()) {
        preprocessor.ImplicitPCHInclude = side_file(job.prelude, side, "pch");
        // The toolchain names a prelude after all that went into it, and the user's macros are to come after it.
        preprocessor.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
    }
    if (job.is_cuda) {
        const std::string& source = job.command.back();
        const std::string text = with_leniency(respelled(support::read_file(source).value_or("")));
        preprocessor.addRemappedFile(source, llvm::MemoryBuffer::getMemBufferCopy(text).release());
    }
    std::string tokens;
    auto* action = new TranslateAction(context, verdict, job.records_tokens ? &tokens : nullptr);
    execute(invocation, *action, verdict);
    if (job.records_tokens) support::write_file(side_file(job.stem, side, "tokens"), tokens);
    Translation translation{action->takeModule().release(), side == Side::Host
                                                                ? invocation->getTargetOpts().Triple
                                                                : invocation->getFrontendOpts().AuxTriple};
    for (const auto& folder : invocation->getHeaderSearchOpts().UserEntries) {
        if (folder.Group >= clang::frontend::System) translation.system_folders.push_back(folder.Path + '/');
    }
    return translation;
}

void precompile(const Job& job, Side side, Verdict& verdict) {
    const std::shared_ptr<clang::CompilerInvocation> invocation = invocation_of(job, side);
    invocation->getFrontendOpts().ProgramAction = clang::frontend::GeneratePCH;
    invocation->getFrontendOpts().OutputFile = side_file(job.stem, side, "pch");
    invocation->getLangOpts().PCHInstantiateTemplates = true;
    PrecompileAction action(verdict);
    execute(invocation, action, verdict);
}

}  // namespace clinic::compiler
