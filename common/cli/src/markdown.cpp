#include "markdown.hpp"

#include <fmt/core.h>
#include <md4c.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "clinic/report/commands.hpp"
#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"
#include "clinic/workbook/catalog.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

std::string_view entity_text(std::string_view entity) {
    const std::pair<std::string_view, std::string_view> known[] = {{"&lt;", "<"},    {"&gt;", ">"},   {"&amp;", "&"},
                                                                   {"&quot;", "\""}, {"&nbsp;", " "}, {"&times;", "x"}};
    for (const auto& [name, text] : known) {
        if (entity == name) return text;
    }
    return entity;
}

/// Receives md4c's events.
class TerminalWriter {
public:
    TerminalWriter(report::TextStyle style, std::filesystem::path folder)
        : style_(std::move(style)), folder_(std::move(folder)) {}

    void enter(MD_BLOCKTYPE block, const void* detail) {
        if (!in_table_) end_paragraph();
        const bool is_list = block == MD_BLOCK_UL || block == MD_BLOCK_OL;
        if (block != MD_BLOCK_LI && !in_table_ && !(is_list && !numbers_.empty()) && marker_.empty()) separate();
        switch (block) {
            case MD_BLOCK_QUOTE: margins_.emplace_back("  | "); break;
            case MD_BLOCK_UL: numbers_.emplace_back(); break;
            case MD_BLOCK_OL: numbers_.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start); break;
            case MD_BLOCK_LI:
                marker_ = numbers_.back() ? fmt::format("{}. ", (*numbers_.back())++) : "- ";
                margins_.emplace_back(marker_.size(), ' ');
                break;
            case MD_BLOCK_H: roles_.push_back(Role::Strong); break;
            case MD_BLOCK_TABLE: in_table_ = true; break;
            case MD_BLOCK_TR: rows_.emplace_back(); break;
            default: break;
        }
    }

    void leave(MD_BLOCKTYPE block) {
        if (block == MD_BLOCK_CODE) write_code();
        if (block == MD_BLOCK_TH || block == MD_BLOCK_TD) rows_.back().push_back(std::exchange(text_, ""));
        if (block == MD_BLOCK_TABLE) write_table();
        if (!in_table_) end_paragraph();
        if (block == MD_BLOCK_QUOTE || block == MD_BLOCK_LI) margins_.pop_back();
        if (block == MD_BLOCK_UL || block == MD_BLOCK_OL) numbers_.pop_back();
        if (block == MD_BLOCK_H) roles_.pop_back();
    }

    void enter(MD_SPANTYPE span) {
        if (span == MD_SPAN_CODE && !style_.colour) text_ += '`';
        if (span == MD_SPAN_IMG) text_ += "[Picture: ";
        if (span == MD_SPAN_CODE || span == MD_SPAN_STRONG)
            roles_.push_back(span == MD_SPAN_CODE ? Role::Code : Role::Strong);
    }

    void leave(MD_SPANTYPE span, const void* detail) {
        if (span == MD_SPAN_CODE && !style_.colour) text_ += '`';
        if (span == MD_SPAN_IMG) text_ += ']';
        if (span == MD_SPAN_CODE || span == MD_SPAN_STRONG) roles_.pop_back();
        if (span != MD_SPAN_A) return;
        const MD_ATTRIBUTE& target = static_cast<const MD_SPAN_A_DETAIL*>(detail)->href;
        std::string address(target.text, target.size);
        if (!address.starts_with("http")) {
            std::error_code ignored;
            const std::filesystem::path page = (folder_ / address.substr(0, address.find('#'))).lexically_normal();
            if (folder_.empty() || !std::filesystem::is_regular_file(page, ignored)) return;
            address = workbook::shown_path(page);
        }
        links_.push_back(report::printable(address));
        text_ += fmt::format(" [{}]", links_.size());
    }

    void text(MD_TEXTTYPE type, std::string_view text) {
        if (type == MD_TEXT_HTML || type == MD_TEXT_NULLCHAR) return;
        if (type == MD_TEXT_SOFTBR) {
            text_ += ' ';
        } else if (text == "\n" || type == MD_TEXT_BR) {
            text_ += '\n';
        } else {
            append_words(report::printable(type == MD_TEXT_ENTITY ? entity_text(text) : text));
        }
    }

    std::string finish() {
        if (!links_.empty()) separate();
        for (std::size_t index = 0; index < links_.size(); ++index) {
            page_ += paint(fmt::format("[{}] {}", index + 1, links_[index]), Role::Faint, style_) + '\n';
        }
        while (page_.ends_with("\n\n")) page_.pop_back();
        return page_;
    }

