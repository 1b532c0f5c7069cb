// A table of addresses below /api/, and what answers each.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "http/http.hpp"
#include "json.hpp"

namespace clinic::server {

inline constexpr std::size_t kMaxBodyBytes = 512 << 10;

struct Call {
    const Request& request;
    const std::string& who;  ///< The student's id. It comes from the link, and never from the request.
    std::string name;        ///< What the route's `*` stood for.

    /// The body, which must be an object of plain values.
    Json body() const;
    /// One of those that the page has.
    std::string language() const { return request.parameter("lang") == "zh-CN" ? "zh-CN" : "en"; }
};

struct Route {
    std::string method;
    std::string pattern;  ///< Such as "lessons/*/hint".
    std::function<Response(const Call&)> answer;
    std::size_t max_body_bytes = kMaxBodyBytes;
};

using Routes = std::vector<Route>;

inline Response reply(const Json& value) { return {dump(value)}; }

/// Throws a Refusal when no route fits.
Admission route(const Routes& routes, const Request& request, std::string_view path, const std::string& who);

}  // namespace clinic::server
