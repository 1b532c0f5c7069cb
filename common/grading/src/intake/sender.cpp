#include "intake/sender.hpp"

#include "clinic/support/files.hpp"
#include "json.hpp"
#include "text.hpp"
#include "times.hpp"

namespace clinic::grading {

Sender read_sender(const std::filesystem::path& file) {
    const Json json = Json::parse(support::read_file(file).value_or(""), nullptr, false);
    const auto text_at = [&json](const char* path) {
        const Json::json_pointer pointer(path);
        return json.contains(pointer) && json.at(pointer).is_string() ? valid_text(json.at(pointer).get<std::string>())
                                                                      : "";
    };
    Sender sender{.sent = seconds_of(text_at("/created_at")),
                  .due = std::max(seconds_of(text_at("/assignment/due_date")),
                                  seconds_of(text_at("/users/0/assignment/due_date")))};
    for (const char* path : {"/users/0/sid", "/users/0/email", "/users/0/name", "/options/user/uin",
                             "/options/user/uid", "/options/user/name"}) {
        const std::string identity = text_at(path);
        if (!identity.empty()) sender.identities.push_back(identity);
        if (contains(identity, "@")) sender.identities.push_back(identity.substr(0, identity.find('@')));
    }
    return sender;
}

}  // namespace clinic::grading
