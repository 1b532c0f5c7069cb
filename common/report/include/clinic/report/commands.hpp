// Commands that we print for the user to type.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clinic::report {

/// The path by which the user started a checkout's launcher. Nothing when `clinic` is installed.
std::optional<std::filesystem::path> launcher();

/// What to type to start us: "clinic", or the launcher's path.
std::string program_name();

/// Puts `program` in place of each `clinic` that opens a command in backquotes.
std::string with_program(std::string_view text, std::string_view program);

/// Quoted, where a shell would need it.
std::string shell_word(const std::string& word);

}  // namespace clinic::report
