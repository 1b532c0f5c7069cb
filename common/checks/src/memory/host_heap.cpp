// The host goes outside a block of its own heap, or uses one that it has freed.
#include <fmt/core.h>

#include "check.hpp"
#include "program/host_objects.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class HostHeapCheck : public Check {
public:
    explicit HostHeapCheck(const Context& context) : Check(context) {
        listen(context.events.host_heap_misused, &HostHeapCheck::report);
    }

private:
    static void describe_overrun(Finding& finding, const Access& access, const Object& object,
                                 const std::string& name) {
        const bool is_one_element = access.size <= 16;
        const std::size_t element = object.element_bytes != 0 ? object.element_bytes : is_one_element ? access.size : 1;
        const auto offset = static_cast<std::int64_t>(access.address - object.address);
        const char* side = offset < 0 ? "before its start" : "past its end";
        finding.message = is_one_element ? fmt::format("the host {} element {} of {}, which is {}", verb(access.kind),
                                                       offset / static_cast<std::int64_t>(element), name, side)
                                         : fmt::format("the host {} {} of {}, and goes {}", verb(access.kind),
                                                       counted(access.size, "byte"), name, side);
        finding.related.push_back(
            {object.place, fmt::format("{} holds {}", capitalised(name), size_text(object.size, element))});
        if (offset >= 0 && element > 1) {
            finding.cause =
                "The loop or the index goes too far, or the block is too small: malloc counts bytes, so its size "
                "needs a sizeof.";
        }
    }

    void report(const Access& access, const device::HostBlock& block) {
        const CallStack stack = CallStack::here();
        const bool is_freed = block.freed_at != 0;
        const FaultKey key{is_freed ? Kind::UseAfterFree : Kind::OutOfBounds,
                           user_place(access.pc) ? access.pc : user_pc(stack)};
        if (findings_.count_repeat(key) != nullptr) return;
        const Object object = host_object_at(stack, block.begin).value_or(Object{.address = block.begin});
        const std::string name = object.name.empty() ? "a block of its heap" : '`' + object.name + '`';
        Finding finding{
            .place = place_of(key.where),
            .on_gpu = "This is the host's own fault. Without the checker it may seem to work, or crash later."};
        if (is_freed) {
            finding.message = fmt::format("the host {} {}, which has been freed", verb(access.kind), name);
            if (user_place(block.freed_at)) finding.related.push_back({place_of(block.freed_at), "It was freed here"});
            finding.cause =
                "Free a buffer only after its last use. A pointer into a std::vector dies when the vector grows, or "
                "goes out of scope.";
        } else {
            describe_overrun(finding, access, object, name);
        }
        findings_.add(key, std::move(finding), {.subjects = {block.begin}, .ends_work_early = access.changes()});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(host_heap, HostHeapCheck)

}  // namespace clinic::checks
