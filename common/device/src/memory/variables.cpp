#include "memory/variables.hpp"

#include <cstring>
#include <deque>
#include <map>
#include <vector>

#include "api/call.hpp"
#include "clinic/device/image.hpp"
#include "clinic/device/memory.hpp"
#include "memory/transfers.hpp"

namespace clinic::device {
namespace {

std::map<Address, Allocation*> variables_by_host_address;
/// Without their trailing zeros, so that a large array with no initialiser costs nothing.
std::map<Allocation*, std::vector<char>> initial_values;

void remember_initial_value(Allocation& variable) {
    const char* bytes = pointer_to<char>(variable.begin);
    std::size_t size = variable.size;
    while (size > 0 && bytes[size - 1] == 0) --size;
    initial_values[&variable].assign(bytes, bytes + size);
}

Space space_of(__clinic::VariableSpace space) {
    switch (space) {
        case __clinic::VariableSpace::Constant: return Space::Constant;
        case __clinic::VariableSpace::Managed: return Space::Managed;
        default: return Space::Variable;
    }
}

cudaError_t copy_with_symbol(const char* call, const void* symbol, const void* other, std::size_t count,
                             std::size_t offset, cudaMemcpyKind kind, cudaMemcpyKind usual_kind, cudaStream_t stream,
                             Blocking blocking) {
    return api(call, [&] {
        const Side variable = side_in(variable_named_by(symbol), offset);
        require(kind == usual_kind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
                "its direction does not suit this call", cudaErrorInvalidMemcpyDirection);
        Transfer transfer{variable, side_at(other), count, 1, 1, kind};
        if (usual_kind == cudaMemcpyDeviceToHost) std::swap(transfer.to, transfer.from);
        request_transfer(transfer, stream, blocking);
    });
}

}  // namespace

Allocation* adopt_unannounced_variable(Address address) {
    static std::deque<std::string> names;
    const Symbol* symbol = symbol_at(address);
    if (symbol == nullptr) return nullptr;
    // The toolchain has refused device code that names a host variable, so only how the address came matters.
    const bool is_in_function = symbol->name.starts_with("_ZZ") || symbol->name.starts_with("_ZGV");
    const bool has_marker_alignment = symbol->begin % 512 == 0;
    if (!(is_in_function && running_thread != nullptr) && !(has_marker_alignment && symbol->name.ends_with('E'))) {
        return nullptr;
    }
    return &adopt({.begin = symbol->begin,
                   .size = symbol->size,
                   .space = Space::Variable,
                   .declared = true,
                   .name = names.emplace_back(short_name(symbol->name)).c_str()});
}

Allocation& variable_named_by(const void* symbol) {
    const Address address = address_of(symbol);
    if (const auto known = variables_by_host_address.find(address); known != variables_by_host_address.end()) {
        return *known->second;
    }
    Allocation* variable = find_allocation(device_version(address));
    if (variable == nullptr) variable = adopt_unannounced_variable(device_version(address));
    if (variable == nullptr || !variable->declared || variable->begin != device_version(address)) {
        // The template overloads take the symbol by reference, so `&table` arrives as a temporary on the stack.
        const bool holds_address =
            is_on_host_stack(address) && variables_by_host_address.contains(*pointer_to<Address>(address));
        refuse(cudaErrorInvalidSymbol, "its symbol is not a __device__ or __constant__ variable",
               holds_address
                   ? "It was given the variable's address. Give it the variable itself, with no &."
                   : "Give it the variable itself: not its name in quotes, and not a pointer from cudaMalloc.");
    }
    return *variable;
}

void restore_variables() {
    for (const auto& [variable, initial] : initial_values) {
        char* bytes = pointer_to<char>(variable->begin);
        for (std::size_t at = 0; at < variable->size; ++at) {
            // A const variable cannot be written, and pages that were never used should stay so.
            const char wanted = at < initial.size() ? initial[at] : '\0';
            if (bytes[at] != wanted) bytes[at] = wanted;
        }
    }
}

void notice_variable_addresses(Address begin, std::size_t bytes) {
    constexpr std::size_t kLongestScan = 65536;
    if (variables_by_host_address.empty()) return;
    for (std::size_t at = 0; at + sizeof(Address) <= std::min(bytes, kLongestScan); at += sizeof(Address)) {
        Address word = 0;
        std::memcpy(&word, pointer_to(begin + at), sizeof word);
        if (!executable().contains(word)) continue;
        if (Allocation* variable = find_allocation(word)) variable->address_given = true;
    }
}

}  // namespace clinic::device

using namespace clinic::device;

void __clinic_register_variable(const volatile void* address, size_t size, size_t element_size, const char* name,
                                __clinic::VariableSpace space, const char* file, int line) {
    const std::lock_guard lock(device_mutex());
    const Address begin = device_version(address_of(address));
    Allocation* variable = find_allocation(begin);
    if (variable == nullptr) {
        variable = &adopt({.begin = begin,
                           .size = size,
                           .space = space_of(space),
                           .declared = true,
                           .address_given = space == __clinic::VariableSpace::Managed,
                           .name = name,
                           .element_bytes = element_size,
                           .file = file,
                           .line = line});
        if (space != __clinic::VariableSpace::Managed) remember_initial_value(*variable);
    }
    variables_by_host_address[address_of(address)] = variable;
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset, cudaMemcpyKind kind) {
    return copy_with_symbol("cudaMemcpyToSymbol", symbol, src, count, offset, kind, cudaMemcpyHostToDevice, nullptr,
                            Blocking::Yes);
}

cudaError_t cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset, cudaMemcpyKind kind) {
    return copy_with_symbol("cudaMemcpyFromSymbol", symbol, dst, count, offset, kind, cudaMemcpyDeviceToHost, nullptr,
                            Blocking::Yes);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_with_symbol("cudaMemcpyToSymbolAsync", symbol, src, count, offset, kind, cudaMemcpyHostToDevice, stream,
                            Blocking::No);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const void* symbol, size_t count, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return copy_with_symbol("cudaMemcpyFromSymbolAsync", symbol, dst, count, offset, kind, cudaMemcpyDeviceToHost,
                            stream, Blocking::No);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return api("cudaGetSymbolAddress", [&] {
        Allocation& variable = variable_named_by(symbol);
        variable.address_given = true;
        output(pointer) = pointer_to(variable.begin);
    });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
    return api("cudaGetSymbolSize", [&] { output(size) = variable_named_by(symbol).size; });
}
