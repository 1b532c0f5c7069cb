#include "memory/fresh_patterns.hpp"

#include <algorithm>
#include <cwchar>

namespace clinic::checks {

bool holds_fresh_pattern(Address begin, std::size_t size) {
    const auto* bytes = device::pointer_to<unsigned char>(begin);
    if (std::all_of(bytes, bytes + size, [](unsigned char byte) { return byte == device::kFreshByte; })) return true;
    for (std::size_t index = 0; index < size; ++index) {
        if (bytes[index] != (abi::kFreshHostWord >> 8 * ((begin + index) % 4) & 0xff)) return false;
    }
    return true;
}

Runs fresh_host_words(Address begin, std::size_t size) {
    static_assert(sizeof(wchar_t) == sizeof abi::kFreshHostWord);
    constexpr auto kWord = static_cast<wchar_t>(abi::kFreshHostWord);
    if (size < -begin % 4 + 4) return {};
    const wchar_t* const first = device::pointer_to<wchar_t>(begin + -begin % 4);
    const wchar_t* const end = device::pointer_to<wchar_t>((begin + size) / 4 * 4);
    Runs runs;
    for (const wchar_t* word = first; (word = std::wmemchr(word, kWord, end - word)) != nullptr;) {
        const Address start = device::address_of(word);
        word = std::find_if(word, end, [](wchar_t each) { return each != kWord; });
        runs.emplace_back(start - begin, device::address_of(word) - begin);
    }
    // Among very many random words, one may be the pattern. Not four, though, nor two in a row, nor the first or last.
    constexpr std::size_t kMostBytesWithoutChance = 16384;
    const auto may_be_chance = [&](const auto& run) {
        return run.second - run.first == 4 && run.first >= 4 && run.second + 4 <= size;
    };
    if (size > kMostBytesWithoutChance && std::count_if(runs.begin(), runs.end(), may_be_chance) < 4)
        std::erase_if(runs, may_be_chance);
    return runs;
}

}  // namespace clinic::checks
