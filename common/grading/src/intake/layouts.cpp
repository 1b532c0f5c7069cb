// The ways in which platforms name a student's files.
#include <algorithm>
#include <map>

#include "intake/submissions.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

struct Owner {
    std::string id;
    std::string name;
    bool late = false;
    std::string rest;  ///< What is left of the file's or folder's name.
    std::string layout;
};

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('/')); }

std::string_view below_first_part(std::string_view path) {
    return path.substr(std::min(first_part(path).size() + 1, path.size()));
}

bool names_a_lesson(const std::string& path, const std::vector<Task>& tasks) {
    const std::string name = plain_name(path);
    return std::any_of(tasks.begin(), tasks.end(),
                       [&](const Task& task) { return lower_case(task.lesson.file) == name; });
}

/// Jane Doe_7731_assignsubmission_file, with or without a last underscore and a file's name.
std::optional<Owner> moodle_owner(std::string_view name) {
    constexpr std::string_view kMark = "_assignsubmission_";
    const std::size_t mark = name.find(kMark);
    if (mark == std::string_view::npos) return std::nullopt;
    const std::string_view who = name.substr(0, mark);
    const std::size_t last = who.rfind('_');
    const bool has_id = last != std::string_view::npos && is_digits(who.substr(last + 1));
    const std::size_t rest = name.find('_', mark + kMark.size());
    return Owner{std::string(has_id ? who.substr(last + 1) : who), std::string(has_id ? who.substr(0, last) : who),
                 false, std::string(rest == std::string_view::npos ? "" : name.substr(rest + 1)), "moodle"};
}

/// Takes the next field of a name off its front.
std::string_view take_field(std::string_view& text) {
    const std::string_view field = text.substr(0, text.find('_'));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

/// Reads [LATE_]USERID_ATTACHMENTID_ORIGINAL, or [LATE_]USERID_text.html.
std::optional<Owner> canvas_fields(std::string_view student, std::string_view fields) {
    Owner owner{.name = std::string(student), .layout = "canvas"};
    owner.late = lower_case(fields).starts_with("late_");
    if (owner.late) take_field(fields);
    owner.id = take_field(fields);
    const bool is_anonymous = student == "anon" || student == "LATE_anon";
    if (!is_anonymous && !is_digits(owner.id)) return std::nullopt;
    if (!is_listed(fields, "text.html link.html") && !is_digits(take_field(fields))) return std::nullopt;
    if (fields.empty()) return std::nullopt;
    if (is_anonymous) owner = {owner.id, "anonymous", student != "anon", "", "canvas"};
    owner.rest = fields;
    return owner;
}

/// Both the student's name and the file's may hold underscores and digits, so each reading is weighed.
std::optional<Owner> canvas_owner(std::string_view name, const DownloadHints& hints) {
    std::optional<Owner> best;
    int best_weight = -1;
    for (std::size_t end = name.find('_'); end != std::string_view::npos; end = name.find('_', end + 1)) {
        const auto owner = canvas_fields(name.substr(0, end), name.substr(end + 1));
        if (!owner) continue;
        const int weight = (owner->late ? 8 : 0) + (hints.roster.count(owner->id) != 0 ? 4 : 0) +
                           (names_a_lesson(owner->rest, hints.tasks) ? 2 : 0) + (owner->id.size() > 2 ? 1 : 0);
        if (weight > best_weight) best = owner;
        best_weight = std::max(weight, best_weight);
    }
    return best;
}

bool starts_with_folder(const Entry& entry, std::string_view path) { return entry.is_folder || contains(path, "/"); }

std::optional<Owner> platform_owner(const Entry& entry, std::string_view path, const DownloadHints& hints) {
    const std::string name(first_part(path));
    if (auto owner = moodle_owner(name)) return owner;
    // Canvas makes no folders, and a folder such as doe_2026_10_a is a student's own name.
    const bool is_plain_folder = starts_with_folder(entry, path) && archive_stem(name).empty();
    auto owner = canvas_owner(name, hints);
    if (!owner || hints.not_ids.count(owner->id) != 0) return std::nullopt;
    return !is_plain_folder || hints.roster.count(owner->id) != 0 ? owner : std::nullopt;
}

/// An id with two names is none: ann_2026_1_work.zip and bob_2026_1_work.zip are two students. An id with one also
/// claims the folder that its zip was unpacked into.
void learn_canvas_ids(const std::string& wrapper, const std::vector<Entry>& entries, DownloadHints& hints) {
    std::map<std::string, std::set<std::string>> names;
    for (const Entry& entry : entries) {
        if (!entry.path.starts_with(wrapper)) continue;
        const auto owner = platform_owner(entry, std::string_view(entry.path).substr(wrapper.size()), hints);
        if (owner && owner->layout == "canvas") names[owner->id].insert(owner->name);
    }
    for (const auto& [id, named] : names) (named.size() == 1 ? hints.roster : hints.not_ids).insert(id);
}

std::optional<Owner> owner_of(const Entry& entry, std::string_view path, const DownloadHints& hints) {
    const std::string name(first_part(path));
    if (name.empty() || name.starts_with('.')) return std::nullopt;
    if (auto owner = platform_owner(entry, path, hints)) return owner;
    const std::string stem = archive_stem(name);
    if (!stem.empty()) return Owner{stem, stem};
    return starts_with_folder(entry, path) ? std::optional(Owner{name, name}) : std::nullopt;
}

/// Zipping a class often puts one more folder round it. Gives that folder with its slash, unless it is a student's.
std::string wrapper_below(const std::string& prefix, const std::vector<Entry>& entries, const DownloadHints& hints) {
    std::set<std::string_view> folders;
    std::set<std::string_view> holding_answers;
    bool holds_platform_names = false;
    for (const Entry& entry : entries) {
        if (!entry.path.starts_with(prefix)) continue;
        const std::string_view path = std::string_view(entry.path).substr(prefix.size());
        if (path.empty() || path.starts_with('.') || path.starts_with('/')) continue;
        if (platform_owner(entry, path, hints)) return "";
        if (!starts_with_folder(entry, path)) continue;
        folders.insert(first_part(path));
        const std::string_view inner = below_first_part(path);
        holds_platform_names |= platform_owner(entry, inner, hints).has_value();
        if (!entry.is_folder && plain_name(entry.path).ends_with(".cu"))
            holding_answers.insert(contains(inner, "/") ? first_part(inner) : "");
    }
    if (folders.size() != 1) return "";
    const std::string name(*folders.begin());
    const bool is_one_students = holding_answers.count("") != 0 || holding_answers.count("lessons") != 0;
    const bool is_zipped = !std::filesystem::is_directory(hints.source);
    const bool looks_like_a_class =
        is_listed(lower_case(name), "submissions submissions.zip students class") ||
        (is_zipped && (holding_answers.size() > 1 || name == archive_stem(hints.source.filename())));
    return holds_platform_names || (looks_like_a_class && !is_one_students) ? prefix + name + '/' : "";
}

}  // namespace

