#pragma once

#include <functional>
#include <string>

namespace clinic::grading {

struct WhatShips {
    bool hints = true;
    /// Whether a relative link leads to a file that the students get.
    std::function<bool(const std::string&)> has_file;
};

/// A lesson's page or a primer, without the sentences that offer the solution or hints that were withheld. Any other
/// link that would lead nowhere becomes plain text.
std::string text_for_students(const std::string& markdown, const WhatShips& ships);

}  // namespace clinic::grading
