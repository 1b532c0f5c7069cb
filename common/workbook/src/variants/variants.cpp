// Writes the files of one variant.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/workbook/catalog.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "variants/variant_recipe.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

std::string content_of(const fs::path& file) {
    auto content = support::read_file(file);
    if (!content) throw std::runtime_error(shown_path(file) + " cannot be read.");
    return std::move(*content);
}

/// Texts of several lines must match in a file that was saved on Windows too.
std::string with_plain_line_ends(std::string text) {
    std::erase(text, '\r');
    return text;
}

std::string with_bug(std::string program, const Lesson& lesson, const OtherBug& bug) {
    for (const auto& [from, to] : bug.edits) {
        const std::size_t at = program.find(from);
        if (at == std::string::npos || program.find(from, at + 1) != std::string::npos) {
            throw std::runtime_error(fmt::format("{}: the bug `{}` edits `{}`, which must stand exactly once in {}.",
                                                 shown_path(lesson.variants_file()), bug.name, from, lesson.file));
        }
        program.replace(at, from.size(), to);
    }
    return program;
}

/// "zh-CN" for README.zh-CN.md, and nothing for README.md.
std::string language_of(const fs::path& file) {
    const std::string tag = file.stem().extension();
    return tag.empty() ? tag : tag.substr(1);
}

/// Where a bug lacks a translation, its English is better than the words for another bug.
const toml::node* text_of_bug(const OtherBug& bug, const std::string& language, std::string_view field) {
    const toml::node* translation = bug.fields[language][field].node();
    return translation != nullptr ? translation : bug.fields[field].node();
}

std::string manifest_with(const fs::path& file, const std::vector<const OtherBug*>& bugs) {
    toml::table manifest = TomlFile(file).table();
    const std::string language = language_of(file);
    for (const OtherBug* bug : bugs) {
        for (const char* field : {"symptom", "hints"}) {
            if (const toml::node* text = text_of_bug(*bug, language, field)) manifest.insert_or_assign(field, *text);
        }
        const toml::node* fails = bug->fields.get("fails");
        if (fails != nullptr && language.empty()) manifest.insert_or_assign("bug", *fails);
    }
    std::ostringstream text;
    text << manifest << '\n';
    return text.str();
}

/// A page's first quotation is the symptom.
std::string page_with(std::string page, const std::string& language, const OtherBug& bug) {
    const toml::node* symptom = text_of_bug(bug, language, "symptom");
    const std::size_t start = page.find("\n> ");
    if (symptom == nullptr || start == std::string::npos) return page;
    return page.replace(start, page.find("\n\n", start) - start, "\n> " + symptom->value_or(std::string()));
}

/// The public solution's page tells of the public bug and its numbers, so a variant's page is its hints.
std::string solution_page(const Lesson& variant) {
    std::string page = fmt::format("# {}: the solution\n", variant.title);
    for (const std::string& hint : variant.hints) page += '\n' + hint + '\n';
    return page;
}

}  // namespace

std::string with_options(std::string_view text, const Recipe& recipe, const Picks& picks) {
    std::vector<Edit> edits;
    for (std::size_t index = 0; index < recipe.choices.size(); ++index) {
        const std::vector<Choice::Option>& options = recipe.choices[index].options;
        for (std::size_t at = 0; at < options[0].texts.size(); ++at) {
            edits.emplace_back(options[0].texts[at], options[picks.options[index]].texts[at]);
        }
    }
    // In one pass, so that no choice rewrites what another has put in.
    std::string result;
    while (!text.empty()) {
        const auto edit = std::find_if(edits.begin(), edits.end(),
                                       [text](const Edit& candidate) { return text.starts_with(candidate.first); });
        result += edit != edits.end() ? std::string_view(edit->second) : text.substr(0, 1);
        text.remove_prefix(edit != edits.end() ? edit->first.size() : 1);
    }
    return result;
}

Variant write_variant(const Lesson& lesson, const Recipe& recipe, const Picks& picks, const fs::path& pack,
                      std::string_view language) {
    Variant variant{lesson};
    Lesson& made = variant.lesson;
    made.root = fs::weakly_canonical(fs::absolute(pack));
    for (const fs::path& folder : {made.folder(), made.solution_folder()}) {
        if (fs::exists(folder)) throw std::runtime_error(shown_path(folder) + " exists already. Name a new folder.");
    }
    std::vector<const OtherBug*> bugs;
    for (const std::size_t index : picks.bugs) {
        bugs.push_back(&recipe.bugs[index]);
        variant.bugs += (variant.bugs.empty() ? "" : " ") + recipe.bugs[index].name;
    }
    for (std::size_t index = 0; index < recipe.choices.size(); ++index) {
        const Choice& choice = recipe.choices[index];
        variant.task +=
            fmt::format("{}{}={}", index == 0 ? "" : " ", choice.name, choice.options[picks.options[index]].label);
    }

    for (const fs::directory_entry& entry : fs::directory_iterator(lesson.folder())) {
        const fs::path& file = entry.path();
        if (!entry.is_regular_file() || file == lesson.variants_file()) continue;
        const std::string name = file.filename();
        std::string content = content_of(file);
        if (file.extension() != ".png") {
            const bool is_manifest = name.starts_with("lesson.") && name.ends_with(".toml");
            content = is_manifest ? manifest_with(file, bugs) : with_plain_line_ends(content);
            for (const OtherBug* bug : bugs) {
                if (name == lesson.file) content = with_bug(content, lesson, *bug);
                if (name.starts_with("README.")) content = page_with(content, language_of(file), *bug);
            }
            content = with_options(content, recipe, picks);
        }
        support::write_file(made.folder() / name, content);
    }
    made = load_lesson(made.root, made.place, language);
    if (const auto solution = support::read_file(lesson.solution())) {
        support::write_file(made.solution(), with_options(with_plain_line_ends(*solution), recipe, picks));
        support::write_file(made.solution_folder() / "README.md", solution_page(made));
    }
    return variant;
}

Variant make_variant(const Lesson& lesson, std::string_view key, const fs::path& pack, std::string_view language) {
    if (!lesson.has_variants()) {
        throw std::runtime_error(
            fmt::format("`{}` has no variants. They need a variants.toml in its folder.", lesson.id));
    }
    const Recipe recipe = read_recipe(lesson);
    return write_variant(lesson, recipe, pick(lesson, recipe, key), pack, language);
}

}  // namespace clinic::workbook
