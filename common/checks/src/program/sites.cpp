#include "program/sites.hpp"

#include <bitset>
#include <unordered_map>

#include "clinic/device/image.hpp"
#include "program/debug_info.hpp"

namespace clinic::checks {
namespace {

std::vector<Address> site_addresses = {0};
std::unordered_map<Address, std::uint16_t> site_numbers = {{0, 0}};
std::bitset<kLastSite + 1> asynchronous_sites;

}  // namespace

std::uint16_t site_number(Address pc) {
    if (!device::is_users_code(pc)) pc = user_pc(CallStack::here());
    const auto [entry, is_new] = site_numbers.try_emplace(pc);
    if (is_new && site_addresses.size() <= kLastSite) {
        entry->second = static_cast<std::uint16_t>(site_addresses.size());
        site_addresses.push_back(pc);
    }
    return entry->second;
}

Place site_place(std::uint16_t site) { return place_of(site_addresses[site]); }

void mark_asynchronous(std::uint16_t site) { asynchronous_sites.set(site); }

bool is_asynchronous(std::uint16_t site) { return asynchronous_sites[site]; }

}  // namespace clinic::checks
