#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/authoring.hpp"
#include "clinic/workbook/catalog.hpp"
#include "replace.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

void require_id(const std::string& id) {
    const bool plain = !id.empty() && std::islower(static_cast<unsigned char>(id.front())) != 0 &&
                       id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    if (!plain) {
        throw std::runtime_error(
            fmt::format("`{}` cannot be an id. Use small letters, digits and hyphens, as in `lost-tail`.", id));
    }
}

/// The folder that has this id, or the name for one after all the others.
fs::path numbered_folder(const fs::path& parent, const std::string& id) {
    long last = 0;
    for (const fs::path& folder : folders_in(parent)) {
        if (without_number(folder.filename()) == id) return folder.filename();
        last = std::strtol(folder.filename().c_str(), nullptr, 10);
    }
    return fmt::format("{:02}-{}", last + 1, id);
}

/// What a GPU did with the model, and what translators wrote of it, will not be true of the copy.
bool belongs_in_copy(const fs::path& file) {
    const std::string name = file.filename();
    return name == "README.md" || name == "lesson.toml" || name == "test.cpp" || name == "hidden.cpp" ||
           name == "variants.toml" || name == "calls.h" || file.extension() == ".cu" || file.extension() == ".patch" ||
           file.extension() == ".svg" || file.extension() == ".hpp";
}

void copy_renamed(const fs::path& from, const fs::path& to, const Lesson& model, const Lesson& lesson) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        auto content = support::read_file(entry.path());
        if (!content || !belongs_in_copy(entry.path())) continue;
        replace_all(*content, model.file, lesson.file);
        replace_all(*content, model.place.string(), lesson.place.string());
        const bool is_program = entry.path().filename() == model.file;
        support::write_file(to / (is_program ? fs::path(lesson.file) : entry.path().lexically_relative(from)),
                            *content);
    }
}

}  // namespace

Lesson scaffold(const fs::path& pack, const std::string& chapter, const std::string& id, const Lesson* model,
                LessonKind kind_of_example) {
    require_id(id);
    require_id(chapter);
    Lesson lesson{id, chapter, fs::weakly_canonical(fs::absolute(pack))};
    lesson.file = id + ".cu";
    std::replace(lesson.file.begin(), lesson.file.end(), '-', '_');
    const fs::path chapter_folder = numbered_folder(pack / "lessons", chapter);
    lesson.place = chapter_folder / numbered_folder(pack / "lessons" / chapter_folder, id);

    Sources existing;
    if (fs::is_directory(pack / "lessons")) existing.packs.push_back(pack);
    const Catalog catalog(existing);
    for (const Lesson& other : catalog.lessons()) {
        if (other.id == id || other.file == lesson.file) {
            throw std::runtime_error(
                fmt::format("{} has that name already. Choose another id.", shown_path(other.original())));
        }
    }
    for (const fs::path& folder : {lesson.folder(), lesson.solution_folder()}) {
        if (fs::exists(folder)) throw std::runtime_error(shown_path(folder) + " exists already. Choose another id.");
    }

    const Catalog example({{toolchain::installation().data / "template/pack"}, false});
    if (model == nullptr) model = &*std::ranges::find(example.lessons(), kind_of_example, &Lesson::kind);
    if (!fs::is_directory(model->solution_folder())) {
        throw std::runtime_error(fmt::format("`{}` came without its solution, so it cannot be copied.", model->id));
    }
    copy_renamed(model->folder(), lesson.folder(), *model, lesson);
    copy_renamed(model->solution_folder(), lesson.solution_folder(), *model, lesson);
    std::error_code without_links;
    fs::create_directory_symlink("../../../solutions" / lesson.place, lesson.folder() / "solution", without_links);
    if (const fs::path primer = lesson.folder().parent_path() / "README.md"; !fs::exists(primer)) {
        support::write_file(primer,
                            fmt::format("# {}\n\nSay here what a learner must know for this chapter.\n", chapter));
    }
    return load_lesson(lesson.root, lesson.place);
}

}  // namespace clinic::workbook
