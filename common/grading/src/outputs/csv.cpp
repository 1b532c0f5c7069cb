#include "outputs/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

using support::kByteOrderMark;

constexpr std::size_t kMaxCsvBytes = std::size_t{16} << 20;

struct Parsed {
    std::vector<Row> rows;
    int unclosed_quote = 0;  ///< Its line.
};

/// Feeds libcsv a byte at a time, so that it is known where each cell lies.
class RowParser {
public:
    RowParser(std::string_view bytes, char separator) : bytes_(bytes) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, separator);
    }
    RowParser(const RowParser&) = delete;
    RowParser& operator=(const RowParser&) = delete;
    ~RowParser() { csv_free(&parser_); }

    Parsed parse() {
        at_ = cell_begin_ = bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
        for (bool has_begun = false; at_ < bytes_.size(); ++at_) {
            if (at_ == cell_begin_) has_begun = false;
            if (!has_begun && bytes_[at_] != ' ') {
                has_begun = true;
                // A stray quote is text in a plain cell. In a quoted one it could swallow the rows that follow.
                csv_set_opts(&parser_, CSV_REPALL_NL | (bytes_[at_] == '"' ? CSV_STRICT | CSV_STRICT_FINI : 0));
            }
            if (csv_parse(&parser_, &bytes_[at_], 1, end_cell, end_row, this) != 1) return {parsed_.rows, row_.line};
        }
        if (csv_fini(&parser_, end_cell, end_row, this) != 0) parsed_.unclosed_quote = row_.line;
        return std::move(parsed_);
    }

private:
    static void end_cell(void* text, std::size_t size, void* self) {
        RowParser& it = *static_cast<RowParser*>(self);
        const std::string_view cell(static_cast<const char*>(text), size);
        it.row_.cells.push_back({std::string(trimmed(cell)), it.cell_begin_, it.at_});
        it.line_ += static_cast<int>(std::ranges::count(cell, '\n'));
        it.cell_begin_ = it.at_ + 1;
    }

    static void end_row(int /*terminator*/, void* self) {
        RowParser& it = *static_cast<RowParser*>(self);
        const auto filled = std::ranges::count_if(it.row_.cells, [](const Cell& cell) { return !cell.text.empty(); });
        // A title, or Excel's "sep=;", may stand above the header.
        if (filled > (it.parsed_.rows.empty() ? 1 : 0)) it.parsed_.rows.push_back(std::move(it.row_));
        if (it.bytes_.substr(it.at_, 2) != "\r\n") ++it.line_;
        it.row_ = {it.line_};
        it.cell_begin_ = it.at_ + 1;
    }

    csv_parser parser_{};
    std::string_view bytes_;
    std::size_t at_ = 0;
    std::size_t cell_begin_ = 0;
    int line_ = 1;
    Row row_{1};
    Parsed parsed_;
};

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
    if (!bytes)
        throw std::runtime_error(
            fmt::format("{} is missing, cannot be read, or is larger than 16 MiB.", file.string()));
    Csv csv{*bytes, support::wide_encoding(*bytes)};
    if (!csv.wide_encoding.empty()) csv.bytes = converted(*bytes, csv.wide_encoding, "UTF-8").value_or(*bytes);
    if (csv.bytes.find('\0') != std::string::npos)
        throw std::runtime_error(fmt::format("{} is not CSV text. Save it as \"CSV UTF-8\".", file.string()));
    Parsed best = RowParser(csv.bytes, csv.separator).parse();
    for (const char separator : {';', '\t', '|'}) {
        if (csv.bytes.find(separator) == std::string::npos) continue;
        Parsed other = RowParser(csv.bytes, separator).parse();
        if (regularity(other) <= regularity(best)) continue;
        best = std::move(other);
        csv.separator = separator;
    }
    if (best.unclosed_quote != 0) {
        throw std::runtime_error(fmt::format("{}:{}: a quotation mark is not closed where its cell ends.",
                                             file.string(), best.unclosed_quote));
    }
    csv.rows = std::move(best.rows);
    return csv;
}

std::string in_own_encoding(const Csv& csv, const std::string& bytes) {
    return csv.wide_encoding.empty() ? bytes : converted(bytes, "UTF-8", csv.wide_encoding).value_or(bytes);
}

std::string csv_cell(const std::string& text) {
    std::string cell = valid_text(text);
    const std::string_view start = trimmed(cell).substr(0, 1);
    if (!start.empty() && contains("=+-@", start)) cell.insert(0, "'");
    if (cell.find_first_of(",;\"\n\t") == std::string::npos) return cell;
    std::string quoted(2 * cell.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
    return quoted;
}

}  // namespace clinic::grading
