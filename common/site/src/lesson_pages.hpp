#pragma once

#include "site_writer.hpp"

namespace clinic::site {

/// The chapters and their lessons in English, and the index of symptoms.
void add_lessons(SiteWriter& site);
/// The chapters and lessons that have been translated, one tree for each language.
void add_translations(SiteWriter& site);

}  // namespace clinic::site
