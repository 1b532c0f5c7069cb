#include "http/routes.hpp"

#include <optional>

namespace clinic::server {
namespace {

std::optional<std::string> match(std::string_view pattern, std::string_view path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == path ? std::optional<std::string>("") : std::nullopt;
    const std::string_view after = pattern.substr(star + 1);
    if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) || !path.ends_with(after))
        return std::nullopt;
    return std::string(path.substr(star, path.size() - star - after.size()));
}

}  // namespace

Json Call::body() const {
    // Copying a deeply nested value would overflow the stack.
    return Json::parse(request.body, [](int depth, Json::parse_event_t, const Json&) {
        if (depth > 1) throw Refusal(kBadRequest, "The request must be one JSON object of plain values.");
        return true;
    });
}

Admission route(const Routes& routes, const Request& request, std::string_view path, const std::string& who) {
    for (const Route& candidate : routes) {
        const auto name = candidate.method == request.method ? match(candidate.pattern, path) : std::nullopt;
        if (!name) continue;
        return {[&candidate, who, name = *name](const Request& whole) {
                    return candidate.answer({whole, who, name});
                },
                candidate.max_body_bytes};
    }
    throw Refusal(kNotFound, "There is nothing at this address.");
}

}  // namespace clinic::server
