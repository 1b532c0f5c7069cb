#include "learner/pages.hpp"

#include "clinic/site/markdown.hpp"
#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"
#include "clinic/workbook/catalog.hpp"
#include "http/http.hpp"
#include "http/secrets.hpp"

namespace clinic::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPictureBytes = std::size_t{2} << 20;

std::string markdown_of(const fs::path& file, const std::string& language) {
    return support::decoded_text(support::read_file(workbook::translated(file, language)).value_or(""));
}

/// `name` is a path below docs/, without its extension. It can hold no dot, so it cannot lead out of that folder.
bool may_read_manual_page(std::string_view name, bool is_confined) {
    const bool is_plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-/") == std::string_view::npos;
    return is_plain && !name.starts_with('/') && name.size() < 100 && (name.starts_with("findings/") || !is_confined);
}

/// A picture goes into the page, since a request for it would not carry the link's secret.
std::string inlined_picture(const fs::path& file) {
    const auto bytes = support::read_file(file, kMaxPictureBytes);
    if (!bytes) return "";
    return (file.extension() == ".svg" ? "data:image/svg+xml;base64," : "data:image/png;base64,") + to_base64(*bytes);
}

/// The page acts on these addresses itself, and turns a link with none into plain text.
std::string address_in_page(const fs::path& page, const site::Link& link, bool is_confined) {
    if (link.path.empty()) return "";
    const fs::path target = (page.parent_path() / link.path).lexically_normal();
    if (target.extension() == ".svg" || target.extension() == ".png")
        return !is_confined || target.parent_path() == page.parent_path() ? inlined_picture(target) : "";
    if (target.extension() != ".md") return "";

    const fs::path folder = target.parent_path();
    const std::string stem = target.stem().stem();
    if (folder.filename() == "docs" || folder.parent_path().filename() == "docs") {
        const std::string name = folder.filename() == "docs" ? stem : (folder.filename() / stem).string();
        return may_read_manual_page(name, is_confined) ? "#manual/" + name : "";
    }
    if (folder.parent_path().filename() == "lessons")
        return folder == page.parent_path().parent_path() ? "#primer" : "";
    const std::string id = workbook::without_number(folder.filename());
    const fs::path tree = folder.parent_path().parent_path().filename();
    if (tree == "solutions") return is_confined ? "" : "#solution";
    return tree == "lessons" && !is_confined ? "#lesson/" + id : "";
}

}  // namespace

std::string render_page(const fs::path& file, const std::string& language, bool is_confined) {
    const auto in_page = [&](const site::Link& link) { return address_in_page(file, link, is_confined); };
    return site::markdown_to_html(markdown_of(file, language), {.address_of = in_page});
}

std::string render_manual_page(const std::string& name, const std::string& language, bool is_confined) {
    const fs::path file = workbook::stock_root() / "docs" / (name + ".md");
    std::string html = may_read_manual_page(name, is_confined) ? render_page(file, language, is_confined) : "";
    if (html.empty()) throw Refusal(kNotFound, "The manual has no such page.");
    return html;
}

std::string title_of_page(const fs::path& file, const std::string& language) {
    const std::string text = markdown_of(file, language);
    return text.starts_with("# ") ? text.substr(2, text.find_first_of("\r\n") - 2) : "";
}

}  // namespace clinic::server
