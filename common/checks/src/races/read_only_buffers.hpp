// A buffer that a launch only reads cannot race within it. Its reads leave no records, which saves their time and
// their shadow memory.
#pragma once

#include <vector>

#include "clinic/checks/shadow.hpp"

namespace clinic::checks {

class ReadOnlyBuffers {
public:
    /// Marks the buffers that the launch is given only through parameters that its kernel never writes through.
    void mark(const device::Launch& launch);
    void unmark_all();

private:
    std::vector<Shadow*> marked_;
};

}  // namespace clinic::checks
