#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "clinic/report/kind.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::cli {

inline std::vector<std::string> kind_names() {
    std::vector<std::string> names;
    for (const report::Kind kind : report::all_kinds()) names.emplace_back(report::slug(kind));
    return names;
}

inline report::Kind kind_or_complain(const std::string& name) {
    if (const auto kind = report::kind_named(name)) return *kind;
    throw std::runtime_error("`" + name + "` is no kind of finding." + workbook::suggestion(name, kind_names()) +
                             " `clinic explain` lists them.");
}

}  // namespace clinic::cli
