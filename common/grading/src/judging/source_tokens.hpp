// A source's tokens as they were typed, directives included. It is for files that may never be compiled.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "intake/archives.hpp"

namespace clinic::grading {

/// Names, literals and single punctuation marks. A directive starts with the token "#".
struct SourceLine {
    int number = 0;
    std::vector<std::string> tokens;
};

/// Comments are dropped and continued lines joined. Lines with no token are left out.
std::vector<SourceLine> tokens_by_line(std::string_view source);

/// Whether the text has the body of a host function with this name, which may be qualified.
bool defines(std::string_view source, const std::string& function);

/// The same for answers that differ only in comments and layout.
std::string fingerprint_of(const FileSet& files);

/// How often each token stands in the files.
using TokenCounts = std::map<std::string, int>;
TokenCounts count_tokens(const FileSet& files);
/// What must be added to `from` to give `to`, without the zeros.
TokenCounts difference(const TokenCounts& from, TokenCounts to);

}  // namespace clinic::grading
