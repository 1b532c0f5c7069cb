#include "describe.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clinic::testing {

const char* element_of(const Values& values, std::size_t index) {
    return static_cast<const char*>(values.data) + index * values.element_bytes;
}

namespace {

std::string describe_number(const Values& values, std::size_t index, bool exact) {
    const runner::Number number = load_number(element_of(values, index), values.kind, values.element_bytes);
    if (values.kind != ValueKind::Real) return fmt::format("{:.0f}", number);
    if (!exact) return fmt::format("{:.4g}", static_cast<double>(number));
    if (values.element_bytes == sizeof(float)) return fmt::format("{}", static_cast<float>(number));
    return fmt::format("{}", static_cast<double>(number));
}

}  // namespace

std::string describe_element(const Values& values, std::size_t index) {
    if (is_number(values.kind, values.element_bytes)) return describe_number(values, index, true);
    constexpr std::size_t kShownBytes = 16;
    std::string text = "the bytes";
    for (std::size_t byte = 0; byte < std::min(values.element_bytes, kShownBytes); ++byte) {
        text += fmt::format(" {:02x}", static_cast<unsigned char>(element_of(values, index)[byte]));
    }
    return values.element_bytes > kShownBytes ? text + " ..." : text;
}

std::string describe_values(const Values& values, std::size_t first) {
    constexpr std::size_t kShownElements = 6;
    const std::size_t end = std::min(values.count, first + kShownElements);
    std::string text = first == 0 ? "{" : "{..., ";
    for (std::size_t index = first; index < end; ++index) {
        text += (index == first ? "" : ", ") + describe_number(values, index, false);
    }
    return text + (end < values.count ? ", ...}" : "}");
}

std::string describe_call(const std::string& function, const std::vector<Argument>& arguments) {
    std::string list;
    std::string inputs;
    for (const Argument& argument : arguments) {
        const Values& values = argument.values;
        const bool numeric = is_number(values.kind, values.element_bytes);
        list += (list.empty() ? "" : ", ") + argument.name;
        if (values.is_array) {
            list += fmt::format("[{}]", values.count);
            if (numeric && argument.sent) inputs += fmt::format("\n  {} = {}", argument.name, describe_values(values));
        } else if (numeric) {
            list += " = " + describe_element(values, 0);
        }
    }
    return fmt::format("The call was {}({}){}", function, list, inputs);
}

const char* counter_name(Counter counter) {
    const std::pair<Counter, const char*> names[] = {
        {&Counters::global_loads, "loads from global memory"},
        {&Counters::global_stores, "stores to global memory"},
        {&Counters::global_atomics, "atomics on global memory"},
        {&Counters::shared_loads, "loads from shared memory"},
        {&Counters::shared_stores, "stores to shared memory"},
        {&Counters::shared_atomics, "atomics on shared memory"},
        {&Counters::global_load_sectors, "sectors loaded from global memory"},
        {&Counters::global_store_sectors, "sectors stored to global memory"},
        {&Counters::shared_load_conflicts, "bank conflicts in shared loads"},
        {&Counters::shared_store_conflicts, "bank conflicts in shared stores"},
        {&Counters::atomic_contention, "atomics that queue for one address"},
        {&Counters::divergent_branches, "branches at which a warp's lanes parted"},
        {&Counters::global_load_bytes, "bytes loaded from global memory"},
        {&Counters::global_store_bytes, "bytes stored to global memory"},
        {&Counters::async_copy_bytes, "bytes copied asynchronously into shared memory"},
        {&Counters::overlapped_loads, "shared loads while an asynchronous copy was under way"},
        {&Counters::barrier_arrivals, "arrivals at a split barrier"},
    };
    for (const auto& [member, name] : names) {
        if (member == counter) return name;
    }
    return "counted events";
}

}  // namespace clinic::testing
