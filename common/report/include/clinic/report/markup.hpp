/// @file
/// HTML from templates whose arguments are escaped by default, so that a user's text can never become markup.
///
/// The templates are fmt's. The grader's pages use Mustache, but this part is in every learner's first build, and
/// Mustache's header would add 2 s to each file that included it (g++ 12), and one more library to fetch.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "clinic/report/html.hpp"

namespace clinic::report {

/// A piece of HTML. No string converts to it, so text has to pass through markup().
class Markup {
public:
    /// For HTML that another renderer has made.
    static Markup trusted(std::string html) {
        Markup piece;
        piece.html_ = std::move(html);
        return piece;
    }

    /// The HTML itself.
    const std::string& str() const { return html_; }
    /// Whether it holds nothing.
    bool empty() const { return html_.empty(); }
    /// Appends a piece.
    Markup& operator+=(const Markup& more) {
        html_ += more.html_;
        return *this;
    }
    /// Joins two pieces.
    friend Markup operator+(Markup left, const Markup& right) { return std::move(left += right); }

private:
    std::string html_;
};

/// What stands for a value in a template: markup as it is, a number's digits, or escaped text.
template <class Value>
std::string as_html(const Value& value) {
    if constexpr (std::is_same_v<Value, Markup>) {
        return value.str();
    } else if constexpr (std::is_integral_v<Value>) {
        return std::to_string(value);
    } else {
        return escape_html(value);
    }
}

/// Fills each `{}` of a literal template, as in `markup("<p>{}</p>", text)`.
template <class... Values>
Markup markup(fmt::format_string<decltype(as_html(std::declval<Values&>()))...> pattern, const Values&... values) {
    return Markup::trusted(fmt::format(pattern, as_html(values)...));
}

}  // namespace clinic::report
