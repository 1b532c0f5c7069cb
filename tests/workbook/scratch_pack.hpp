#pragma once

#include "clinic/harness/harness.hpp"
#include "clinic/workbook/authoring.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::workbook {

inline std::string text_of(const std::filesystem::path& file) { return support::read_file(file).value_or("(missing)"); }

inline void edit(const std::filesystem::path& file, const std::string& from, const std::string& to) {
    std::string text = text_of(file);
    REQUIRE(harness::contains(text, from));
    support::write_file(file, text.replace(text.find(from), from.size(), to));
}

/// Two lessons as `clinic new` makes them.
struct ScratchPack {
    support::TemporaryFolder folder;
    std::filesystem::path root = folder.path() / "pack";
    Lesson first = scaffold(root, "basics", "first-steps", nullptr);
    Lesson second = scaffold(root, "basics", "second-wind", nullptr);
    Sources sources{{root}, false};
};

}  // namespace clinic::workbook
