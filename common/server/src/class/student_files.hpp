// One student's files in the store: as they are, as they were, and as they count for the mark.
#pragma once

#include <optional>
#include <string>

#include "class/coursework.hpp"
#include "class/store.hpp"
#include "clinic/grading/classwork.hpp"
#include "learner/desk.hpp"

namespace clinic::server {

struct Work {
    grading::Files files;
    bool is_late = false;
};

class StudentFiles {
public:
    StudentFiles(Store& store, Coursework& coursework, std::string student)
        : store_(store), coursework_(coursework), student_(std::move(student)) {}

    /// The class's, with this student's extra time.
    std::optional<Seconds> due();

    /// The original, until the student has changed it.
    std::string text(const DocumentName& name);
    void write(const DocumentName& name, const std::string& text);
    /// Adds to the history, and drops its oldest entry when it is full.
    void keep_version(const DocumentName& name, const std::string& text, Seconds at, const std::string& reason,
                      const Digest& digest = {});

    /// Late work is taken only where the assignment says what it costs.
    bool can_hand_in();
    void hand_in();
    bool has_changed_since_hand_in();

    /// As they are now, by their paths in a submission.
    grading::Files current();
    /// What is to be graded. Nothing for a student who has neither written nor handed in anything.
    std::optional<Work> for_marking();

private:
    using TextOf = std::function<std::optional<std::string>(const DocumentName&)>;

    /// A file that `text_of` lacks is the original, as in `clinic submit`.
    grading::Files gather(const TextOf& text_of);
    std::optional<std::string> text_at(const DocumentName& name, std::optional<Seconds> time);
    Json stored(const DocumentName& name);

    Store& store_;
    Coursework& coursework_;
    std::string student_;
};

}  // namespace clinic::server
