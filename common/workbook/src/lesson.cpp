#include "clinic/workbook/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "clinic/workbook/catalog.hpp"
#include "clinic/workbook/toml_file.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

bool is_function_name(const std::string& name) {
    return std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
           std::all_of(name.begin(), name.end(), [](unsigned char letter) {
               return std::isalnum(letter) != 0 || letter == '_' || letter == ':';
           });
}

Bug read_bug(const TomlFile& manifest) {
    manifest.allow_only({"findings", "tests", "wrong_result", "crash"}, "bug");
    Bug bug{.tests = manifest.texts("bug.tests"),
            .wrong_result = manifest.flag("bug.wrong_result"),
            .crash = manifest.flag("bug.crash")};
    for (const std::string& name : manifest.texts("bug.findings")) {
        const auto kind = report::kind_named(name);
        if (!kind) {
            manifest.fail("bug.findings",
                          fmt::format("has `{}`, which is no kind of finding. `clinic explain` lists them.", name));
        }
        bug.findings.push_back(*kind);
    }
    if (bug.findings.empty() && bug.tests.empty() && !bug.wrong_result && !bug.crash) {
        manifest.fail("bug", "must say why the program fails: `findings`, `tests`, `wrong_result` or `crash`.");
    }
    return bug;
}

LessonKind read_kind(const TomlFile& manifest) {
    const std::string kind = manifest.has("kind") ? manifest.text("kind") : "bug";
    if (kind == "bug") {
        if (manifest.has("goal")) manifest.fail("goal", R"(is for a lesson with `kind = "problem"`.)");
        return LessonKind::Bug;
    }
    if (kind != "problem") manifest.fail("kind", R"(must be "bug" or "problem".)");
    if (manifest.has("bug")) manifest.fail("bug", "has no place in a problem. Remove the section.");
    if (manifest.has("symptom")) manifest.fail("symptom", "has no place in a problem. Give its `goal`.");
    return LessonKind::Problem;
}

const char* summary_field(const Lesson& lesson) { return lesson.is_problem() ? "goal" : "symptom"; }

void read_translation(const fs::path& path, Lesson& lesson) {
    const TomlFile texts(path);
    texts.allow_only({"format", "title", summary_field(lesson), "hints"});
    if (texts.has("format")) texts.require_format();
    if (texts.has("title")) lesson.title = texts.text("title");
    if (texts.has(summary_field(lesson))) lesson.symptom = texts.text(summary_field(lesson));
    // A handout may carry fewer hints than its translation has.
    const std::vector<std::string> hints = texts.texts("hints");
    std::copy_n(hints.begin(), std::min(hints.size(), lesson.hints.size()), lesson.hints.begin());
}

}  // namespace

Lesson load_lesson(const fs::path& root, const fs::path& place, std::string_view language) {
    Lesson lesson{without_number(place.filename()), without_number(place.parent_path()), root, place};
    const fs::path path = lesson.folder() / "lesson.toml";
    const TomlFile manifest(path);
    manifest.require_format();
    manifest.allow_only({"format", "kind", "title", "file", "functions", "symptom", "goal", "hints", "partial_credit",
                         "symptoms_only", "libraries", "bug"});
    lesson.kind = read_kind(manifest);
    lesson.title = manifest.text("title");
    lesson.file = manifest.text("file");
    lesson.functions = manifest.texts("functions");
    lesson.symptom = manifest.text(summary_field(lesson));
    lesson.libraries = manifest.texts("libraries");
    lesson.hints = manifest.texts("hints");
    lesson.partial_credit = manifest.flag("partial_credit", lesson.is_problem());
    lesson.symptoms_only = manifest.flag("symptoms_only");
    // A handout leaves the section out, since it gives the answer away. `verify` asks for it.
    if (manifest.has("bug")) lesson.bug = read_bug(manifest);

    if (!lesson.file.ends_with(".cu") || lesson.file.find('/') != std::string::npos) {
        manifest.fail("file", "must be the name of a .cu file, with no folder.");
    }
    if (!fs::is_regular_file(lesson.original())) manifest.fail("file", "names a file that is not in this folder.");
    if (lesson.functions.empty()) manifest.fail("functions", "must name the host functions that the test calls.");
    if (!std::all_of(lesson.functions.begin(), lesson.functions.end(), is_function_name)) {
        manifest.fail("functions", "must hold names alone, without parameters.");
    }
    if (const fs::path translation = translated(path, language); translation != path)
        read_translation(translation, lesson);
    return lesson;
}

std::string without_number(const std::string& folder_name) {
    const std::size_t digits = folder_name.find_first_not_of("0123456789");
    const bool numbered = digits != 0 && digits != std::string::npos && folder_name[digits] == '-';
    return numbered ? folder_name.substr(digits + 1) : folder_name;
}

fs::path translated(const fs::path& file, std::string_view language) {
    for (const std::string_view tag : {language, language.substr(0, language.find('-'))}) {
        fs::path candidate = file;
        candidate.replace_extension(fmt::format(".{}{}", tag, file.extension().string()));
        if (!tag.empty() && fs::is_regular_file(candidate)) return candidate;
    }
    return file;
}

std::string language_named(std::string name) {
    for (const char* variable : {"CLINIC_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(variable);
        if (name.empty() && value != nullptr) name = value;
    }
    name = name.substr(0, name.find_first_of(".@:/"));
    bool in_region = false;
    for (char& letter : name) {
        if (letter == '_') letter = '-';
        in_region |= letter == '-';
        letter = static_cast<char>(in_region ? std::toupper(letter) : std::tolower(letter));
    }
    return name == "zh" || name == "zh-SG" || name.starts_with("zh-HANS") ? "zh-CN" : name;
}

}  // namespace clinic::workbook
