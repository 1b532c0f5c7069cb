// The three kinds of picture. Each gives nothing for data that makes no sense, and has a bounded size.
#pragma once

#include "clinic/report/markup.hpp"

namespace clinic::report::html {

Markup buffer_figure(const BufferPicture& buffer, const SourceLookup& source);
Markup timeline_figure(const Finding& finding, const SourceLookup& source);
Markup warp_figure(std::string_view kernel, const WarpPicture& request, const SourceLookup& source);

/// The sectors or the passes that a request takes.
std::size_t warp_cost(const WarpPicture& request);
/// Whether it takes more than twice the sectors, or more passes, than its data needs.
bool is_wasteful(const WarpPicture& request);

}  // namespace clinic::report::html
