#pragma once

#include "clinic/checks/access.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

/// What has been copied, written and left unwritten so far.
report::BufferPicture picture_of(const Allocation& allocation, const Buffer& buffer);
/// Marks bytes as overrun by the running thread. A span that is near enough grows instead.
void mark_overrun(report::BufferPicture& picture, std::int64_t offset, std::size_t size, const Place& place);

/// From now on every buffer is drawn, with the thread and the line that wrote each part.
void start_buffer_pictures();
void note_writer(const Allocation& allocation, const Access& access, std::uint16_t site);
std::vector<report::BufferPicture> all_buffer_pictures();

}  // namespace clinic::checks
