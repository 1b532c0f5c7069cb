// A runtime call or a kernel that failed, whether or not the program looked.
#include <fmt/core.h>

#include "check.hpp"
#include "cuda_runtime_api.h"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

std::string effect_on_gpu(const device::ApiCall& call, const device::Refusal& refusal) {
    if (refusal.on_gpu != nullptr) return refusal.on_gpu;
    const char* error = cudaGetErrorName(refusal.error);
    if (call.name.starts_with("the launch"))
        return fmt::format("On a GPU the kernel does not run, and only cudaGetLastError() tells you so, with {}.",
                           error);
    const bool is_librarys = !call.name.starts_with("cuda");
    if (is_librarys && refusal.error == cudaErrorIllegalAddress)
        return "On a GPU the call reports success. Its kernel then uses the wrong memory, or ends with an illegal "
               "access.";
    return fmt::format("On a GPU the call returns {}, and the program goes on unless it looks.",
                       is_librarys ? "a status other than success" : error);
}

class ApiErrorCheck : public Check {
public:
    explicit ApiErrorCheck(const Context& context) : Check(context) {
        listen(context.events.refused, &ApiErrorCheck::report_failed_call);
        listen(context.events.kernel_failed, &ApiErrorCheck::report_failed_kernel);
        listen(context.events.removed_call_used, &ApiErrorCheck::note_removed_call);
    }

private:
    void report_failed_call(const device::ApiCall& call, const device::Refusal& refusal) {
        // The other objections have checks of their own, and a failure that only repeats an earlier one is no news.
        const bool is_out_of_memory = refusal.objection == device::Objection::OutOfMemory;
        if (refusal.objection != device::Objection::Argument && !is_out_of_memory) return;
        const FaultKey key{Kind::ApiError, user_pc(call.stack)};
        if (findings_.count_repeat(key) != nullptr) return;

        Evidence evidence{.ends_work_early = true};
        for (const Address pointer : call.pointers) {
            if (subject_of(pointer) != kForeignPointer) evidence.subjects.push_back(subject_of(pointer));
        }
        if (is_out_of_memory) evidence.subjects.push_back(kNullPointer);
        findings_.add(key,
                      {.place = place_of(call.stack),
                       .message = fmt::format("{} fails: {}", call.name, refusal.reason),
                       .cause = refusal.advice,
                       .on_gpu = effect_on_gpu(call, refusal)},
                      std::move(evidence));
    }

    void report_failed_kernel(cudaError_t error, std::string_view reason) {
        const CallStack stack = CallStack::here();
        findings_.add({Kind::ApiError, user_pc(stack)},
                      {.place = place_of(stack),
                       .message = fmt::format("the kernel fails: {}", reason),
                       .related = {{place_of(device::running_thread->block->launch->origin), "It was launched here"}},
                       .on_gpu = fmt::format("On a GPU the next wait, and every call after it, returns {}.",
                                             cudaGetErrorName(error))});
    }

    void note_removed_call(std::string_view name, std::string_view replacement) {
        const FaultKey key{Kind::Deprecated, std::hash<std::string_view>{}(name)};
        if (findings_.is_reported(key)) return;
        findings_.add_for_host(key, {.severity = report::Severity::Note,
                                     .place = place_of(CallStack::here()),
                                     .message = fmt::format("CUDA 13 no longer has {}", name),
                                     .cause = fmt::format("Use {} instead.", replacement)});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(api_errors, ApiErrorCheck)

}  // namespace clinic::checks
