#include "clinic/report/commands.hpp"

#include <cstdlib>

namespace clinic::report {

std::optional<std::filesystem::path> launcher() {
    const char* path = std::getenv("CLINIC_LAUNCHER");
    if (path == nullptr || *path == '\0') return std::nullopt;
    return path;
}

std::string program_name() { return shell_word(launcher().value_or("clinic")); }

std::string with_program(std::string_view text, std::string_view program) {
    constexpr std::string_view kOpening = "`clinic ";
    std::string result;
    for (std::size_t at = text.find(kOpening); at != std::string_view::npos; at = text.find(kOpening)) {
        result.append(text.substr(0, at + 1)).append(program).append(" ");
        text.remove_prefix(at + kOpening.size());
    }
    return result.append(text);
}

std::string shell_word(const std::string& word) {
    if (word.find_first_of(" \t\n'\"\\$`&|;<>()*?[]{}#~!") == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace clinic::report
