#pragma once

#include <string>

#include "clinic/runner/execution.hpp"
#include "clinic/testing/run.hpp"

namespace clinic {

struct Run::Record {
    std::string function;
    std::string description;
    runner::Invocation invocation;
    std::vector<Values> inputs;  ///< Views into the invocation's request.
    runner::Execution execution;
    std::vector<Values> outputs;  ///< Views into the execution's reply: the buffers, then the result.
    bool has_returned = false;
    Values result;  ///< A view into the execution's reply. It is empty for a void function.
};

}  // namespace clinic
