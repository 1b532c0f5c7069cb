#include "http/entrance.hpp"

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "http/secrets.hpp"

namespace clinic::server {
namespace {

std::map<std::string, Response> load_assets() {
    const std::pair<const char*, const char*> files[] = {
        {"index.html", "text/html"},    {"closed.html", "text/html"},      {"page.js", "text/javascript"},
        {"page.css", "text/css"},       {"figures.js", "text/javascript"}, {"icon.svg", "image/svg+xml"},
        {"licences.txt", "text/plain"},
    };
    std::map<std::string, Response> assets;
    for (const auto& [name, type] : files) {
        const std::filesystem::path file = toolchain::installation().data / "web" / name;
        const auto content = support::read_file(file);
        if (!content) throw std::runtime_error(file.string() + " is missing. Build or install Kernel Clinic again.");
        assets[name] = {*content, kOk, std::string(type) + "; charset=utf-8"};
    }
    return assets;
}

Admission fixed_answer(const Response& asset, Status status) {
    return {[&asset, status](const Request&) { return Response{asset.body, status, asset.type}; }};
}

std::optional<std::string> after(std::string_view prefix, const std::string& text) {
    return text.starts_with(prefix) ? std::optional(text.substr(prefix.size())) : std::nullopt;
}

}  // namespace

Entrance::Entrance(const Address& address, std::vector<Door> doors)
    : address_(address), doors_(std::move(doors)), assets_(load_assets()) {}

Admission Entrance::admit(const Request& request) {
    address_.require_ours(request);
    const bool only_reads = request.method == "GET";
    if (const auto name = after("/assets/", request.path); only_reads && name && assets_.contains(*name))
        return fixed_answer(assets_.at(*name), kOk);

    for (const Door& door : doors_) {
        // The page holds nothing private. With a wrong link it says so, in the reader's language.
        const auto secret = after('/' + door.name + '/', request.path);
        if (only_reads && secret && secret->find('/') == std::string::npos)
            return fixed_answer(assets_.at("index.html"), door.holder(hash_of(*secret)) ? kOk : kForbidden);

        const auto path = after("/api/" + door.name + '/', request.path);
        if (!path) continue;
        const auto who = door.holder(hash_of(after("Bearer ", request.authorization).value_or("")));
        if (!who) throw Refusal(kUnauthorized, "This link is wrong, or has been replaced.");
        std::shared_ptr<void> share = throttle_.admit(door.name + '/' + *who);
        Admission admission = route(door.routes, request, *path, *who);
        admission.held = std::move(share);
        return admission;
    }
    return fixed_answer(assets_.at("closed.html"), request.path == "/" ? kForbidden : kNotFound);
}

}  // namespace clinic::server
