// A call that cannot work, because its function belongs to the other side.
#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/image.hpp"
#include "clinic/support/symbols.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class WrongCallCheck : public Check {
public:
    explicit WrongCallCheck(const Context& context) : Check(context) {
        listen(context.events.wrong_callee, &WrongCallCheck::report_pointer);
        listen(context.events.wrong_side_called, &WrongCallCheck::report_call);
    }

private:
    void report_pointer(Address callee) {
        const device::Symbol* function = device::symbol_at(callee);
        const bool is_hosts = function != nullptr && function->begin == callee;
        const Address pc = user_pc(CallStack::here());
        findings_.add(
            {is_hosts ? Kind::WrongMemorySpace : Kind::OutOfBounds, pc},
            {.place = place_of(pc),
             .message = is_hosts ? fmt::format("the kernel calls the host's address of `{}`",
                                               support::short_name(function->name))
                                 : "the kernel calls through a pointer that leads to no function",
             .related = {{place_of(device::running_thread->block->launch->origin), "The kernel was launched here"}},
             .cause = "A function has one address on the host and another on the device. Take the address in "
                      "device code, or read it from a __device__ pointer with cudaMemcpyFromSymbol.",
             .on_gpu = "On a GPU the kernel ends with an error, and every later call fails."});
    }

    void report_call(std::string_view callee) {
        const Address pc = user_pc(CallStack::here());
        findings_.add(
            {Kind::InvalidCuda, pc},
            {.place = place_of(pc),
             .message = fmt::format("{} reaches a call of {}", actor(), callee),
             .cause = "A __host__ __device__ function may call only what both sides have. Give each side its own "
                      "version, under #ifdef __CUDA_ARCH__.",
             .on_gpu = "nvcc only warns, and then drops the call and the code around it without a word."});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(wrong_calls, WrongCallCheck)

}  // namespace clinic::checks
