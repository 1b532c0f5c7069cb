#include "variants/variant_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

#include "clinic/workbook/toml_file.hpp"
#include "replace.hpp"

namespace clinic::workbook {
namespace {

constexpr std::int64_t kLargestValue = 1'000'000;
constexpr std::int64_t kMostValues = 10'000;

/// The names of a list's entries, such as "choice[0]".
std::vector<std::string> entries_of(const TomlFile& file, const std::string& list) {
    if (!file.has(list)) return {};
    const toml::array* array = file.table().at_path(list).as_array();
    if (array == nullptr) file.fail(list, "must be a list. A section that is one has two pairs of brackets.");
    std::vector<std::string> names;
    names.reserve(array->size());
    for (std::size_t index = 0; index < array->size(); ++index) names.push_back(fmt::format("{}[{}]", list, index));
    return names;
}

std::int64_t whole_number(const TomlFile& file, const std::string& field) {
    const auto* value = file.table().at_path(field).as_integer();
    if (value == nullptr || value->get() < -kLargestValue || value->get() > kLargestValue) {
        file.fail(field, fmt::format("must be a whole number from -{0} to {0}.", kLargestValue));
    }
    return value->get();
}

std::vector<Choice::Option> read_numbers(const TomlFile& file, const std::string& entry) {
    file.allow_only({"name", "text", "public", "from", "to"}, entry);
    const std::vector<std::string> patterns = file.texts(entry + ".text");
    const auto has_gap = [](const std::string& pattern) { return pattern.find("{}") != std::string::npos; };
    if (patterns.empty() || !std::all_of(patterns.begin(), patterns.end(), has_gap)) {
        file.fail(entry + ".text", R"(must list texts with {} for the number, such as ["kRadius = {};"].)");
    }
    const std::int64_t from = whole_number(file, entry + ".from");
    const std::int64_t to = whole_number(file, entry + ".to");
    if (to < from || to - from >= kMostValues) {
        file.fail(entry + ".to", fmt::format("must give from 1 to {} values, starting at `from`.", kMostValues));
    }
    std::vector<Choice::Option> options;
    const auto add = [&](std::int64_t value) {
        Choice::Option& option = options.emplace_back(Choice::Option{std::to_string(value), patterns});
        for (std::string& text : option.texts) replace_all(text, "{}", option.label);
    };
    const std::string field = entry + ".public";
    if (file.table().at_path(field).is_array()) {
        options.push_back({"public", file.texts(field)});
        if (options[0].texts.size() != patterns.size()) file.fail(field, "must have as many texts as `text`.");
    } else {
        add(whole_number(file, field));
    }
    for (std::int64_t value = from; value <= to; ++value) {
        if (std::to_string(value) != options[0].label) add(value);
    }
    return options;
}

std::vector<Choice::Option> read_options(const TomlFile& file, const std::string& entry) {
    file.allow_only({"name", "options"}, entry);
    std::vector<Choice::Option> options;
    for (const std::string& field : entries_of(file, entry + ".options")) {
        options.push_back({std::to_string(options.size() + 1), file.texts(field)});
        if (options.back().texts.size() != options.front().texts.size()) {
            file.fail(field, "must have as many texts as the first option.");
        }
    }
    return options;
}

OtherBug read_other_bug(const TomlFile& file, const std::string& entry) {
    OtherBug bug{.name = file.text(entry + ".name"), .fields = *file.table().at_path(entry).as_table()};
    std::vector<std::string> fields{"name", "group", "edits", "symptom", "hints", "fails"};
    for (const auto& [key, value] : bug.fields) {
        if (!value.is_table() || key == "fails") continue;
        fields.emplace_back(key.str());
        file.allow_only({"symptom", "hints"}, fmt::format("{}.{}", entry, key.str()));
    }
    file.allow_only(fields, entry);
    if (file.has(entry + ".group")) bug.group = file.text(entry + ".group");
    if (!bug.group.empty() && (file.has(entry + ".symptom") || file.has(entry + ".hints"))) {
        file.fail(entry + ".group",
                  "shares the lesson's symptom and hints with other groups, so it cannot have its own.");
    }
    for (const std::string& field : entries_of(file, entry + ".edits")) {
        const std::vector<std::string> pair = file.texts(field);
        if (pair.size() != 2) file.fail(field, R"(must be a pair: ["the program's text", "what replaces it"].)");
        bug.edits.emplace_back(pair[0], pair[1]);
    }
    if (bug.edits.empty()) file.fail(entry + ".edits", "must say how the program changes.");
    return bug;
}

/// The C++ standard fixes every bit of this, and a variant that was handed out must never change.
std::size_t draw(const std::string& name, std::size_t count) {
    const std::vector<unsigned char> bytes(name.begin(), name.end());
    std::seed_seq seed(bytes.begin(), bytes.end());
    return std::mt19937_64(seed)() % count;
}

std::map<std::string, std::vector<std::size_t>> groups_of(const Recipe& recipe) {
    std::map<std::string, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < recipe.bugs.size(); ++index) groups[recipe.bugs[index].group].push_back(index);
    return groups;
}

}  // namespace

Recipe read_recipe(const Lesson& lesson) {
    const TomlFile file(lesson.variants_file());
    file.require_format();
    file.allow_only({"format", "choice", "bug"});
    Recipe recipe;
    for (const std::string& entry : entries_of(file, "choice")) {
        Choice choice{file.text(entry + ".name"),
                      file.has(entry + ".options") ? read_options(file, entry) : read_numbers(file, entry)};
        if (choice.options.size() < 2) file.fail(entry, "needs a value besides the public one.");
        for (const Choice& earlier : recipe.choices) {
            if (earlier.name == choice.name) file.fail(entry + ".name", "is the name of an earlier choice.");
        }
        recipe.choices.push_back(std::move(choice));
    }
    if (recipe.choices.empty()) file.fail("choice", "is missing. Without one, the public solution fits every variant.");
    for (const std::string& entry : entries_of(file, "bug")) recipe.bugs.push_back(read_other_bug(file, entry));
    return recipe;
}

Picks pick(const Lesson& lesson, const Recipe& recipe, std::string_view key) {
    Picks picks;
    const auto is_public = [](std::size_t option) { return option == 0; };
    for (int attempt = 0; std::all_of(picks.options.begin(), picks.options.end(), is_public); ++attempt) {
        picks.options.clear();
        for (const Choice& choice : recipe.choices) {
            const std::string name = fmt::format("{}\nchoice {}\n{}\n{}", lesson.id, choice.name, attempt, key);
            picks.options.push_back(draw(name, choice.options.size()));
        }
    }
    for (const auto& [group, bugs] : groups_of(recipe)) {
        // One more, for the public lesson's own bug.
        const std::size_t drawn = draw(fmt::format("{}\nbug {}\n{}", lesson.id, group, key), bugs.size() + 1);
        if (drawn < bugs.size()) picks.bugs.push_back(bugs[drawn]);
    }
    return picks;
}

VariantCount count_variants(const Lesson& lesson) {
    if (!lesson.has_variants()) return {};
    const auto times = [](std::uint64_t count, std::uint64_t factor) {
        constexpr std::uint64_t kMost = 1'000'000'000'000'000;
        return count > kMost / factor ? kMost : count * factor;
    };
    const Recipe recipe = read_recipe(lesson);
    std::uint64_t with_public = 1;
    for (const Choice& choice : recipe.choices) with_public = times(with_public, choice.options.size());
    VariantCount count{with_public - 1, with_public - 1};
    for (const auto& group : groups_of(recipe)) count.variants = times(count.variants, group.second.size() + 1);
    return count;
}

}  // namespace clinic::workbook
