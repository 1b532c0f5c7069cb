#include "clinic/report/trace.hpp"

#include <fmt/core.h>

#include <sstream>

namespace clinic::report {

std::string pack_accesses(const std::vector<TracedAccess>& accesses) {
    std::string text;
    for (const TracedAccess& access : accesses) {
        text += fmt::format("{} {} {} {} {} {} {}\n", access.barriers, access.thread, static_cast<int>(access.kind),
                            access.array, access.offset, access.bytes, access.place);
    }
    return text;
}

std::vector<TracedAccess> unpack_accesses(const std::string& text) {
    std::vector<TracedAccess> accesses;
    std::istringstream numbers(text);
    TracedAccess access;
    unsigned kind = 0;
    while (accesses.size() < kMaxTracedAccesses &&
           numbers >> access.barriers >> access.thread >> kind >> access.array >> access.offset >> access.bytes >>
               access.place &&
           kind <= static_cast<unsigned>(TracedKind::Atomic)) {
        access.kind = static_cast<TracedKind>(kind);
        accesses.push_back(access);
    }
    return accesses;
}

}  // namespace clinic::report
