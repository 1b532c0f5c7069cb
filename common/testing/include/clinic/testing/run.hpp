#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/activity.hpp"
#include "clinic/report/finding.hpp"
#include "clinic/testing/values.hpp"

namespace clinic {

using report::CallKind;
using report::Counters;
using report::Kind;

/// For example `&Counters::global_load_sectors`.
using Counter = std::uint64_t Counters::*;

/// A number is close enough when it is within `absolute + relative * |expected|`.
struct Tolerance {
    double relative = 1e-5;  ///< A share of the expected value.
    double absolute = 1e-6;  ///< Added to that, for values near zero.
};

/// What one call did. A failed `expect...` ends the test case with a message that also shows the call. One that needs a
/// fact which the back end lacks is skipped.
class Run {
public:
    struct Record;
    /// Tests get theirs from `call`.
    explicit Run(std::shared_ptr<const Record> record);

    // Results.

    /// Compares two vectors or two values, and shows the first element that differs. Number types may be mixed.
    void expect_equal(const std::string& name, Values actual, Values expected) const;
    /// Allows what rounding in another order can explain, going by the type, the amount and the size of the data.
    void expect_close(const std::string& name, Values actual, Values expected) const;
    /// As above, within a tolerance of your own.
    void expect_close(const std::string& name, Values actual, Values expected, Tolerance tolerance) const;
    /// `complaint` tells a beginner what is wrong, in one sentence.
    void expect(bool condition, const std::string& complaint) const;

    /// False only with AllowExit, when the function ended the program. Its buffers are then not sent back.
    bool has_returned() const;
    /// The status with which the process ended.
    int exit_code() const;
    /// What it printed on standard output.
    const std::string& output() const;
    /// What it printed on standard error.
    const std::string& error_output() const;

    /// Numbers, bools and enums convert to any number type. A struct must have the same size.
    template <class T>
    T returned() const {
        T value{};
        read_returned(value, &value);
        return value;
    }

    /// For a function that returns a std::vector or a std::string.
    template <class T>
    std::vector<T> returned_vector() const {
        std::vector<T> values(returned_count());
        read_returned(values, values.data());
        return values;
    }

    // How the results were reached.

    /// In some launch at least `threads` threads touched memory, and at least `downloaded_bytes` were copied back.
    /// Of each function's calls that are judged so, at least one must also give another answer when its kernels are
    /// skipped, and its answer must not be on the device already. A demand for at most 32 threads forgives a call in
    /// which each of fewer threads had up to 128 elements, if some call of the function is shared by 8.
    void expect_on_device(std::uint64_t threads, std::uint64_t downloaded_bytes) const;
    /// In some launch at least `threads` threads stored to global memory.
    void expect_storing_threads(std::uint64_t threads) const;
    /// For a call with a tiny input. If its grid has a thread for each element of the test's largest input too, this
    /// gives a size that is beyond that grid, for the test to try as well. Refuses a fix by a large fixed grid.
    std::optional<int> size_beyond_grid(int largest_size) const;
    /// No single allocation of device, managed or pinned memory was larger. Refuses a fix by padding.
    void expect_allocations_within(std::uint64_t bytes) const;
    /// Budgets on the sum over all launches. A failure names the line that counted most.
    void expect_at_most(Counter counter, std::uint64_t budget) const;
    /// Fails if the launches together counted less.
    void expect_at_least(Counter counter, std::uint64_t minimum) const;
    /// Fails if the host made more calls of that kind.
    void expect_calls_at_most(CallKind kind, std::uint64_t budget) const;
    /// Fails if calls of that kind moved more bytes.
    void expect_bytes_at_most(CallKind kind, std::uint64_t budget) const;

    /// Null when the back end does not record it.
    const report::Activity* activity() const;
    /// A counter, summed over all launches.
    std::optional<std::uint64_t> total(Counter counter) const;
    /// How many calls of that kind the host made.
    std::optional<std::uint64_t> calls(CallKind kind) const;
    /// How many bytes they moved.
    std::optional<std::uint64_t> bytes(CallKind kind) const;
    /// All of them, the allowed ones too.
    const std::vector<report::Finding>& findings() const;
    /// Whether there was a finding of that kind.
    bool found(Kind kind) const;
    /// Whether the call ran on a real GPU.
    bool on_gpu() const;

private:
    std::size_t returned_count() const;
    void read_returned(Values wanted, void* destination) const;

    std::shared_ptr<const Record> record_;
};

}  // namespace clinic
