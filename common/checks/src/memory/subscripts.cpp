// An index that the compiler's own check finds outside an array's declared size. This sees what addresses cannot:
// an array inside a structure, one row of a two-dimensional array, and the host's arrays.
#include <fmt/core.h>

#include <cctype>
#include <set>

#include "clinic/device/device.hpp"
#include "clinic/report/text.hpp"
#include "findings.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

bool is_name_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// Where the `name[...]` starts that reaches this column, which compilers put at either end of the expression.
std::size_t start_of_subscripted_name(const std::string& line, std::size_t column) {
    std::size_t best = std::string::npos;
    for (std::size_t open = line.find('['); open != std::string::npos; open = line.find('[', open + 1)) {
        std::size_t start = open;
        while (start > 0 && is_name_character(line[start - 1])) --start;
        std::size_t end = open;
        for (int depth = 0; end < line.size() && (depth > 0 || line[end] == '['); ++end) {
            depth += line[end] == '[' ? 1 : line[end] == ']' ? -1 : 0;
        }
        if (start < open && (best == std::string::npos || (start <= column && column < end))) best = start;
    }
    return best;
}

/// `&a[i]` touches nothing, and `a[0][i]` is a common way to treat a table as one row. The access itself is still
/// checked against the whole object.
bool is_harmless_form(const std::string& line, std::size_t start) {
    if (line.compare(line.find('[', start), 4, "[0][") == 0) return true;
    while (start > 0 && (is_name_character(line[start - 1]) ||
                         std::string_view(".->( ").find(line[start - 1]) != std::string::npos)) {
        --start;
    }
    return start > 0 && line[start - 1] == '&' && (start < 2 || line[start - 2] != '&');
}

}  // namespace

void check_subscript(int line, int column, const char* array_type, long long index) {
    static std::set<Address> harmless;
    const std::lock_guard lock(device::device_mutex());
    const Address pc = user_pc(CallStack::here());
    const FaultKey key{Kind::OutOfBounds, pc, 1};
    if (pc == 0 || harmless.contains(pc) || count_repeat(key) != nullptr) return;

    const Place place = place_of(pc);
    const std::string source = place.line == line ? report::read_source_line(place) : "";
    const std::size_t start = start_of_subscripted_name(source, column - 1);
    if (start != std::string::npos && is_harmless_form(source, start)) {
        harmless.insert(pc);
        return;
    }
    const std::string name =
        start == std::string::npos ? "an array" : '`' + source.substr(start, source.find('[', start) - start) + '`';
    const std::string_view type = array_type;
    const long long length = std::atoll(array_type + std::min(type.find('[') + 1, type.size()));
    Finding finding{.place = place, .message = fmt::format("{} uses index {} of {}", actor(), index, name)};
    finding.message += length > 0 ? fmt::format(", where only 0 to {} exist", length - 1) : ", which is too short";
    if (device::running_thread != nullptr) {
        finding.on_gpu = "On a GPU this raises no error, and uses whatever lies next to the array.";
    }
    add_finding(key, std::move(finding),
                {.subjects = {std::hash<std::string>{}(name + array_type)},
                 .episode = thread_episode(),
                 .is_provisional = true});
}

}  // namespace clinic::checks
