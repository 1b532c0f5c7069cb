// For those who write lessons.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "clinic/workbook/check.hpp"

namespace clinic::workbook {

/// One thing that a sound lesson must do.
struct Proof {
    std::string subject;      ///< Such as "the bug" or "wrong/one-thread.patch".
    bool holds = false;       ///< Whether the lesson does it.
    std::string detail;       ///< What happened.
    bool is_warning = false;  ///< It holds, and its author should still hear of it.
};

/// Runs the hidden cases too.
std::vector<Proof> verify(const Lesson& lesson, CheckOptions options = {});

/// Proves `count` variants, which the seed picks. In each, every bug fails and the solution passes. The public solution
/// fails, and so does that of a variant which differs in one choice. Gives nothing for a lesson without variants.
std::vector<Proof> verify_variants(const Lesson& lesson, unsigned count, CheckOptions options = {});

/// Starts a lesson in a pack, as a copy of `model` or of a small working example. Makes the pack and the chapter if
/// they are new, and gives the lesson.
Lesson scaffold(const std::filesystem::path& pack, const std::string& chapter, const std::string& id,
                const Lesson* model, LessonKind kind_of_example = LessonKind::Bug);

}  // namespace clinic::workbook
