#include "clinic/toolchain/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/tokens.hpp"

namespace clinic::toolchain {
namespace {

unsigned byte_at(std::string_view text, std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
}

void append_utf8(std::string& text, unsigned code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(following == 0 ? code : (0xFF80U >> following) | (code >> (6 * following)));
    for (int left = following - 1; left >= 0; --left) text += static_cast<char>(0x80 | ((code >> (6 * left)) & 0x3F));
}

struct Character {
    unsigned code = 0;
    std::size_t length = 0;  ///< 0 when the bytes are not UTF-8.
};

Character read_utf8(std::string_view text, std::size_t at) {
    const unsigned first = byte_at(text, at);
    if (first < 0x80) return {first, 1};
    if (first < 0xC2 || first > 0xF4) return {};
    const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    unsigned code = first & (0x7FU >> length);
    for (std::size_t next = at + 1; next < at + length; ++next) {
        if ((byte_at(text, next) & 0xC0) != 0x80) return {};
        code = code << 6 | (byte_at(text, next) & 0x3F);
    }
    return {code, length};
}

bool is_utf8(std::string_view text) {
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
        length = byte_at(text, at) < 0x80 ? 1 : read_utf8(text, at).length;
        if (length == 0) return false;
    }
    return true;
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        return byte_at(bytes, big_endian ? at : at + 1) << 8 | byte_at(bytes, big_endian ? at + 1 : at);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        unsigned code = unit(at);
        if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(text, code);
    }
    return text;
}

std::string decode(std::string_view bytes) {
    const bool big_endian = bytes.starts_with("\xFE\xFF") || (byte_at(bytes, 0) == 0 && byte_at(bytes, 1) != 0);
    const bool little_endian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
    std::string text = big_endian || little_endian ? decode_utf16(bytes, big_endian) : std::string(bytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

std::string with_plain_line_ends(std::string text) {
    if (text.find('\r') == std::string::npos) return text;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r' || byte_at(text, at + 1) != '\n') plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

/// In a line comment such a backslash would swallow the next line, and in a string it would start an escape.
std::string defuse_trailing_bytes(std::string_view text) {
    std::string safe;
    bool in_string = false;
    bool in_comment = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        safe += character;
        const unsigned next = byte_at(text, at + 1);
        if (character == '\n') {
            in_string = in_comment = false;
        } else if (in_comment) {
            if (byte_at(text, at) >= 0x81 && next == '\\' && byte_at(text, at + 2) == '\n') ++at;
        } else if (in_string && byte_at(text, at) >= 0x81 && next >= 0x40) {
            safe += text[++at];
            // After one accented letter of Latin-1, \n and \t are the escapes that they seem.
            const bool escape = byte_at(text, at - 2) < 0x80 && support::contains("nt", text.substr(at + 1, 1));
            if (next == '\\' && !escape) safe += '\\';
        } else if (in_string && character == '\\' && next != 0) {
            safe += text[++at];
        } else if (character == '"' && (in_string || byte_at(text, at - 1) != '\'')) {
            in_string = !in_string;
        } else if (!in_string && character == '/' && next == '/') {
            in_comment = true;
        }
    }
    return safe;
}

struct LookAlike {
    unsigned first;
    unsigned last;
    const char* name;
    const char* advice;
};

constexpr std::array<LookAlike, 14> kLookAlikes{{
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
    {0xFEFF, 0xFEFF, "a byte-order mark", "It is invisible. Type the line again."},
    {0xFF01, 0xFF5E, "a full-width character", nullptr},
}};

std::optional<report::Problem> describe_pasted(unsigned code, const report::Place& place) {
    for (const LookAlike& alike : kLookAlikes) {
        if (code < alike.first || code > alike.last) continue;
        std::string shown;
        append_utf8(shown, code);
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
        any_unreadable = any_unreadable || clean != with_plain_line_ends(*bytes);
        gather_headers(root, header, clean, headers, any_unreadable);
    }
}

}  // namespace

std::string clean_source(std::string_view bytes) {
    std::string text = with_plain_line_ends(decode(bytes));
    if (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file
    return is_utf8(text) ? text : defuse_trailing_bytes(text);
}

std::optional<report::Problem> find_pasted_character(std::string_view text, const std::string& file, int line) {
    report::Place place{file, 1};
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = skip_prose(text, at);
        if (end == at) {
            const Character character = read_utf8(text, at);
            if (character.code >= 0x80 && (line == 0 || line == place.line)) {
                if (auto problem = describe_pasted(character.code, place)) return problem;
            }
            end += std::max<std::size_t>(character.length, 1);
        }
        place.line += static_cast<int>(std::count(text.begin() + at, text.begin() + end, '\n'));
        at = end;
    }
    return std::nullopt;
}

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
    if (staged.text.find('\0') != std::string::npos) {
        return {.problem = report::Problem{{name, 0}, "the file is not text", "Save the source as plain text."}};
    }
    std::string unit = fmt::format("{}#line 1 {}\n{}\n", before, support::c_string(name), staged.text);
    if (!appended.empty()) unit += fmt::format("\n#line 1 \"{}\"\n{}\n", kAppendedFile, appended);
    support::write_file(staged.path, unit);

    std::map<fs::path, std::string> headers;
    bool any_unreadable = false;
    gather_headers(fs::canonical(fs::absolute(path).parent_path()), "", staged.text, headers, any_unreadable);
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
