#include "clinic/toolchain/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/tokens.hpp"

namespace clinic::toolchain {
namespace {

constexpr char kDosEndOfFile = '\x1A';
constexpr std::string_view kSaveAsUtf8 = "Save the file as UTF-8.";

struct LookAlike {
    unsigned first;
    unsigned last;
    const char* name;
    const char* advice;
};

constexpr std::array<LookAlike, 15> kLookAlikes{{
    {0x00A0, 0x00A0, "a no-break space", "Type an ordinary space instead."},
    {0x00AD, 0x00AD, "a soft hyphen", "It is invisible. Type the line again."},
    {0x00D7, 0x00D7, "a multiplication sign", "Type * instead."},
    {0x2000, 0x200A, "a typographic space", "Type an ordinary space instead."},
    {0x200B, 0x200F, "a zero-width character", "It is invisible. Type the line again."},
    {0x2010, 0x2015, "a typographic dash", "Type - instead."},
    {0x2018, 0x201B, "a curly single quote", "Type ' instead."},
    {0x201C, 0x201F, "a curly double quote", "Type \" instead."},
    {0x202F, 0x202F, "a narrow no-break space", "Type an ordinary space instead."},
    {0x2212, 0x2212, "a typographic minus sign", "Type - instead."},
    {0x3000, 0x3000, "a full-width space", "Type an ordinary space instead."},
    {0x3001, 0x3011, "a full-width punctuation mark", "Type it again with the input method off."},
    {0xFB00, 0xFB06, "a ligature", "It is one character that looks like two or three. Type the word again."},
    {0xFEFF, 0xFEFF, "a byte-order mark", "It is invisible. Type the line again."},
    {0xFF01, 0xFF5E, "a full-width character", nullptr},
}};

std::optional<report::Problem> describe_pasted(unsigned code, const report::Place& place) {
    for (const LookAlike& alike : kLookAlikes) {
        if (code < alike.first || code > alike.last) continue;
        const std::string shown = support::to_utf8(std::u32string(1, code));
        const std::string advice =
            alike.advice != nullptr ? alike.advice : fmt::format("Type {} instead.", static_cast<char>(code - 0xFEE0));
        return report::Problem{
            place, fmt::format("this line has {}, `{}` (U+{:04X}), which is not C++", alike.name, shown, code),
            "Text pasted from a web page or a document often brings these along. " + advice};
    }
    return std::nullopt;
}

/// The end of the comment or literal at `at`, or `at` itself.
std::size_t skip_prose(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
    if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    if (rest.starts_with("R\"")) return end_of_literal(text, at + 1, true);
    const bool digit_separator = at > 0 && support::is_digit(text[at - 1]);
    if (rest.front() == '"' || (rest.front() == '\'' && !digit_separator)) return end_of_literal(text, at, false);
    return at;
}

/// In GBK, Big5 and Shift-JIS, the second byte of a character can be the one that is a backslash in ASCII.
bool may_be_half_a_character(std::string_view text, std::size_t at) {
    return at > 0 && text[at] == '\\' && static_cast<unsigned char>(text[at - 1]) >= 0x80;
}

/// What keeps a compiler from reading the text as its author saw it.
std::optional<report::Problem> find_encoding_fault(std::string_view text, const std::string& file) {
    if (text.find('\0') != std::string_view::npos) {
        return report::Problem{
            {file, 0}, "the file is not text, or is UTF-16 with no byte-order mark", std::string(kSaveAsUtf8)};
    }
    if (support::is_utf8(text)) return std::nullopt;
    for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
        end = skip_prose(text, at);
        if (!text.substr(at).starts_with("//")) continue;
        // Compilers join the lines even when blanks follow the backslash.
        if (!may_be_half_a_character(text, text.find_last_not_of(" \t", end - 1))) continue;
        const std::string_view next = text.substr(std::min(text.find_first_not_of(" \t", end + 1), text.size()));
        if (next.empty() || next.starts_with('\n') || next.starts_with("//")) continue;
        return report::Problem{{file, 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'))},
                               "this comment would swallow the next line: the file is not UTF-8, and the comment's "
                               "last byte reads as a backslash",
                               std::string(kSaveAsUtf8)};
    }
    return std::nullopt;
}

namespace fs = std::filesystem;

/// The clean text of the headers that `text` includes from below `root`, by their paths from there.
void gather_headers(const fs::path& root, const fs::path& includer, std::string_view text,
                    std::map<fs::path, std::string>& headers, bool& any_unreadable) {
    for (std::size_t at = 0; (at = text.find("include", at)) != std::string_view::npos && headers.size() < 256; ++at) {
        const std::string_view name = support::between(text.substr(at, text.find('\n', at) - at), "\"", "\"");
        const fs::path header = (includer.parent_path() / name).lexically_normal();
        // This runs outside any sandbox, so it must not bring in a file from elsewhere.
        std::error_code error;
        if (name.empty() || header.is_absolute() || header.string().starts_with("..") || headers.count(header) != 0 ||
            fs::canonical(root / header, error) != root / header) {
            continue;
        }
        const std::optional<std::string> bytes = support::read_file(root / header, kMaxSourceBytes);
        if (!bytes) continue;
        const std::string& clean = headers[header] = clean_source(*bytes);
        any_unreadable = any_unreadable || !support::wide_encoding(*bytes).empty() || bytes->ends_with(kDosEndOfFile);
        gather_headers(root, header, clean, headers, any_unreadable);
    }
}

}  // namespace

std::string clean_source(std::string_view bytes) {
    std::string text = support::decoded_text(bytes);
    if (text.ends_with(kDosEndOfFile)) text.pop_back();
    return text;
}

std::optional<report::Problem> find_pasted_character(std::string_view text, const std::string& file, int line) {
    report::Place place{file, 1};
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = skip_prose(text, at);
        if (end == at) {
            const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
            end = is_ascii(text[at]) ? at + 1 : std::find_if(text.begin() + at, text.end(), is_ascii) - text.begin();
            if (end - at > 1 && (line == 0 || line == place.line)) {
                for (const char32_t code : support::code_points(text.substr(at, end - at))) {
                    if (auto problem = describe_pasted(code, place)) return problem;
                }
            }
        }
        place.line += static_cast<int>(std::count(text.begin() + at, text.begin() + end, '\n'));
    }
    return std::nullopt;
}

