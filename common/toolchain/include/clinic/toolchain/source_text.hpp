// Sources as people save them, made into text that every compiler reads alike. Line numbers never change.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "clinic/report/report.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{8} << 20;  ///< A larger source is refused.

/// The text of a source file: see support::decoded_text(). The end-of-file mark of DOS is dropped too.
std::string clean_source(std::string_view bytes);

/// The first character outside comments and literals that was probably pasted from a page, on `line` or, with 0, on
/// any.
std::optional<report::Problem> find_pasted_character(std::string_view text, const std::string& file, int line);

/// Explains a compile error at `place` whose line has a character, in GBK for one, that holds a backslash's byte.
std::optional<report::Problem> find_misread_bytes(std::string_view text, const report::Place& place);

/// Whether a build failed because of how the file was saved, and not because of its code.
bool is_about_encoding(const report::Problem& problem);

/// A clean copy of a source in the build's folder, which still calls itself by the user's name for it.
struct StagedSource {
    std::filesystem::path path;              ///< Of the copy.
    std::string text;                        ///< The user's part.
    support::Words header_folders;           ///< Where its quoted includes must look, now that it has moved.
    std::optional<report::Problem> problem;  ///< There is no copy then.
};

/// `stem` names the files that this makes. Throws std::runtime_error when the source cannot be read.
StagedSource stage_source(const BuildRequest& request, const std::string& name, const std::string& stem,
                          std::string_view before, std::string_view appended);

}  // namespace clinic::toolchain
