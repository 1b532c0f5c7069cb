#include "clinic/support/support.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::support {
namespace {

TEST_CASE("Each Chinese lesson is whole, and says that a model translated it") {
    const workbook::Sources checkout{{source_path()}, false};
    const workbook::Catalog english(checkout);
    const workbook::Catalog chinese(checkout, "zh-CN");
    std::size_t translated = 0;
    for (const workbook::Lesson& lesson : chinese.lessons()) {
        const auto readme = toolchain::read_file(lesson.folder() / "README.zh-CN.md");
        if (!readme) continue;
        ++translated;
        CAPTURE(lesson.id);
        const workbook::Lesson& original = english.find(lesson.id);
        CHECK(readme->starts_with("# " + lesson.title + "\n"));
        CHECK_CONTAINS(*readme, "模型翻译");
        CHECK_CONTAINS(*readme, lesson.file);
        CHECK(lesson.symptom != original.symptom);
        CHECK(lesson.hints != original.hints);
        CHECK(lesson.hints.size() == original.hints.size());
    }
    CHECK(translated >= 22);
}

}  // namespace
}  // namespace clinic::support