std::optional<report::Problem> find_misread_bytes(std::string_view text, const report::Place& place) {
    for (int line = 1; line < place.line && !text.empty(); ++line)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    text = text.substr(0, text.find('\n'));
    if (support::is_utf8(text)) return std::nullopt;
    for (std::size_t at = 0; at < text.size() && !text.substr(at).starts_with("//"); ++at) {
        if (!may_be_half_a_character(text, at)) continue;
        return report::Problem{place, "this line is not UTF-8, and half of one of its characters reads as a backslash",
                               std::string(kSaveAsUtf8)};
    }
    return std::nullopt;
}

bool is_about_encoding(const report::Problem& problem) { return problem.detail == kSaveAsUtf8; }

StagedSource stage_source(const BuildRequest& request, const std::string& name, const std::string& stem,
                          std::string_view before, std::string_view appended) {
    const fs::path path = request.directory / name;
    std::error_code error;
    if (fs::is_regular_file(path, error) && fs::file_size(path, error) > kMaxSourceBytes) {
        return {.problem = report::Problem{{name, 0},
                                           fmt::format("the file is larger than {} MiB", kMaxSourceBytes >> 20),
                                           "Keep large data in a file of its own, and read it when the program runs."}};
    }
    const std::optional<std::string> bytes = support::read_file(path, kMaxSourceBytes);
    if (!bytes) {
        throw std::runtime_error(
            fmt::format("cannot read {}: {}", name,
                        fs::exists(path, error) ? "it is not a readable file" : "there is no such file"));
    }
    const fs::path folder = fs::path(name).parent_path();
    StagedSource staged{.path = fs::absolute(request.output_folder / (stem + ".source")),
                        .text = clean_source(*bytes),
                        .header_folders = {folder.empty() ? "." : folder.string()}};
    if (auto fault = find_encoding_fault(staged.text, name)) return {.problem = std::move(fault)};
    std::string unit = fmt::format("{}#line 1 {}\n{}\n", before, support::c_string(name), staged.text);
    if (!appended.empty()) unit += fmt::format("\n#line 1 \"{}\"\n{}\n", kAppendedFile, appended);
    support::write_file(staged.path, unit);

    std::map<fs::path, std::string> headers;
    bool any_unreadable = false;
    gather_headers(fs::canonical(fs::absolute(path).parent_path()), "", staged.text, headers, any_unreadable);
    for (const auto& [header, text] : headers) {
        // The search for headers also takes `#include` lines that are commented out, which may name any file.
        if (text.find('\0') != std::string::npos) continue;
        if (auto fault = find_encoding_fault(text, folder / header)) return {.problem = std::move(fault)};
    }
    if (!any_unreadable) return staged;
    const fs::path copies = fs::absolute(request.output_folder / (stem + ".headers"));
    for (const auto& [header, text] : headers) {
        support::write_file(copies / header,
                            fmt::format("#line 1 {}\n{}\n", support::c_string((folder / header).string()), text));
    }
    staged.header_folders.insert(staged.header_folders.begin(), copies.string());
    return staged;
}

}  // namespace clinic::toolchain