private:
    std::string margin() const { return std::accumulate(margins_.begin(), margins_.end(), std::string()); }
    std::size_t width() const { return static_cast<std::size_t>(style_.width); }

    void separate() {
        if (!page_.empty() && !page_.ends_with("\n\n")) page_ += '\n';
    }

    /// Each word has its own colour codes, so that a line can be broken anywhere.
    void append_words(std::string_view words) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, std::max<std::size_t>(words.find(' '), 1));
            text_ += roles_.empty() || word == " " ? std::string(word) : paint(word, roles_.back(), style_);
            words.remove_prefix(word.size());
        }
    }

    void end_paragraph() {
        for (const std::string& line : lines_of(std::exchange(text_, ""))) {
            std::string first = margin();
            first.replace(first.size() - marker_.size(), marker_.size(), marker_);
            marker_.clear();
            for (const std::string& part : wrapped(first + line, width(), margin())) page_ += part + '\n';
        }
    }

    /// Diagrams are code blocks, so these are never wrapped.
    void write_code() {
        for (const std::string& line : lines_of(std::exchange(text_, "")))
            page_ += fmt::format("{}  {}\n", margin(), line);
    }

    void write_table() {
        constexpr std::size_t kGap = 2;
        constexpr std::size_t kNarrowest = 8;
        std::vector<std::size_t> widths(rows_.front().size(), 1);
        for (std::vector<std::string>& row : rows_) {
            row.resize(widths.size());
            for (std::size_t column = 0; column < row.size(); ++column) {
                widths[column] = std::max(widths[column], display_width(row[column]));
            }
        }
        while (std::accumulate(widths.begin(), widths.end(), kGap * widths.size()) > width()) {
            std::size_t& widest = *std::max_element(widths.begin(), widths.end());
            if (widest <= kNarrowest) break;
            --widest;
        }
        std::vector<std::string> rule;
        rule.reserve(widths.size());
        for (const std::size_t columns : widths) rule.emplace_back(columns, '-');
        rows_.insert(rows_.begin() + 1, rule);
        for (const std::vector<std::string>& row : rows_) {
            std::vector<std::string> lines;
            std::size_t start = 0;
            for (std::size_t column = 0; column < row.size(); start += widths[column++] + kGap) {
                const std::vector<std::string> cell = wrapped(row[column], widths[column]);
                lines.resize(std::max(lines.size(), cell.size()));
                for (std::size_t line = 0; line < cell.size(); ++line) {
                    lines[line] += std::string(start - std::min(start, display_width(lines[line])), ' ') + cell[line];
                }
            }
            for (const std::string& line : lines) page_ += fmt::format("  {}\n", line);
        }
        rows_.clear();
        in_table_ = false;
    }

    report::TextStyle style_;
    std::filesystem::path folder_;
    std::string page_;
    std::string text_;    ///< Of the paragraph or cell in hand.
    std::string marker_;  ///< Of a list item whose first line is still to come.
    std::vector<std::string> margins_;
    std::vector<std::optional<unsigned>> numbers_;  ///< For each open list, the next item's.
    std::vector<Role> roles_;
    std::vector<std::string> links_;
    std::vector<std::vector<std::string>> rows_;
    bool in_table_ = false;
};

TerminalWriter& writer_at(void* address) { return *static_cast<TerminalWriter*>(address); }

}  // namespace

std::string render_markdown(std::string_view markdown, const report::TextStyle& style,
                            const std::filesystem::path& folder) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_COLLAPSEWHITESPACE | MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE block, void* detail, void* writer) {
        writer_at(writer).enter(block, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE block, void* /*detail*/, void* writer) {
        writer_at(writer).leave(block);
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE span, void* /*detail*/, void* writer) {
        writer_at(writer).enter(span);
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE span, void* detail, void* writer) {
        writer_at(writer).leave(span, detail);
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* writer) {
        writer_at(writer).text(type, {text, size});
        return 0;
    };
    const std::string text = report::with_program(support::decoded_text(markdown), style.program);
    TerminalWriter writer(style, folder);
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &writer);
    return writer.finish();
}

std::string render_page(const std::filesystem::path& file, std::string_view language, const report::TextStyle& style) {
    return render_markdown(support::read_file(workbook::translated(file, language)).value_or(""), style,
                           file.parent_path());
}

}  // namespace clinic::cli
