#include "clinic/site/markdown.hpp"

#include <fmt/core.h>
#include <md4c-html.h>

#include <cctype>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "clinic/support/encoding.hpp"

namespace clinic::site {
namespace {

std::string without_percent_codes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_code = text[at] == '%' && at + 2 < text.size() &&
                             text.substr(at + 1, 2).find_first_not_of("0123456789abcdefABCDEF") == text.npos;
        plain += is_code ? static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16)) : text[at];
        if (is_code) at += 2;
    }
    return plain;
}

/// md4c only announces what it parses. Its XHTML, with raw HTML turned off, is well formed, and gives the tree.
pugi::xml_document tree_of(std::string_view markdown) {
    std::string xhtml;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* out) {
        static_cast<std::string*>(out)->append(text, size);
    };
    const std::string text = support::decoded_text(markdown);
    md_html(text.data(), static_cast<MD_SIZE>(text.size()), append, &xhtml, MD_FLAG_TABLES | MD_FLAG_NOHTML,
            MD_HTML_FLAG_XHTML);
    pugi::xml_document tree;
    tree.load_string(xhtml.c_str(), pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata);
    return tree;
}

void name_headings(const pugi::xml_document& tree) {
    const pugi::xpath_query whole_text("string(.)");
    pugi::xpath_node_set headings = tree.select_nodes("//h1 | //h2 | //h3 | //h4 | //h5 | //h6");
    headings.sort();
    std::map<std::string, int> uses;
    for (const pugi::xpath_node& heading : headings) {
        std::string id;
        for (const unsigned char letter : whole_text.evaluate_string(heading)) {
            if (letter == ' ') id += '-';
            if (letter >= 0x80 || std::isalnum(letter) != 0 || letter == '-' || letter == '_')
                id += static_cast<char>(std::tolower(letter));
        }
        if (const int earlier = uses[id]++; earlier > 0) id += fmt::format("-{}", earlier);
        heading.node().append_attribute("id") = id.c_str();
    }
}

}  // namespace

Link parse_link(std::string_view address) {
    const std::size_t hash = std::min(address.find('#'), address.size());
    return {without_percent_codes(address.substr(0, hash)),
            without_percent_codes(address.substr(std::min(hash + 1, address.size())))};
}

std::string markdown_to_html(std::string_view markdown, const Rendering& rendering) {
    const pugi::xml_document tree = tree_of(markdown);
    name_headings(tree);
    if (pugi::xml_node title = tree.first_child(); rendering.without_title && title.name() == std::string_view("h1")) {
        title.set_name("span");
        title.remove_children();
    }
    for (const pugi::xpath_node& link : tree.select_nodes("(//a/@href | //img/@src)[not(contains(., ':'))]")) {
        if (rendering.address_of) link.attribute() = rendering.address_of(parse_link(link.attribute().value())).c_str();
    }
    // An empty element would be written as <td/>, which HTML takes for an opening tag.
    for (const pugi::xpath_node& empty : tree.select_nodes("//*[not(node() or self::br or self::hr or self::img)]")) {
        empty.node().append_child(pugi::node_pcdata);
    }
    std::ostringstream html;
    tree.print(html, "", pugi::format_raw);
    return html.str();
}

}  // namespace clinic::site
