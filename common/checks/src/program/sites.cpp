#include "program/sites.hpp"

#include <cstdlib>
#include <unordered_map>

#include "clinic/device/image.hpp"
#include "program/debug_info.hpp"

namespace clinic::checks {
namespace {

std::vector<Address> site_addresses = {0};
std::unordered_map<Address, Site> sites_in_other_modules;
std::size_t code_bytes = 0;
int full_view_requests = 0;

Site& site_at(Address pc) { return pc - path.code_begin < code_bytes ? path.site(pc) : sites_in_other_modules[pc]; }

/// Gives 0 for a library's code.
std::uint16_t own_number(Address pc) {
    Site& site = site_at(pc);
    if (site.number == 0 && !site.is_in_library) {
        site.is_in_library = !user_place(pc) || site_addresses.size() > kLastSite;
        if (!site.is_in_library) {
            site.number = static_cast<std::uint16_t>(site_addresses.size());
            site_addresses.push_back(pc);
        }
    }
    return site.number;
}

}  // namespace

void start_sites() {
    const device::Module& program = device::executable();
    code_bytes = program.code_end - program.code_begin;
    path.code_begin = program.code_begin;
    path.site_table = static_cast<void**>(std::calloc(code_bytes + sizeof(Site), sizeof(void*)));
    request_every_access(0);
}

std::uint16_t site_number(Address pc) {
    if (const std::uint16_t number = own_number(pc)) return number;
    for (const device::Frame& frame : CallStack::here()) {
        if (const std::uint16_t number = own_number(frame.pc)) return number;
    }
    return 0;
}

Place site_place(std::uint16_t site) { return place_of(site_addresses[site]); }

void remember_target(Address pc, Shadow& shadow) {
    Site& site = site_at(pc);
    if (site.number != 0) site.shadow = &shadow;
}

void request_every_access(int requests) {
    full_view_requests += requests;
    path.quick_code_bytes = full_view_requests == 0 ? code_bytes : 0;
}

}  // namespace clinic::checks
