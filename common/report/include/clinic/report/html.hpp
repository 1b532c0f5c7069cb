// Results as a web page with pictures. Every piece of a report is escaped, so a report may be untrusted.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clinic/report/report.hpp"
#include "clinic/report/text.hpp"

namespace clinic::report {

/// Gives the text of a source line, or nothing. An untrusted report can name any file, so it needs a lookup that
/// knows only its own sources.
using SourceLookup = std::function<std::string(const Place&)>;

/// One self-contained page: the verdict, the problem, the findings, the tests and the pictures of the run.
/// `program` is how the reader starts us.
std::string to_html(const Report& report, const SourceLookup& source = read_source_line,
                    std::string_view program = "clinic");

/// A finding with its buffer or its timeline, for the body of an html_page().
std::string html_fragment(const Finding& finding, const SourceLookup& source, std::string_view program = "clinic");
/// A compile error, a crash or a time-out.
std::string html_fragment(const Problem& problem, const SourceLookup& source);
/// One test, with its message if it failed.
std::string html_fragment(const TestResult& test);
/// The run's buffers and its costliest warp requests, under `h2` headings. Empty when it has none.
std::string html_run_pictures(const Report& report, const SourceLookup& source);

/// Puts fragments and other markup into a page that has their styles and script, and may load nothing.
/// `title` is text; `body` and `extra_css` are used as they are. The colours are in common/report/data/page.css.
std::string html_page(std::string_view title, std::string_view body, std::string_view extra_css = {});

/// Makes text safe in an element or a quoted attribute. Control characters and broken UTF-8 are replaced.
std::string escape_html(std::string_view text);

}  // namespace clinic::report
