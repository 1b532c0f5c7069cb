#include "outputs/csv.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kMaxCsvBytes = std::size_t{64} << 20;

struct Parsed {
    std::vector<Row> rows;
    int unclosed_quote = 0;  ///< Its line.
};

/// Gives back what it cannot convert.
std::string converted(std::string bytes, const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
    std::string result(2 * bytes.size(), '\0');
    char* source = bytes.data();
    char* destination = result.data();
    std::size_t unread = bytes.size();
    std::size_t room = result.size();
    iconv(converter, &source, &unread, &destination, &room);
    iconv_close(converter);
    return unread == 0 ? result.substr(0, result.size() - room) : bytes;
}

/// Gives the place after the closing quote, or npos.
std::size_t read_quoted(std::string_view bytes, std::size_t at, std::string& text) {
    for (++at; at < bytes.size(); ++at) {
        if (bytes[at] == '"' && bytes.substr(++at, 1) != "\"") return at;
        text += bytes[at];
    }
    return std::string_view::npos;
}

Parsed parse_rows(std::string_view bytes, char separator) {
    Parsed parsed;
    const std::string stops{separator, '\r', '\n'};
    int line = 1;
    Row row{line};
    for (std::size_t at = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; at <= bytes.size(); ++at) {
        Cell cell{.begin = at};
        const std::size_t first = std::min(bytes.find_first_not_of(' ', at), bytes.size());
        if (bytes.substr(first, 1) == "\"") at = read_quoted(bytes, first, cell.text);
        if (at == std::string_view::npos) return {parsed.rows, line};
        line += static_cast<int>(std::count(cell.text.begin(), cell.text.end(), '\n'));
        cell.end = std::min(bytes.find_first_of(stops, at), bytes.size());
        cell.text = std::string(trimmed(cell.text + std::string(bytes.substr(at, cell.end - at))));
        at = cell.end;
        row.cells.push_back(std::move(cell));
        if (at < bytes.size() && bytes[at] == separator) continue;

        if (bytes.substr(at, 2) == "\r\n") ++at;
        const auto filled =
            std::count_if(row.cells.begin(), row.cells.end(), [](auto& it) { return !it.text.empty(); });
        // A title, or Excel's "sep=;", may stand above the header.
        if (filled > (parsed.rows.empty() ? 1 : 0)) parsed.rows.push_back(std::move(row));
        row = {++line};
    }
    return parsed;
}

/// The right separator splits the most rows as it does the header.
std::size_t regularity(const Parsed& parsed) {
    if (parsed.rows.empty()) return 0;
    const std::size_t width = parsed.rows.front().cells.size();
    const auto as_wide = [width](const Row& row) { return row.cells.size() == width; };
    return width * std::count_if(parsed.rows.begin(), parsed.rows.end(), as_wide);
}

}  // namespace

Csv read_csv(const std::filesystem::path& file) {
    const auto bytes = support::read_file(file, kMaxCsvBytes);
    if (!bytes) throw std::runtime_error(fmt::format("{} is missing or cannot be read.", file.string()));
    Csv csv{*bytes, bytes->starts_with("\xFF\xFE") ? "UTF-16LE" : bytes->starts_with("\xFE\xFF") ? "UTF-16BE" : ""};
    if (!csv.wide_encoding.empty()) csv.bytes = converted(*bytes, csv.wide_encoding, "UTF-8");
    if (csv.bytes.find('\0') != std::string::npos)
        throw std::runtime_error(fmt::format("{} is not CSV text. Save it as \"CSV UTF-8\".", file.string()));
    Parsed best = parse_rows(csv.bytes, csv.separator);
    for (const char separator : {';', '\t', '|'}) {
        Parsed other = parse_rows(csv.bytes, separator);
        if (regularity(other) <= regularity(best)) continue;
        best = std::move(other);
        csv.separator = separator;
    }
    if (best.unclosed_quote != 0) {
        throw std::runtime_error(
            fmt::format("{}:{}: a quotation mark is never closed.", file.string(), best.unclosed_quote));
    }
    csv.rows = std::move(best.rows);
    return csv;
}

std::string in_own_encoding(const Csv& csv, const std::string& bytes) {
    return csv.wide_encoding.empty() ? bytes : converted(bytes, "UTF-8", csv.wide_encoding);
}

std::string csv_cell(const std::string& text) {
    std::string cell = valid_text(text);
    const std::string_view start = trimmed(cell).substr(0, 1);
    if (!start.empty() && contains("=+-@", start)) cell.insert(0, "'");
    if (cell.find_first_of(",;\"\n\t") == std::string::npos) return cell;
    std::string quoted = "\"";
    for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace clinic::grading
