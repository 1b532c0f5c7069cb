#include "templates.hpp"

#if __has_include(<kainjow/mustache.hpp>)
#include <kainjow/mustache.hpp>
#else
#include <mustache.hpp>
#endif

#include <map>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

using kainjow::mustache::data;

data as_data(const Json& value) {
    if (value.is_boolean()) return {value.get<bool>()};
    if (value.is_number()) return {value.dump()};
    if (value.is_string() && !value.get_ref<const std::string&>().empty()) return {value.get<std::string>()};
    if (!value.is_structured()) return {false};
    data result(value.is_array() ? data::type::list : data::type::object);
    for (const auto& item : value.items()) {
        if (value.is_array()) {
            result.push_back(as_data(item.value()));
            continue;
        }
        result.set(item.key(), as_data(item.value()));
        if (item.value().is_array()) result.set("has_" + item.key(), !item.value().empty());
    }
    return result;
}

}  // namespace

std::string data_file(const std::string& name) {
    const std::filesystem::path file = toolchain::installation().data / "grading" / name;
    const auto text = support::read_file(file);
    if (!text) throw std::runtime_error(file.string() + " is missing. Build or install Kernel Clinic again.");
    return *text;
}

std::string render_template(const std::string& name, const Json& values) {
    thread_local std::map<std::string, kainjow::mustache::mustache> parsed;
    if (!parsed.contains(name)) parsed.try_emplace(name, data_file(name));
    kainjow::mustache::mustache& pattern = parsed.at(name);
    pattern.set_custom_escape([](const std::string& text) { return escaped(text); });
    std::string text = pattern.render(as_data(values));
    if (!pattern.is_valid()) throw std::runtime_error(name + ": " + pattern.error_message());
    return text;
}

}  // namespace clinic::grading
