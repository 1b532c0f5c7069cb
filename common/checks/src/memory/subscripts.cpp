// An index that the compiler's own check finds outside an array's declared size. This sees what addresses cannot:
// an array inside a structure, one row of a two-dimensional array, and the host's arrays.
#include <fmt/core.h>

#include <set>

#include "clinic/device/device.hpp"
#include "findings.hpp"
#include "program/source_line.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

void check_subscript(int line, int column, const char* array_type, long long index) {
    static std::set<Address> harmless;
    const std::lock_guard lock(device::device_mutex());
    const Address pc = user_pc(CallStack::here());
    const FaultKey key{Kind::OutOfBounds, pc, 1};
    if (pc == 0 || harmless.contains(pc) || count_repeat(key) != nullptr) return;

    const Place place = place_of(pc);
    const auto subscript = place.line == line ? SourceLine(place).subscript_at(column - 1) : std::nullopt;
    const std::string_view type = array_type;
    const long long length = std::atoll(array_type + std::min(type.find('[') + 1, type.size()));
    // `&a[i]` touches nothing, `a[0][i]` treats a table as one row, and a last member `data[1]` stands for any length.
    // The access itself is still checked against the whole object.
    if (length <= 1 || (subscript && (subscript->is_only_an_address || subscript->starts_in_first_row))) {
        harmless.insert(pc);
        return;
    }
    const std::string name = subscript ? '`' + subscript->array + '`' : "an array";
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
