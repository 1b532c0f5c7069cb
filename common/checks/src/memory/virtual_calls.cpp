// An object with virtual functions holds the address of its class's table, and each side has a table of its own.
// Here the two share one, so we note which tables came from the host and which a kernel has used in a constructor.
#include <fmt/core.h>

#include <cstring>
#include <map>
#include <set>

#include "clinic/checks/checks.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/image.hpp"
#include "findings.hpp"
#include "listeners.hpp"
#include "memory/stray_access.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

std::map<const device::Symbol*, CallStack> tables_from_host;
std::set<Address> tables_set_by_kernels;

const device::Symbol* table_at(Address address) {
    const device::Module& program = device::executable();
    if (!program.contains(address) || address >= program.writable_begin) return nullptr;
    const device::Symbol* symbol = device::symbol_at(address);
    return symbol != nullptr && symbol->name.starts_with("_ZTV") ? symbol : nullptr;
}

void note_from_host(Address word, const CallStack& origin) {
    if (const device::Symbol* table = table_at(word)) tables_from_host.try_emplace(table, origin);
}

void look_through_copy(const device::Transfer& transfer) {
    constexpr std::size_t kLongestScan = 256;
    if (transfer.fill || transfer.to.allocation == nullptr || transfer.from.allocation != nullptr) return;
    const std::size_t bytes = std::min({transfer.width, transfer.from.usable_bytes, kLongestScan});
    for (std::size_t at = 0; at + sizeof(Address) <= bytes; at += sizeof(Address)) {
        Address word = 0;
        std::memcpy(&word, device::pointer_to(transfer.from.address + at), sizeof word);
        note_from_host(word, device::current_call()->stack);
    }
}

}  // namespace

void note_table_set(Address object, Address table) {
    if (!path.is_on || (device::running_thread == nullptr && !device::is_in_arena(object))) return;
    const std::lock_guard lock(device::device_mutex());
    if (device::running_thread == nullptr) return note_from_host(table, CallStack::here());
    tables_set_by_kernels.insert(table);
}

void check_table_use(Address address, Address pc) {
    if (tables_from_host.empty() || device::running_thread == nullptr) return;
    const auto known = tables_from_host.find(table_at(address));
    if (known == tables_from_host.end()) return;
    const auto set = tables_set_by_kernels.lower_bound(known->first->begin);
    if (set != tables_set_by_kernels.end() && *set < known->first->begin + known->first->size) return;

    const FaultKey key{Kind::WrongMemorySpace, site_number(pc)};
    if (count_repeat(key) != nullptr) return;
    add_finding(key, {.place = site_place(static_cast<std::uint16_t>(key.where)),
                      .message = "the kernel calls a virtual function of an object that the host constructed",
                      .related = {{place_of(known->second), "The object went to the device here"}},
                      .cause = "The object holds a hidden pointer to its class's functions, and those are the host's. "
                               "Construct it in a kernel, or do without `virtual`.",
                      .on_gpu = "On a GPU the result is undefined. Expect an illegal memory access."});
}

void start_virtual_call_check() {
    device::events.transfer_requested.connect(look_through_copy);
    device::events.launch_requested.connect([](const device::Launch& launch) {
        for (const Address word : launch.possible_pointers) note_from_host(word, launch.origin);
    });
}

}  // namespace clinic::checks
