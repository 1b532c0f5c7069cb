#include "handout_text.hpp"

#include <sstream>

#include "text.hpp"

namespace clinic::grading {
namespace {

constexpr std::string_view kHintCommand = "clinic hint";

/// With the space that follows it. A mark inside brackets or backquotes ends nothing, and a list's item always starts
/// anew.
std::size_t length_of_sentence(std::string_view text) {
    int depth = 0;
    bool in_code = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        in_code ^= rest.front() == '`';
        if (in_code) continue;
        depth += contains("[(", rest.substr(0, 1)) ? 1 : contains("])", rest.substr(0, 1)) && depth > 0 ? -1 : 0;
        if (rest.starts_with("\n- ") || rest.starts_with("\n* ") || rest.starts_with("\n|")) return at + 1;
        if (depth > 0) continue;
        for (const std::string_view end : {". ", ".\n", "? ", "?\n", "! ", "!\n", "。\n", "。"}) {
            if (rest.starts_with(end)) return at + end.size();
        }
    }
    return text.size();
}

bool links_to_solution(std::string_view sentence) {
    for (std::size_t at = 0; (at = sentence.find("](", at)) != std::string_view::npos; ++at) {
        const std::string target = '/' + std::string(support::between(sentence.substr(at), "(", ")")) + '/';
        if (!contains(target, "://") && (contains(target, "/solutions/") || contains(target, "/solution/")))
            return true;
    }
    return contains(sentence, "clinic solution");
}

/// "`clinic check x` tests it, and `clinic hint x` gives a hint." keeps its first clause.
std::string without_hints(const std::string& sentence) {
    const std::size_t command = sentence.find(kHintCommand);
    if (command == std::string::npos) return sentence;
    for (const auto& [comma, stop] : {std::pair{",", "."}, std::pair{"，", "。"}}) {
        const std::size_t clause = sentence.rfind(comma, command);
        if (clause != std::string::npos && contains(sentence.substr(0, clause), "clinic check"))
            return sentence.substr(0, clause) + stop + sentence.substr(sentence.find_last_not_of(" \n") + 1);
    }
    return "";
}

std::string without_dead_links(std::string text, const WhatShips& ships) {
    for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos; ++at) {
        const std::size_t open = text.rfind('[', at);
        const std::size_t close = text.find(')', at);
        if (open == std::string::npos || close == std::string::npos) continue;
        const std::string target = text.substr(at + 2, close - at - 2);
        const std::string file = target.substr(0, target.find_first_of("# "));
        const bool looks_like_a_file = contains(file, ".") && !contains(file, ":");
        if (!looks_like_a_file || ships.has_file(file)) continue;
        text.erase(at, close + 1 - at).erase(open, 1);
        at = open;
    }
    return text;
}

std::string paragraph_for_students(std::string_view paragraph, const WhatShips& ships) {
    std::string kept;
    while (!paragraph.empty()) {
        const std::string sentence(paragraph.substr(0, length_of_sentence(paragraph)));
        paragraph.remove_prefix(sentence.size());
        if (!links_to_solution(sentence)) kept += ships.hints ? sentence : without_hints(sentence);
    }
    kept.erase(kept.find_last_not_of(" \n") + 1);
    return kept.empty() ? "" : without_dead_links(kept, ships) + '\n';
}

}  // namespace

std::string text_for_students(const std::string& markdown, const WhatShips& ships) {
    std::istringstream lines(markdown);
    std::string text;
    std::string paragraph;
    bool in_fence = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        const bool is_fence = trimmed(line).starts_with("```");
        in_fence ^= is_fence;
        // A link's definition is no sentence.
        if (!in_fence && line.starts_with('[') && contains(line, "]: ") && contains(line, "solution")) continue;
        if (!in_fence && !is_fence && !trimmed(line).empty() && !line.starts_with('#')) {
            paragraph += line + '\n';
            continue;
        }
        text += paragraph_for_students(std::exchange(paragraph, ""), ships);
        if (in_fence || !line.empty() || !text.ends_with("\n\n")) text += line + '\n';
    }
    text += paragraph_for_students(paragraph, ships);
    while (text.ends_with("\n\n")) text.pop_back();
    return text;
}

}  // namespace clinic::grading
