/// @file
/// A different form of a lesson for each student. docs/teaching/variants.md describes variants.toml.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "clinic/workbook/lesson.hpp"

namespace clinic::workbook {

/// One form of a lesson.
struct Variant {
    /// An ordinary lesson, with the id and the place of the one that it was made from. It has no variants itself.
    Lesson lesson;
    /// What must be computed, such as "radius=3 edge=2". Variants with the same task have the same right answers.
    /// It is never the task of the public lesson.
    std::string task;
    /// The names of the planted bugs that the public lesson does not have. For the teacher's eyes only.
    std::string bugs;
};

/// How many forms a lesson has. Both numbers stop growing at 10^15.
struct VariantCount {
    std::uint64_t tasks = 0;     ///< Different things to compute.
    std::uint64_t variants = 0;  ///< Each task with each set of bugs.
};

/// Gives zeros for a lesson without variants. Throws std::runtime_error for a faulty variants.toml.
VariantCount count_variants(const Lesson& lesson);

/// Writes a lesson's variant into a pack: its program, pages, manifest and tests, and its solution if the lesson came
/// with one. It reads only the lesson's own two folders, so an export needs the lesson's folder with variants.toml.
/// Safe to call from several threads, for different packs. Throws std::runtime_error.
/// @param lesson One whose has_variants() is true.
/// @param key Any text, such as a seed and a student's id. It gives the same variant on every machine.
/// @param pack A folder that does not hold this lesson yet. It is made if need be.
/// @param language As for load_lesson.
Variant make_variant(const Lesson& lesson, std::string_view key, const std::filesystem::path& pack,
                     std::string_view language = "");

}  // namespace clinic::workbook
