// The order of the passes. Hooks go in before the optimiser runs, since it would delete or merge the very accesses
// that are at fault. It cannot delete a hook, and may then do what it likes.
#include "passes/passes.hpp"

#include <fmt/core.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/code_generation.hpp"
#include "passes/device/steps.hpp"
#include "passes/host.hpp"
#include "passes/host_order.hpp"
#include "passes/inlining.hpp"
#include "passes/preparation.hpp"
#include "passes/subscripts.hpp"

namespace clinic::compiler {
namespace {

void lower_device_side(llvm::Module& module, const Job& job, CodeGenerator& generator, Verdict& verdict) {
    Tables tables(module);
    std::vector<KernelDefinition> kernels = give_kernels_entries(module);
    lower_globals(module);
    replace_wrong_side_calls(module, Side::Device, verdict);
    if (job.whole_program) keep_only_what_kernels_use(module, kernels);
    for (llvm::Function* function : definitions(module)) {
        if (job.counts) mark_users_branches(*function);
        copy_structure_arguments(*function);
        lower_inline_ptx(*function);
        lower_calls(*function);
        lower_arithmetic(*function);
        mark_subscripts(*function);
        promote_variables(*function, Side::Device, job.debuggable ? Visible::All : Visible::None);
    }
    inline_calls(module, Side::Device, job.debuggable);
    describe_kernels(tables, kernels, verdict);
    if (verdict.has_failed()) return;

    for (llvm::Function* function : definitions(module)) {
        if (is_pure(*function)) continue;
        llvm::removeUnreachableBlocks(*function);
        check_subscripts(tables, *function, Side::Device);
        const Twins twins = place_locals(tables, *function);
        place_shared_variables(tables, *function, job.debuggable);
        instrument(tables, *function, twins);
    }
    if (job.counts) add_counting_hooks(module);
    register_device_side(tables, kernels);
    if (!job.debuggable) drop_variable_descriptions(module);
    generator.simplify(module);
    for (llvm::Function* function : definitions(module)) finish_arithmetic(*function);
}

void lower_host_side(llvm::Module& module, const Job& job, CodeGenerator& generator, Verdict& verdict) {
    Tables tables(module);
    replace_wrong_side_calls(module, Side::Host, verdict);
    register_host_side(tables);
    redirect_library_calls(module);
    for (llvm::Function* function : definitions(module)) {
        mark_subscripts(*function);
        promote_variables(*function, Side::Host, job.debuggable ? Visible::All : Visible::Pointers);
    }
    inline_calls(module, Side::Host, job.debuggable);
    for (llvm::Function* function : definitions(module)) {
        check_subscripts(tables, *function, Side::Host);
        instrument_host(*function);
    }
    hook_host_meetings(module);
    mark_per_thread_calls(module);
    generator.simplify(module);
}

}  // namespace

void make_object(const Translation& translation, const Job& job, Side side, Verdict& verdict) {
    llvm::Module& module = *translation.module;
    CodeGenerator generator(translation.triple, job.debuggable);
    if (side == Side::Device) generator.retarget(module);
    forget_library_lines(module, translation.system_folders);
    forget_assumptions(module);
    (side == Side::Device ? lower_device_side : lower_host_side)(module, job, generator, verdict);
    if (verdict.has_failed()) return;
    finish_functions(module, side);
    generator.optimise(module);
    expand_guarded_calls(module);
    generator.write_object(module, fmt::format("{}.{}.o", job.stem, name_of(side)));
}

}  // namespace clinic::compiler
