#include "page_copy.hpp"

#include <fmt/core.h>

#include "clinic/report/commands.hpp"
#include "clinic/workbook/catalog.hpp"
#include "replace.hpp"

namespace clinic::workbook {

std::string page_for_workspace(std::string markdown, const std::filesystem::path& from,
                               const std::filesystem::path& to) {
    const std::filesystem::path stock = stock_root();
    // A workspace inside the checkout moves with it, so only there are paths relative.
    const bool is_inside = *to.lexically_relative(stock).begin() != "..";
    std::string way_back = is_inside ? stock.lexically_relative(to) : stock;
    replace_all(way_back, " ", "%20");
    for (const char* folder : {"solutions", "docs"}) {
        replace_all(markdown, fmt::format("]({}/", (stock / folder).lexically_relative(from).string()),
                    fmt::format("]({}/{}/", way_back, folder));
    }
    if (!checkout()) return markdown;
    return report::with_program(markdown, is_inside ? "./clinic" : report::shell_word(stock / "clinic"));
}

}  // namespace clinic::workbook
