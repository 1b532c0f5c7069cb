// Passes control round a ring of fibers, as a block's threads do at a barrier, and prints the time of one switch.
#include <array>
#include <chrono>
#include <cstdio>
#include <vector>

#include "threads/context.hpp"

namespace {

using namespace clinic::device;

constexpr std::size_t kFibers = 256;
constexpr std::size_t kStackBytes = 65536 + 1088;
constexpr long kSwitches = 20'000'000;

std::array<Context, kFibers> fibers;
Context scheduler;
long switches = 0;

void pass_on() {
    for (const std::size_t self = switches % kFibers;;) {
        switch_context(++switches < kSwitches ? fibers[(self + 1) % kFibers] : scheduler, fibers[self]);
    }
}

}  // namespace

int main() {
    std::vector<std::byte> stacks(kFibers * kStackBytes);
    for (std::size_t index = 0; index < kFibers; ++index) {
        fibers[index] = new_context<pass_on>(address_of(stacks.data()) + (index + 1) * kStackBytes, kStackBytes);
    }
    const auto start = std::chrono::steady_clock::now();
    switch_context(fibers[0], scheduler);
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    std::printf("%.1f\n", spent.count() / kSwitches);
}
