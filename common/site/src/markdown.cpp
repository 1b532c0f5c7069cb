#include "clinic/site/markdown.hpp"

#include <fmt/core.h>
#include <md4c-html.h>

#include <cctype>
#include <map>

namespace clinic::site {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string heading_id(std::string_view html) {
    std::string id;
    for (std::size_t at = 0; at < html.size(); ++at) {
        const auto letter = static_cast<unsigned char>(html[at]);
        if (letter == '<' || letter == '&') {
            at = std::min(html.find(letter == '<' ? '>' : ';', at), html.size());
        } else if (letter == ' ') {
            id += '-';
        } else if (letter >= 0x80 || std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
            id += static_cast<char>(std::tolower(letter));
        }
    }
    return id;
}

std::string with_heading_ids(std::string html) {
    constexpr std::size_t kTagLength = std::string_view("<h1>").size();
    std::map<std::string, int> uses;
    for (std::size_t at = html.find("<h"); at != kNowhere; at = html.find("<h", at + 1)) {
        if (at + kTagLength > html.size() || std::isdigit(html[at + 2]) == 0 || html[at + 3] != '>') continue;
        std::string id = heading_id(html.substr(at + kTagLength, html.find("</h", at) - at - kTagLength));
        if (const int earlier = uses[id]++; earlier > 0) id += fmt::format("-{}", earlier);
        html.insert(at + kTagLength - 1, fmt::format(R"( id="{}")", id));
    }
    return html;
}

std::string without_percent_codes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_code = text[at] == '%' && at + 2 < text.size() &&
                             text.substr(at + 1, 2).find_first_not_of("0123456789abcdefABCDEF") == kNowhere;
        plain += is_code ? static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16)) : text[at];
        if (is_code) at += 2;
    }
    return plain;
}

}  // namespace

std::string markdown_to_html(std::string_view markdown) {
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* out) {
        static_cast<std::string*>(out)->append(text, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, MD_FLAG_TABLES, 0);
    return with_heading_ids(std::move(html));
}

std::string rewrite_links(std::string_view html, const std::function<std::string(const Link&)>& target) {
    std::string rewritten;
    for (std::size_t quote = html.find("=\""); quote != kNowhere; quote = html.find("=\"")) {
        const std::string_view name = html.substr(0, quote);
        rewritten += html.substr(0, quote + 2);
        html.remove_prefix(quote + 2);
        const std::string_view address = html.substr(0, html.find('"'));
        if (!(name.ends_with(" href") || name.ends_with(" src")) || address.find(':') != kNowhere) continue;
        const std::size_t hash = address.find('#');
        rewritten += target({without_percent_codes(address.substr(0, hash)),
                             hash == kNowhere ? "" : without_percent_codes(address.substr(hash + 1))});
        html.remove_prefix(address.size());
    }
    return rewritten.append(html);
}

}  // namespace clinic::site
