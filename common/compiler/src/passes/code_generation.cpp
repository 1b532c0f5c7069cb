#include "passes/code_generation.hpp"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include "passes/passes.hpp"

namespace clinic::compiler {
namespace {

/// Without these instructions a fused multiply-add is a call of the C library, which gives the same result.
std::string device_features(const llvm::Triple& triple) {
    return triple.isX86() && llvm::sys::getHostCPUFeatures().lookup("fma") ? "+fma" : "";
}

}  // namespace

void prepare_llvm() {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmPrinters();
    LLVMInitializeAllAsmParsers();
    // A barrier is known by its return address, so no call may be duplicated. Variables keep their place in the frame.
    const std::array options{"clinic-compile", "-disable-tail-duplicate", "-disable-early-taildup",
                             "-tail-dup-placement=false", "-instcombine-lower-dbg-declare=0"};
    llvm::cl::ParseCommandLineOptions(options.size(), options.data());
}

CodeGenerator::CodeGenerator(const std::string& triple, bool debuggable) : triple_(triple), debuggable_(debuggable) {
    LLVMTargetRef target = nullptr;
    char* error = nullptr;
    if (LLVMGetTargetFromTriple(triple.c_str(), &target, &error) != 0) throw std::runtime_error(error);
    LLVMTargetMachineOptionsRef options = LLVMCreateTargetMachineOptions();
    LLVMTargetMachineOptionsSetCodeGenOptLevel(options, debuggable ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess);
    LLVMTargetMachineOptionsSetRelocMode(options, LLVMRelocPIC);
    machine_ = LLVMCreateTargetMachineWithOptions(target, triple.c_str(), options);
    LLVMDisposeTargetMachineOptions(options);
    reinterpret_cast<llvm::TargetMachine*>(machine_)->Options.UseInitArray = true;
}

void CodeGenerator::retarget(llvm::Module& module) const {
    module.setTargetTriple(llvm::Triple(triple_));
    module.setDataLayout(*llvm::unwrap(LLVMCreateTargetDataLayout(machine_)));
    module.setModuleInlineAsm("");
    module.setModuleFlag(llvm::Module::Max, "Dwarf Version", 5U);
    const std::string features = device_features(module.getTargetTriple());
    for (llvm::Function& function : module) {
        function.removeFnAttr("target-cpu");
        function.addFnAttr("target-features", features);
        if (function.isDeclaration()) function.setDSOLocal(false);
    }
}

void CodeGenerator::simplify(llvm::Module& module) const {
    if (!debuggable_) run(module, "always-inline,function(sroa,early-cse)");
}

void CodeGenerator::optimise(llvm::Module& module) const {
    run(module, debuggable_
                    ? "globaldce"
                    : "function(instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(loop-rotate,licm),sccp,adce,"
                      "simplifycfg),globaldce");
}

void CodeGenerator::write_object(llvm::Module& module, const std::string& path) const {
    std::string faults;
    if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(module, &stream))
        throw std::runtime_error("the checker's passes made faulty code: " + faults);
    char* error = nullptr;
    if (LLVMTargetMachineEmitToFile(machine_, llvm::wrap(&module), path.c_str(), LLVMObjectFile, &error) != 0)
        throw std::runtime_error(error);
}

void CodeGenerator::run(llvm::Module& module, const char* pipeline) const {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(llvm::wrap(&module), pipeline, machine_, options);
    LLVMDisposePassBuilderOptions(options);
    if (error != nullptr) throw std::runtime_error(LLVMGetErrorMessage(error));
}

}  // namespace clinic::compiler
