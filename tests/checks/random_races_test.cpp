// Random kernels, judged by the checker and by the plain definition of a race.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <random>
#include <sstream>

#include "checked_program.hpp"
#include "clinic/report/text.hpp"
#include "random_kernels/reference.hpp"

namespace clinic::harness {
namespace {

/// Few threads and few bytes, so that accesses meet; and much synchronisation, so that many kernels are nearly right.
class RandomKernel {
public:
    explicit RandomKernel(unsigned seed) : random_(seed), blocks_(1 + below(3)) {
        const bool has_fences = below(2) == 0;
        const bool has_warps = below(2) == 0;
        shared_ = blocks_ == 1 && below(2) == 0 ? 1 : 0;
        Step step{Action::Read, 0, any_thread()};
        if (has_fences && below(3) == 0) {
            add_locked_sections(step);
            return;
        }
        for (int accesses = 2 + below(4); accesses > 0; --accesses) {
            add_access(step);
            const Step previous = step;
            step.thread = any_thread();
            if (below(3) == 0) step.block = (step.block + 1) % blocks_;
            if (has_fences && below(6) == 0) {
                const Step relay{Action::Read, step.block, any_thread()};
                add_message(previous, relay);
                add_message(relay, step);
            } else if (has_fences && below(5) != 0) {
                add_message(previous, step);
            }
            if (has_warps && below(2) == 0) add_warp_sync(previous.block);
            if (below(has_fences ? 5 : 2) == 0) steps_.push_back({Action::Barrier, previous.block, kEveryThread});
        }
    }

    int blocks() const { return blocks_; }
    const std::vector<Step>& steps() const { return steps_; }

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    int any_thread() { return std::array{0, 1, 2, 17, 33, 39}[below(6)]; }

    void add_access(Step step, bool may_be_everyones = true) {
        using enum Action;
        step.action = std::array{Read, Read, Read, Write, Write, Write, Atomic, BlockAtomic}[below(8)];
        step.size = step.action >= Atomic ? 4 : 1 << below(4);
        step.offset = below(3) * step.size % 8;
        step.shared = shared_;
        if (may_be_everyones && step.action != Write && below(4) == 0) step.thread = kEveryThread;
        steps_.push_back(step);
    }

    void add_warp_sync(int block) {
        const unsigned mask = std::array{~0U, ~0U, 0x3U, 0x6U, 0x20005U}[below(5)];
        const int warp = mask == ~0U ? below(2) : 0;
        steps_.push_back(
            {.action = Action::SyncWarp, .block = block, .thread = warp, .mask = warp == 1 ? 0xffU : mask});
    }

    Reach any_scope(bool may_be_block) { return static_cast<Reach>(may_be_block ? below(3) : 1 + below(2)); }

    void maybe_fence(int block, int thread) {
        if (below(8) != 0)
            steps_.push_back(
                {.action = Action::Fence, .block = block, .thread = thread, .scope = any_scope(below(2) == 0)});
    }

    void add_message(const Step& from, const Step& to) {
        const int flag = ++flags_used_;
        const Reach scope = any_scope(from.block == to.block);
        const bool whole_block = below(4) == 0;
        maybe_fence(from.block, whole_block ? kEveryThread : from.thread);
        if (whole_block && below(4) != 0) steps_.push_back({Action::Barrier, from.block, kEveryThread});
        steps_.push_back({.action = Action::Signal,
                          .block = from.block,
                          .thread = whole_block ? any_thread() : from.thread,
                          .offset = flag,
                          .scope = scope});
        steps_.push_back(
            {.action = Action::Await, .block = to.block, .thread = to.thread, .offset = flag, .scope = scope});
        maybe_fence(to.block, to.thread);
    }

    /// Two threads take one lock, and now and then one strays outside it.
    void add_locked_sections(Step step) {
        const int other_block = below(blocks_);
        const Reach scope = any_scope(other_block == step.block);
        for (const int block : {step.block, other_block}) {
            step.block = block;
            step.thread = (step.thread + 1 + below(kThreadsPerBlock - 1)) % kThreadsPerBlock;
            if (below(4) == 0) add_access(step, false);
            steps_.push_back({.action = Action::Lock, .block = block, .thread = step.thread, .scope = scope});
            maybe_fence(block, step.thread);
            for (int accesses = 1 + below(2); accesses > 0; --accesses) add_access(step, false);
            maybe_fence(block, step.thread);
            steps_.push_back({.action = Action::Unlock, .block = block, .thread = step.thread, .scope = scope});
        }
    }

    std::mt19937 random_;
    int blocks_;
    int shared_ = 0;
    int flags_used_ = 0;
    std::vector<Step> steps_;
};

}  // namespace

TEST_CASE("the race check agrees with the definition on random kernels") {
    const char* wanted = std::getenv("CLINIC_RANDOM_KERNELS");
    const unsigned count = wanted != nullptr ? std::stoul(wanted) : 500;
    const CheckedProgram interpreter(source_path("tests/checks/random_kernels/interpreter.cu"));
    const support::TemporaryFolder folder;
    unsigned racy = 0;
    unsigned hidden = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        const RandomKernel kernel(seed);
        const std::vector<Step>& steps = kernel.steps();
        support::write_file(folder.path() / "steps",
                            {reinterpret_cast<const char*>(steps.data()), steps.size() * sizeof(Step)});
        const CheckedProgram::Run ran =
            interpreter.run({std::to_string(kernel.blocks()), folder.path() / "steps"}, {.other_order = seed % 3 == 0});
        INFO("seed " << seed << '\n' << report::render(ran.seen.findings));
        REQUIRE(ran.succeeded());

        std::istringstream printed(ran.output);
        const std::vector<int> tickets{std::istream_iterator<int>(printed), {}};
        // The lock's two turns may also come the other way round.
        std::vector<int> other_way = tickets;
        for (int& turn : other_way) turn = -turn;
        const bool has_race = ReferenceOrder(steps, tickets).has_race();
        const std::vector<report::Finding>& findings = ran.seen.findings;
        const bool hides_race = !has_race && ReferenceOrder(steps, other_way).has_race();
        CHECK(findings.empty() == !(has_race || hides_race));
        hidden += hides_race ? 1 : 0;
        CHECK(std::all_of(findings.begin(), findings.end(),
                          [](const auto& finding) { return finding.kind == report::Kind::Race; }));
        racy += has_race ? 1 : 0;
    }
    // The test means little unless both verdicts are common.
    CHECK(racy > count / 4);
    CHECK(racy < count * 3 / 4);
    CHECK(hidden > 0);
}

}  // namespace clinic::harness