Download sort_by_student(std::vector<Entry> entries, DownloadHints hints) {
    Download download;
    std::map<std::string, Submission> students;
    std::string wrapper;
    // What `clinic submit` packed is one student's work, and its folders are lessons.
    const auto is_own_record = [](const Entry& entry) { return entry.path == kSubmissionRecord; };
    if (hints.only_student.empty() && std::any_of(entries.begin(), entries.end(), is_own_record)) {
        const std::string stem = archive_stem(hints.source.filename());
        hints.only_student = stem.empty() ? "student" : stem;
    }
    if (hints.only_student.empty()) {
        for (std::string deeper; !(deeper = wrapper_below(wrapper, entries, hints)).empty();) wrapper = deeper;
        learn_canvas_ids(wrapper, entries, hints);
    } else {
        students[hints.only_student] = {hints.only_student, hints.only_student};
    }

    for (Entry& entry : entries) {
        std::optional<Owner> owner;
        std::string name = entry.path;
        if (!hints.only_student.empty()) {
            owner = Owner{hints.only_student, hints.only_student};
        } else if (entry.path.starts_with(wrapper)) {
            const std::string_view path = std::string_view(entry.path).substr(wrapper.size());
            owner = owner_of(entry, path, hints);
            if (owner) name = (std::filesystem::path(owner->rest) / below_first_part(path)).string();
            if (name.ends_with('/')) name.pop_back();
        }
        if (!owner) {
            if (entry.is_folder) continue;
            download.unplaced.push_back(
                {entry.path, entry.refusal.empty() ? "it belongs to no student" : entry.refusal});
            continue;
        }
        if (!owner->layout.empty()) download.layout = owner->layout;
        Submission& submission = students.try_emplace(owner->id, Submission{owner->id, owner->name}).first->second;
        submission.late |= owner->late;
        if (!entry.is_folder) submission.files.push_back({name, std::move(entry)});
    }
    for (auto& student : students) download.submissions.push_back(std::move(student.second));
    return download;
}

}  // namespace clinic::grading
