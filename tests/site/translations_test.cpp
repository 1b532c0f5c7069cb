#include <map>
#include <sstream>

#include "clinic/harness/harness.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::harness {
namespace {

TEST_CASE("Each Chinese lesson is whole, and says that a model translated it") {
    const workbook::Sources checkout{{source_path()}, false};
    const workbook::Catalog english(checkout);
    const workbook::Catalog chinese(checkout, "zh-CN");
    std::size_t translated = 0;
    for (const workbook::Lesson& lesson : chinese.lessons()) {
        const auto readme = support::read_file(lesson.folder() / "README.zh-CN.md");
        if (!readme) continue;
        ++translated;
        CHECK(std::filesystem::exists(lesson.solution_folder() / "README.zh-CN.md"));
        CHECK(std::filesystem::exists(lesson.folder().parent_path() / "README.zh-CN.md"));
        CAPTURE(lesson.id);
        const workbook::Lesson& original = english.find(lesson.id);
        CHECK(readme->starts_with("# " + lesson.title + "\n"));
        CHECK_CONTAINS(*readme, "模型翻译");
        CHECK_CONTAINS(*readme, lesson.file);
        CHECK(lesson.symptom != original.symptom);
        CHECK(lesson.hints != original.hints);
        CHECK(lesson.hints.size() == original.hints.size());
    }
    CHECK(translated >= 128);
}

/// Filling a paragraph anew does not change it.
std::string fingerprint_of_words(const std::string& text) {
    // A solution's last section is written from the GPU's recording, in each language.
    std::istringstream stream(text.substr(0, text.find("## On a real GPU")));
    std::string words;
    for (std::string word; stream >> word;) words += word + ' ';
    return support::fingerprint(words);
}

TEST_CASE("No English text has changed since it was translated") {
    const workbook::Catalog english({{source_path()}, false});
    std::map<std::string, std::string> sources;
    for (const workbook::Lesson& lesson : english.lessons()) {
        std::string manifest = lesson.title + '\n' + lesson.symptom;
        for (const std::string& hint : lesson.hints) manifest += '\n' + hint;
        for (const auto& folder : {lesson.folder().parent_path(), lesson.folder(), lesson.solution_folder()}) {
            for (const auto& entry : std::filesystem::directory_iterator(folder)) {
                const std::filesystem::path& file = entry.path();
                const std::string name = file.lexically_relative(source_path());
                if (!file.stem().has_extension()) continue;
                if (file.stem().stem() == "lesson") sources[name] = manifest;
                if (file.stem().stem() == "README") sources[name] = support::read_file(folder / "README.md").value();
            }
        }
    }
    std::istringstream stored(support::read_file(source_path("tests/site/translated_from.txt")).value_or(""));
    std::map<std::string, std::string> known;
    for (std::string fingerprint, name; stored >> fingerprint >> name;) known[name] = fingerprint;
    std::string listing;
    std::string stale;
    for (const auto& [name, text] : sources) {
        listing += fingerprint_of_words(text) + ' ' + name + '\n';
        if (known[name] != fingerprint_of_words(text)) stale += '\n' + name;
    }
    INFO("First bring these in line with their English:" << stale);
    check_stored_output("tests/site/translated_from.txt", listing);
}

}  // namespace
}  // namespace clinic::harness
