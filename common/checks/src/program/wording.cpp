#include "program/wording.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>

#include "clinic/device/refusal.hpp"
#include "clinic/device/work.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

std::string index_text(const dim3& shape, std::uint64_t number) {
    const uint3 index = device::index_in(shape, number);
    if (shape.z > 1) return fmt::format("({}, {}, {})", index.x, index.y, index.z);
    return shape.y > 1 ? fmt::format("({}, {})", index.x, index.y) : std::to_string(index.x);
}

std::string quoted(const std::string& name) { return '`' + name + '`'; }

std::vector<Object> pointers_to(const Allocation& allocation, const CallStack& stack) {
    std::vector<Object> pointers = pointers_in(stack);
    std::erase_if(pointers, [&](const Object& pointer) { return value_of(pointer) != allocation.begin; });
    return pointers;
}

/// The variable that the allocating call filled in, unless that was a helper's, and its caller holds the pointer now.
std::optional<Object> best_known_pointer(const Allocation& allocation) {
    std::optional<Object> first = pointer_stored_at(allocation.made_at, allocation.result_variable);
    const device::ApiCall* call = device::current_call();
    if (allocation.result_variable == 0 || (first && first->place.line == 0)) return first;
    const std::vector<Object> holders = pointers_to(allocation, call != nullptr ? call->stack : CallStack::here());
    const bool still_holds = first && std::any_of(holders.begin(), holders.end(), [&](const Object& holder) {
                                 return holder.address == first->address && holder.name == first->name;
                             });
    if (still_holds) return first;
    if (!holders.empty()) return holders.back();
    const std::vector<Object> parameters = pointers_to(allocation, CallStack::here());
    return parameters.empty() ? first : parameters.back();
}

std::string name_for_want_of_one(const Allocation& allocation, const Place& place) {
    if (allocation.is_literal) return "a constant";
    if (allocation.space == device::Space::Local) return "a temporary";
    if (allocation.space == device::Space::Shared) return "a library's shared memory";
    return fmt::format("the buffer from line {}", place.line);
}

bool is_call_running() {
    const device::Work* work = device::running_work();
    return device::running_thread == nullptr && work != nullptr &&
           work->action.kind != device::ActionKind::HostFunction;
}

}  // namespace

std::string thread_name(const device::Launch& launch, std::uint64_t block, unsigned rank) {
    return fmt::format("thread {} of block {}", index_text(launch.block, rank), index_text(launch.grid, block));
}

std::string thread_name(const device::Thread& thread) {
    return thread_name(*thread.block->launch, thread.block->number, thread.rank);
}

std::string running_thread_name() {
    return device::running_thread != nullptr ? thread_name(*device::running_thread) : "";
}

