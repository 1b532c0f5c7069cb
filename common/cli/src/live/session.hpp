#pragma once

#include <string>

#include "context.hpp"

namespace clinic::cli {

/// Takes over the terminal and checks the lesson on every save, until the learner quits.
void run_live(Context& context, const workbook::Lesson& first, const std::string& backend);

}  // namespace clinic::cli
