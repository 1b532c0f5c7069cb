#pragma once

#include <string>

namespace clinic::report {

/// A line of the user's own source. The line is 0 when it is not known.
struct Place {
    std::string file;  ///< As the user named it.
    int line = 0;      ///< From 1.

    /// Whether file and line are the same.
    bool operator==(const Place&) const = default;
};

}  // namespace clinic::report
