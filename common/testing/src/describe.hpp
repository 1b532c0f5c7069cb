// Values and calls, as a failed test shows them.
#pragma once

#include <string>
#include <vector>

#include "clinic/testing/call.hpp"

namespace clinic::testing {

const char* element_of(const Values& values, std::size_t index);
std::string describe_element(const Values& values, std::size_t index);
/// A few elements from `first` on.
std::string describe_values(const Values& values, std::size_t first = 0);
/// The call, then the start of each input on a line of its own.
std::string describe_call(const std::string& function, const std::vector<Argument>& arguments);
/// Such as "loads from global memory".
const char* counter_name(Counter counter);

}  // namespace clinic::testing
