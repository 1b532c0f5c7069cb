// One learner's lessons, files and progress, whether they are in a workspace or in a class's store.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/workbook/workspace.hpp"
#include "http/secrets.hpp"
#include "jobs/queue.hpp"

namespace clinic::server {

/// Stands where a lesson's id would. No lesson can have it, since a leading dot hides a folder.
inline constexpr const char* kPlayground = ".playground";
inline constexpr const char* kPlaygroundFile = "playground.cu";
inline constexpr std::size_t kMaxDocumentBytes = 128 << 10;

/// What the playground starts with.
std::string playground_original();
/// A file's bytes as UTF-8, with lines ended by \n.
std::string text_for_editor(const std::string& bytes);

struct DocumentName {
    std::string lesson;
    std::string part = "program";  ///< Or "diagnosis".
};

struct Document {
    std::string text;
    std::string revision;  ///< Changes whenever the stored bytes do.
    std::string copy;      ///< The name under which the earlier file was kept, if it was.
};

/// Any method throws a Refusal for a lesson that is not this learner's.
class Desk {
public:
    virtual ~Desk() = default;

    /// Enough to list them. Only lesson() gives the learner's own form.
    virtual const std::vector<workbook::Lesson>& course(const std::string& language) = 0;
    virtual workbook::Lesson lesson(const std::string& id, const std::string& language) = 0;
    /// What the page needs to know of the learner and the class. It has `id`, which names the browser's drafts.
    virtual Json situation() = 0;
    /// Whether files outside the lesson's own folders, such as solutions and most of the manual, are out of reach.
    virtual bool is_confined() const = 0;
    virtual bool asks_for_diagnosis(const workbook::Lesson& lesson) = 0;

    virtual workbook::Progress progress() = 0;
    virtual void open(const std::string& id) = 0;
    /// Gives the number of hints that may now be shown.
    virtual std::size_t reveal_hint(const std::string& id) = 0;

    virtual Document read(const DocumentName& name) = 0;
    /// Gives nothing, and saves nothing, unless what is stored still has the revision `base`.
    virtual std::optional<Document> save(const DocumentName& name, const std::string& text,
                                         const std::string& base) = 0;
    /// Puts the original back, and keeps the learner's version.
    virtual Document reset(const std::string& id) = 0;

    /// Adds what is to happen with the result.
    virtual Order order(Job job) = 0;
};

}  // namespace clinic::server
