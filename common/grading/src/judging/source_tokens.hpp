// C++ text as tokens, directives included, which the translator's own tokens leave out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinic::grading {

/// Names, literals and single punctuation marks. A directive starts with the token "#".
struct SourceLine {
    int number = 0;
    std::vector<std::string> tokens;
};

/// Comments are dropped and continued lines joined. Lines with no token are left out.
std::vector<SourceLine> tokens_by_line(std::string_view source);

}  // namespace clinic::grading
