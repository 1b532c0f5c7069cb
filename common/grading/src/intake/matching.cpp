// Which student of the roster each submission comes from.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "intake/submissions.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

/// Canvas writes "O'Neil, Zoë" as "oneilzoë".
std::string as_canvas_writes(const std::string& name) {
    std::string text = folded(name);
    std::erase_if(text, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
    return text;
}

class RosterIndex {
public:
    explicit RosterIndex(const Roster& roster) {
        for (const RosterEntry& entry : roster) {
            by_id_[folded(entry.id)] = &entry;
            by_name_[name_words(entry.name)].insert(&entry);
            for (const std::string& alias : entry.aliases) {
                by_name_[name_words(alias)].insert(&entry);
            }
            const std::size_t surname = entry.name.rfind(' ') + 1;
            for (const std::string& order : {entry.name, entry.name.substr(surname) + entry.name.substr(0, surname)})
                by_name_[{as_canvas_writes(order)}].insert(&entry);
        }
        by_name_.erase(Words{});
    }

    /// Null unless exactly one student can be meant.
    const RosterEntry* find(const Submission& submission, const std::string& layout) const {
        const auto id = by_id_.find(folded(submission.id));
        const RosterEntry* with_id = id != by_id_.end() ? id->second : nullptr;
        const auto name = by_name_.find(name_words(submission.name));
        if (layout == "folders" && with_id != nullptr) return with_id;
        // A platform's number may be somebody else's id in a roster that is not the platform's, or a Moodle team's.
        if (name == by_name_.end()) return layout == "canvas" || is_anonymous(submission) ? with_id : nullptr;
        if (name->second.contains(with_id)) return with_id;
        return name->second.size() == 1 ? *name->second.begin() : nullptr;
    }

private:
    /// With blind marking Moodle calls everyone by one word, which the worksheet's first column has too.
    bool is_anonymous(const Submission& submission) const {
        const auto id = by_id_.find(folded(submission.id));
        return id != by_id_.end() && std::ranges::any_of(id->second->aliases, [&](const std::string& alias) {
                   return alias.starts_with(submission.name) && alias.ends_with(submission.id);
               });
    }

    std::map<std::string, const RosterEntry*> by_id_;
    std::map<Words, std::set<const RosterEntry*>> by_name_;
};

}  // namespace

Words match_to_roster(Download& download, const Roster& roster, bool add_absent) {
    const RosterIndex index(roster);
    std::map<const RosterEntry*, std::vector<Submission*>> claims;
    std::set<std::string> ids;
    for (Submission& submission : download.submissions) {
        claims[index.find(submission, download.layout)].push_back(&submission);
        ids.insert(submission.id);
    }
    Words warnings;
    for (const Submission* submission : claims[nullptr])
        warnings.push_back(fmt::format("{} matches no one student of the roster.", submission->id));

    std::vector<Submission> absent;
    for (const RosterEntry& entry : roster) {
        const std::vector<Submission*>& senders = claims[&entry];
        if (senders.empty() && add_absent && !ids.contains(entry.id))
            absent.push_back({.id = entry.id, .name = entry.name, .roster_id = entry.id, .absent = true});
        for (Submission* submission : senders) {
            submission->roster_id = entry.id;
            if (download.layout != "moodle") submission->name = entry.name;
            // A platform's own id stays, since its gradebook goes by that.
            if (download.layout == "folders" && senders.size() == 1) submission->id = entry.id;
        }
        if (senders.size() > 1) {
            warnings.push_back(fmt::format("Both {} and {} seem to be from {}. Each has its own row.", senders[0]->id,
                                           senders[1]->id, entry.name));
        }
    }
    download.submissions.insert(download.submissions.end(), absent.begin(), absent.end());
    std::ranges::sort(download.submissions, {}, &Submission::id);
    return warnings;
}

}  // namespace clinic::grading
