#include "clinic/workbook/toml_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::workbook {

TomlFile::TomlFile(std::filesystem::path path) : path_(std::move(path)) {
    constexpr std::size_t kMaxBytes = std::size_t{4} << 20;
    const auto content = support::read_file(path_, kMaxBytes);
    if (!content) throw std::runtime_error(shown_path(path_) + ": the file is missing or cannot be read.");
    if (content->find('\0') != std::string::npos) {
        throw std::runtime_error(shown_path(path_) + ":1: this is not UTF-8 text. Save it as UTF-8.");
    }
    try {
        table_ = toml::parse(*content);
    } catch (const toml::parse_error& error) {
        throw std::runtime_error(
            fmt::format("{}:{}: {}", shown_path(path_), error.source().begin.line, error.description()));
    }
}

std::string TomlFile::text(std::string_view field) const {
    if (!has(field)) fail(field, "is missing.");
    const auto* value = table_.at_path(field).as_string();
    if (value == nullptr || value->get().empty()) fail(field, "must be text in quotes.");
    return value->get();
}

std::vector<std::string> TomlFile::texts(std::string_view field) const {
    std::vector<std::string> values;
    if (!has(field)) return values;
    const toml::array* array = table_.at_path(field).as_array();
    if (array == nullptr) fail(field, R"(must be a list, such as ["one", "two"].)");
    for (std::size_t index = 0; index < array->size(); ++index)
        values.push_back(text(fmt::format("{}[{}]", field, index)));
    return values;
}

bool TomlFile::flag(std::string_view field, bool otherwise) const {
    if (!has(field)) return otherwise;
    const auto* value = table_.at_path(field).as_boolean();
    if (value == nullptr) fail(field, "must be true or false, without quotes.");
    return value->get();
}

void TomlFile::require_format() const {
    const auto* format = table_["format"].as_integer();
    if (format == nullptr || format->get() < 1)
        fail("format", fmt::format("must be there, as `format = {}`.", kFormat));
    if (format->get() > kFormat) {
        throw NewerFormat(fmt::format("{}:{}: `format` is {}, and this version reads {}. Update Kernel Clinic.",
                                      shown_path(path_), format->source().begin.line, format->get(), kFormat));
    }
}

void TomlFile::allow_only(const std::vector<std::string>& fields, const std::string& section) const {
    const toml::table* table = section.empty() ? &table_ : table_.at_path(section).as_table();
    if (table == nullptr) fail(section, fmt::format("must be there, as a section [{}].", section));
    for (const auto& entry : *table) {
        const std::string name(entry.first.str());
        if (std::count(fields.begin(), fields.end(), name) == 0) {
            fail(section.empty() ? name : fmt::format("{}.{}", section, name),
                 "is not a field." + suggestion(name, fields));
        }
    }
}

void TomlFile::fail(std::string_view field, std::string_view complaint) const {
    const toml::node* node = table_.at_path(field).node();
    const auto line = node != nullptr ? node->source().begin.line : 1;
    throw std::runtime_error(fmt::format("{}:{}: `{}` {}", shown_path(path_), line, field, complaint));
}

void write_toml(const std::filesystem::path& path, toml::table table) {
    table.insert_or_assign("format", TomlFile::kFormat);
    std::ostringstream text;
    text << table << '\n';
    support::write_file(path, text.str());
}

}  // namespace clinic::workbook
