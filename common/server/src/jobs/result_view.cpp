#include "jobs/result_view.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "clinic/report/html.hpp"
#include "clinic/report/json.hpp"

namespace clinic::server {
namespace {

constexpr std::size_t kFaultsShown = 20;
constexpr std::size_t kLongestMessage = 400;

class ResultView {
public:
    ResultView(const report::Report& report, const std::string& source) : report_(report) {
        std::istringstream text(source);
        for (std::string line; std::getline(text, line);) lines_.push_back(line);
    }

    Json all() const {
        Json tests = Json::array();
        for (const report::TestResult& test : report_.tests.value_or(std::vector<report::TestResult>{}))
            tests.push_back({{"passed", test.passed}, {"html", report::html_fragment(test)}});
        const report::TextStyle style{.source_line = lookup()};
        return {{"passed", report_.passed},
                {"outcome", report::slug(report_.outcome)},
                {"exit_code", report_.exit_code},
                {"faults", faults()},
                {"tests", tests},
                {"pictures", report::html_run_pictures(report_, lookup())},
                {"counters", report_.activity ? report::render_counters(*report_.activity, style) : ""}};
    }

private:
    /// 0 for a place in another file.
    int line_of(const report::Place& place) const {
        const bool is_ours = std::filesystem::path(place.file).filename() == report_.file;
        return is_ours && place.line > 0 && place.line <= std::ssize(lines_) ? place.line : 0;
    }

    report::SourceLookup lookup() const {
        return [this](const report::Place& place) { return line_of(place) > 0 ? lines_[place.line - 1] : ""; };
    }

    Json mark(const report::Place& place, const std::string& message) const {
        return {{"line", line_of(place)}, {"message", message.substr(0, kLongestMessage)}};
    }

    Json faults() const {
        Json list = Json::array();
        const auto add = [&](const auto& fault, bool is_error, const std::vector<report::Related>& others) {
            if (list.size() >= kFaultsShown) return;
            Json& entry = list.emplace_back(mark(fault.place, fault.message));
            entry["is_error"] = is_error;
            entry["html"] = report::html_fragment(fault, lookup());
            Json& related = entry["related"] = Json::array();
            for (const report::Related& other : others) related.push_back(mark(other.place, other.message));
        };
        for (const report::Finding& finding : report_.findings) {
            if (finding.severity == report::Severity::Error) add(finding, true, finding.related);
        }
        if (report_.problem) add(*report_.problem, true, {});
        for (const report::Finding& finding : report_.findings) {
            if (finding.severity == report::Severity::Note) add(finding, false, finding.related);
        }
        return list;
    }

    const report::Report& report_;
    std::vector<std::string> lines_;
};

}  // namespace

Json view_of(const report::Report& report, const std::string& source) { return ResultView(report, source).all(); }

Digest digest_of(const report::Report& report) {
    Digest digest{.judged = true, .passed = report.passed};
    const auto note_first = [&digest](std::string_view kind, const std::string& message) {
        if (!digest.kind.empty()) return;
        digest.kind = kind;
        digest.message = message.substr(0, kLongestMessage);
    };
    for (const report::Finding& finding : report.findings) {
        if (finding.severity == report::Severity::Error) note_first(report::slug(finding.kind), finding.message);
    }
    if (report.problem && report.outcome != report::Outcome::Exited)
        note_first(report::slug(report.outcome), report.problem->message);
    for (const report::TestResult& test : report.tests.value_or(std::vector<report::TestResult>{})) {
        digest.tests_passed += test.passed ? 1 : 0;
        if (!test.passed) note_first("failed-test", test.name);
    }
    return digest;
}

}  // namespace clinic::server
