#include "memory/variables.hpp"

#include <cstring>
#include <deque>
#include <map>
#include <vector>

#include "call.hpp"
#include "clinic/device/memory.hpp"

namespace clinic::device {
namespace {

std::map<Address, Allocation*> variables_by_host_address;
/// Without their trailing zeros, so that a large array with no initialiser costs nothing.
using Values = std::map<Allocation*, std::vector<char>>;
Values initial_values;
std::map<int, Values> values_by_device;
int device_in_place = 0;

std::vector<char> value_of(const Allocation& variable) {
    const char* bytes = pointer_to<char>(variable.begin);
    std::size_t size = variable.size;
    while (size > 0 && bytes[size - 1] == 0) --size;
    return {bytes, bytes + size};
}

void put_in_place(const Values& values) {
    for (const auto& [variable, value] : values) {
        char* bytes = pointer_to<char>(variable->begin);
        for (std::size_t at = 0; at < variable->size; ++at) {
            // Pages that were never used should stay so.
            const char wanted = at < value.size() ? value[at] : '\0';
            if (bytes[at] != wanted) bytes[at] = wanted;
        }
    }
}

Allocation description_of(const abi::Variable& variable, Address begin) {
    using abi::Storage;
    return {.begin = begin,
            .size = variable.size,
            .space = variable.storage == Storage::Device    ? Space::Variable
                     : variable.storage == Storage::Managed ? Space::Managed
                                                            : Space::Constant,
            .declared = true,
            .is_literal = variable.storage == Storage::Literal,
            .name = variable.name,
            .element_bytes = variable.element_bytes,
            .file = variable.file,
            .line = static_cast<int>(variable.line)};
}

/// Several files may name one variable, and either side may come first.
Allocation& known_variable(const abi::Variable& variable) {
    const Address begin = address_of(variable.address);
    if (Allocation* known = find_allocation(begin)) return *known;
    Allocation& adopted = adopt(description_of(variable, begin));
    if (adopted.space == Space::Managed) variables_by_host_address[begin] = &adopted;
    if (adopted.space != Space::Managed && !adopted.is_literal) initial_values[&adopted] = value_of(adopted);
    return adopted;
}

}  // namespace

Allocation& variable_named_by(const void* symbol) {
    const Address address = address_of(symbol);
    if (const auto known = variables_by_host_address.find(address); known != variables_by_host_address.end()) {
        return *known->second;
    }
    // The template overloads take the symbol by reference, so `&table` arrives as a temporary on the stack.
    const bool holds_address =
        is_on_host_stack(address) && variables_by_host_address.contains(*pointer_to<Address>(address));
    refuse(cudaErrorInvalidSymbol, "its symbol is not a __device__ or __constant__ variable",
           holds_address ? "It was given the variable's address. Give it the variable itself, with no &."
                         : "Give it the variable itself: not its name in quotes, and not a pointer from cudaMalloc.");
}

void use_variables_of(int device) {
    if (device == device_in_place) return;
    Values& kept = values_by_device[std::exchange(device_in_place, device)];
    for (const auto& entry : initial_values) kept[entry.first] = value_of(*entry.first);
    put_in_place(values_by_device.try_emplace(device, initial_values).first->second);
}

void restore_variables(int device) {
    use_variables_of(device);
    put_in_place(initial_values);
}

}  // namespace clinic::device

using namespace clinic::device;

extern "C" void __clinic_register_variable(const clinic::abi::Variable* variable) { known_variable(*variable); }

/// `variable` is null when the device's side has left it out.
extern "C" void __clinic_register_host_name(const clinic::abi::Variable* variable, Address host_address) {
    if (variable == nullptr || !variables_by_host_address.try_emplace(host_address, &known_variable(*variable)).second)
        return;
    Allocation name = description_of(*variable, host_address);
    name.is_host_name = true;
    adopt(std::move(name));
}