std::string lanes_name(unsigned mask) {
    std::string text = std::has_single_bit(mask) ? "lane " : "lanes ";
    for (std::uint64_t rest = mask; rest != 0;) {
        const int first = std::countr_zero(rest);
        const int end = first + std::countr_one(rest >> first);
        const bool is_first_run = rest == mask;
        rest = rest >> end << end;
        if (!is_first_run) text += rest == 0 ? " and " : ", ";
        text += end - first == 1 ? std::to_string(first) : fmt::format("{}-{}", first, end - 1);
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string capitalised(std::string text) {
    // A function keeps its spelling at the start of a sentence.
    if (!text.empty() && !text.starts_with("cu")) text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

const char* actor() { return device::running_thread != nullptr ? "the kernel" : "the host"; }

std::string actor_now() { return is_call_running() ? device::running_work()->action.name : actor(); }

Place place_of_access(std::uint16_t site) {
    if (is_call_running()) return place_of(device::running_work()->action.origin);
    return site != 0 ? site_place(site) : place_of(CallStack::here());
}

const char* verb(AccessKind kind) {
    if (is_write(kind)) return "writes";
    return kind == AccessKind::Read || kind == AccessKind::Poll ? "reads" : "updates";
}

Buffer buffer_of(const Allocation& allocation, std::size_t access_bytes) {
    Buffer buffer{
        .place = allocation.file != nullptr ? Place{allocation.file, allocation.line} : place_of(allocation.made_at),
        .element_bytes = allocation.element_bytes};
    const auto learn_from = [&](const Object& pointer) {
        if (buffer.variable.empty()) buffer.variable = pointer.name;
        if (buffer.element_bytes == 0) buffer.element_bytes = pointer.element_bytes;
    };
    if (allocation.name != nullptr) buffer.variable = allocation.name;
    if (const std::optional<Object> pointer = best_known_pointer(allocation)) learn_from(*pointer);
    if (buffer.variable.empty() || buffer.element_bytes == 0) {
        for (const Object& pointer : pointers_to(allocation, CallStack::here())) learn_from(pointer);
    }
    if (const abi::Site* site = allocation.attachment ? shadow_of(allocation).seen_as : nullptr)
        learn_from({.name = site->variable, .element_bytes = site->element_bytes});
    if (buffer.element_bytes == 0 || (buffer.element_bytes == 1 && allocation.columns == 0))
        buffer.element_bytes = std::max<std::size_t>(access_bytes, 1);
    buffer.name = buffer.variable.empty() ? name_for_want_of_one(allocation, buffer.place) : quoted(buffer.variable);
    return buffer;
}

Buffer buffer_of(const Allocation& allocation, const Access& access) {
    const bool is_named = access.site != nullptr && access.site->variable != nullptr && access.base == allocation.begin;
    if (is_named && allocation.attachment) shadow_of(allocation).seen_as = access.site;
    return buffer_of(allocation, access.size);
}

std::string element_name(const Allocation& allocation, const Buffer& buffer, Address address) {
    const auto offset = static_cast<std::int64_t>(address - allocation.begin);
    const auto element_bytes = static_cast<std::int64_t>(buffer.element_bytes);
    if (allocation.pitch != 0 && offset >= 0) {
        return fmt::format("column {} in row {} of {}", offset % allocation.pitch / element_bytes,
                           offset / allocation.pitch, buffer.name);
    }
    if (allocation.columns > 1 && allocation.contains(address)) {
        const auto index = static_cast<std::size_t>(offset / element_bytes);
        return fmt::format("`{}[{}][{}]`", buffer.variable, index / allocation.columns, index % allocation.columns);
    }
    const bool is_scalar =
        allocation.size == buffer.element_bytes && allocation.contains(address) && !allocation.dynamic;
    if (is_scalar) return buffer.name;
    return fmt::format("element {} of {}", (offset < 0 ? offset - element_bytes + 1 : offset) / element_bytes,
                       buffer.name);
}

std::string size_text(std::size_t bytes, std::size_t element_bytes) {
    if (element_bytes <= 1 || bytes % element_bytes != 0 || bytes == 0) return counted(bytes, "byte");
    return fmt::format("{} bytes ({})", bytes, counted(bytes / element_bytes, "element"));
}

report::Related allocation_note(const Allocation& allocation, const Buffer& buffer) {
    const std::string name = capitalised(buffer.name);
    if (allocation.pitch != 0) {
        return {buffer.place, fmt::format("{} has {} of {}, which start {} bytes apart", name,
                                          counted(allocation.size / allocation.pitch, "row"),
                                          size_text(allocation.row_bytes, buffer.element_bytes), allocation.pitch)};
    }
    return {buffer.place, fmt::format("{} holds {}", name, size_text(allocation.size, buffer.element_bytes))};
}

Place place_of(const abi::Site& site) {
    return site.file != nullptr ? Place{site.file, static_cast<int>(site.line)} : Place{};
}

void note_use(report::Finding& finding) {
    const Place use = place_of(CallStack::here());
    if (finding.place.line == 0) finding.place = use;
    if (use != finding.place) finding.related.push_back({use, "The value is used here"});
}

std::string pointer_name(const CallStack& stack, Address value) {
    for (const Object& pointer : pointers_in(stack)) {
        if (value_of(pointer) == value) return quoted(pointer.name);
    }
    return "a pointer";
}

}  // namespace clinic::checks
