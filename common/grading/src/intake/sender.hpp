// What an autograder's platform says of the one submission that it hands over.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace clinic::grading {

struct Sender {
    std::vector<std::string> identities;  ///< The student's number, e-mail address and name, as far as they are given.
    std::optional<std::int64_t> sent;
    std::optional<std::int64_t> due;  ///< For this student, who may have an extension.
};

/// Reads Gradescope's submission_metadata.json or PrairieLearn's data.json. What is not there stays empty.
Sender read_sender(const std::filesystem::path& file);

}  // namespace clinic::grading
