#pragma once

#include "clinic/checks/shadow.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

/// What has been copied, written and left unwritten so far.
report::BufferPicture picture_of(const Allocation& allocation, const Buffer& buffer);
/// Marks bytes as overrun by the running thread. A span that is near enough grows instead.
void mark_overrun(report::BufferPicture& picture, std::int64_t offset, std::size_t size, const Place& place);

}  // namespace clinic::checks
