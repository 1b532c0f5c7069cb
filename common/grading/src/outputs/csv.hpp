// A CSV file that remembers where each cell lies, so that one can be changed and every other byte kept.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clinic::grading {

struct Cell {
    std::string text;  ///< Without its quotes and the blanks round it.
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Row {
    int line = 0;
    std::vector<Cell> cells;

    /// Empty past the row's end.
    std::string operator[](std::size_t column) const { return column < cells.size() ? cells[column].text : ""; }
};

struct Csv {
    std::string bytes;
    std::string wide_encoding;  ///< The form of UTF-16 or UTF-32 from which `bytes` was converted, if it was.
    char separator = ',';
    std::vector<Row> rows;  ///< From the header on, without the empty ones.
};

/// Finds the separator by itself. Throws std::runtime_error, with the line of a fault.
Csv read_csv(const std::filesystem::path& file);

/// Turns a changed copy of `bytes` back into the file's encoding.
std::string in_own_encoding(const Csv& csv, const std::string& bytes);

/// Quoted where it must be, and never taken for a formula.
std::string csv_cell(const std::string& text);

}  // namespace clinic::grading
