// What a call gave back.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "closeness.hpp"
#include "describe.hpp"
#include "record.hpp"
#include "session.hpp"

namespace clinic {
namespace {

using testing::Closeness;
using testing::element_of;

bool numeric(const Values& values) { return is_number(values.kind, values.element_bytes); }

runner::Number number_at(const Values& values, std::size_t index) {
    return load_number(element_of(values, index), values.kind, values.element_bytes);
}

bool agree(const Values& actual, const Values& expected, std::size_t index, const Closeness& closeness) {
    if (!numeric(actual) || !numeric(expected)) {
        return actual.element_bytes == expected.element_bytes &&
               std::memcmp(element_of(actual, index), element_of(expected, index), actual.element_bytes) == 0;
    }
    const runner::Number is = number_at(actual, index);
    const runner::Number should_be = number_at(expected, index);
    if (!std::isfinite(should_be)) return is == should_be || (std::isnan(is) && std::isnan(should_be));
    if (is == should_be) return true;
    const auto share = static_cast<double>(std::abs(is - should_be) / closeness.allowed_at(should_be));
    double& used = testing::session().results.tolerance_used;
    if (share <= 1) used = std::max(used, share);
    return share <= 1;
}

/// A number made of the junk that a buffer arrived with would only puzzle. One byte of it can be chance.
std::string state_of(const Values& values, std::size_t index) {
    const std::string_view bytes(element_of(values, index), values.element_bytes);
    const std::size_t junk = bytes.size() - (bytes.find_last_not_of(static_cast<char>(runner::kJunkByte)) + 1);
    if (junk < 2) return "is " + testing::describe_element(values, index);
    return junk == bytes.size() ? "was never written" : "was only partly written";
}

bool are_identical(const Values& actual, const Values& expected) {
    return actual.kind == expected.kind && actual.element_bytes == expected.element_bytes &&
           actual.count == expected.count &&
           (actual.count == 0 || std::memcmp(actual.data, expected.data, actual.bytes()) == 0);
}

/// Empty when there is none.
std::string difference(const std::string& name, const Values& actual, const Values& expected,
                       const Closeness& closeness) {
    if (actual.count != expected.count) {
        return fmt::format("`{}` has {} elements, but should have {}.", name, actual.count, expected.count);
    }
    const bool same_type = actual.kind == expected.kind && actual.element_bytes == expected.element_bytes;
    if (are_identical(actual, expected)) return "";

    std::size_t first = 0;
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < actual.count; ++index) {
        if (same_type &&
            std::memcmp(element_of(actual, index), element_of(expected, index), actual.element_bytes) == 0) {
            continue;
        }
        if (!agree(actual, expected, index, closeness) && wrong++ == 0) first = index;
    }
    if (wrong == 0) return "";

    const std::string subject = actual.is_array ? fmt::format("`{}[{}]`", name, first) : fmt::format("`{}`", name);
    const std::string state = state_of(actual, first);
    std::string text =
        fmt::format("{} {}, but should be {}.", subject, state, testing::describe_element(expected, first));
    if (actual.count > 1)
        text += fmt::format(" {} of {} elements {} wrong.", wrong, actual.count, wrong == 1 ? "is" : "are");
    return text;
}

void expect_no_difference(const Run& run, const std::string& complaint) {
    testing::session().results.wrong_result |= !complaint.empty();
    run.expect(complaint.empty(), complaint);
}

}  // namespace

Run::Run(std::shared_ptr<const Record> record) : record_(std::move(record)) {}

void Run::expect(bool condition, const std::string& complaint) const {
    if (condition) return testing::approve();
    testing::complain(complaint, record_->description);
    testing::stop_case();
}

void Run::expect_equal(const std::string& name, Values actual, Values expected) const {
    expect_close(name, actual, expected, {0, 0});
}

void Run::expect_close(const std::string& name, Values actual, Values expected) const {
    // Sizing up the data takes longer than comparing it.
    if (are_identical(actual, expected)) return testing::approve();
    const Closeness closeness = testing::default_closeness(actual, expected, record_->inputs);
    expect_no_difference(*this, difference(name, actual, expected, closeness));
}

void Run::expect_close(const std::string& name, Values actual, Values expected, Tolerance tolerance) const {
    expect_no_difference(*this, difference(name, actual, expected, {tolerance}));
}

bool Run::has_returned() const { return record_->has_returned; }
int Run::exit_code() const { return record_->execution.exit_code; }
const std::string& Run::output() const { return record_->execution.output; }
const std::string& Run::error_output() const { return record_->execution.errors; }
std::size_t Run::returned_count() const { return record_->result.count; }

void Run::read_returned(Values wanted, void* destination) const {
    const Values& result = record_->result;
    const bool converts = numeric(wanted) && numeric(result);
    expect(record_->has_returned, fmt::format("`{}` ended the program, and should have returned.", record_->function));
    expect(result.count == wanted.count && result.is_array == wanted.is_array &&
               (converts || result.element_bytes == wanted.element_bytes),
           fmt::format("`{}` returns another type than it did. Keep its return type.", record_->function));
    if (result.count == 0) return;
    if (!converts || (result.kind == wanted.kind && result.element_bytes == wanted.element_bytes)) {
        std::memcpy(destination, result.data, result.bytes());
        return;
    }
    for (std::size_t index = 0; index < result.count; ++index) {
        store_number(static_cast<char*>(destination) + index * wanted.element_bytes, wanted.kind, wanted.element_bytes,
                     number_at(result, index));
    }
}

}  // namespace clinic
