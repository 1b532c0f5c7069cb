#pragma once

#include <string>

#include "clinic/report/pictures.hpp"

namespace clinic::report {

/// A strip of the buffer's bytes, or its first rows with their padding, and a legend.
std::string draw_buffer(const BufferPicture& buffer);

}  // namespace clinic::report
