// A lesson's variants.toml, and the picks that make one variant of it.
#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clinic/workbook/variants.hpp"

namespace clinic::workbook {

/// A text, and what replaces it.
using Edit = std::pair<std::string, std::string>;

/// One thing about what must be computed.
struct Choice {
    struct Option {
        std::string label;
        std::vector<std::string> texts;
    };

    std::string name;
    std::vector<Option> options;  ///< The first is what the public files say.
};

/// A bug that can stand in for one of the public lesson's.
struct OtherBug {
    std::string name;
    std::string group;
    std::vector<Edit> edits;
    toml::table fields;  ///< The whole entry, whose texts replace those of lesson.toml.
};

struct Recipe {
    std::vector<Choice> choices;
    std::vector<OtherBug> bugs;
};

struct Picks {
    std::vector<std::size_t> options;  ///< One for each choice.
    std::vector<std::size_t> bugs;     ///< At most one of each group.
};

Recipe read_recipe(const Lesson& lesson);
Picks pick(const Lesson& lesson, const Recipe& recipe, std::string_view key);
/// Rewrites one of the public lesson's files for the picked options.
std::string with_options(std::string_view text, const Recipe& recipe, const Picks& picks);
Variant write_variant(const Lesson& lesson, const Recipe& recipe, const Picks& picks, const std::filesystem::path& pack,
                      std::string_view language = "");

}  // namespace clinic::workbook
