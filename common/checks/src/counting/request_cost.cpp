#include "counting/request_cost.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace clinic::checks {
namespace {

using device::Address;

constexpr std::size_t kSectorBytes = 32;
constexpr std::size_t kBankBytes = 4;
constexpr std::size_t kBanks = 32;

/// The different units of `unit` bytes that these lanes touch.
const std::vector<Address>& units_touched(std::span<const Address> lanes, std::size_t size, std::size_t unit) {
    static std::vector<Address> units;
    units.clear();
    for (const Address address : lanes) {
        if (address == 0) continue;
        for (Address number = address / unit; number <= (address + size - 1) / unit; ++number) units.push_back(number);
    }
    std::sort(units.begin(), units.end());
    units.erase(std::unique(units.begin(), units.end()), units.end());
    return units;
}

}  // namespace

unsigned sectors_of(const Request& request, std::size_t size) {
    return static_cast<unsigned>(units_touched(request.addresses, size, kSectorBytes).size());
}

unsigned conflicts_of(const Request& request, std::size_t size) {
    // One pass moves 128 bytes, so wider elements are served half or a quarter of a warp at a time.
    const std::size_t lanes_at_once = kBanks * kBankBytes / std::max(size, kBankBytes);
    unsigned conflicts = 0;
    for (std::size_t first = 0; first < device::kWarpSize; first += lanes_at_once) {
        std::array<unsigned, kBanks> words_in_bank{};
        for (const Address word :
             units_touched(std::span(request.addresses).subspan(first, lanes_at_once), size, kBankBytes)) {
            ++words_in_bank[word % kBanks];
        }
        conflicts += std::max(*std::max_element(words_in_bank.begin(), words_in_bank.end()), 1U) - 1;
    }
    return conflicts;
}

}  // namespace clinic::checks
