// Each rule of the checker, with a program that breaks it and a look-alike that does not. See corpus/rules/cases.h.
#include <map>

#include "checked_program.hpp"
#include "clinic/report/text.hpp"
#include "marked_source.hpp"

namespace clinic::harness {
namespace {

struct RuleCase {
    std::string name;
    std::string kind;  ///< Empty for a correct program.
    std::set<int> lines;
};

std::string function_defined_by(const std::string& line) {
    const std::size_t open = line.find('(');
    if (open == std::string::npos || line[0] == ' ' || line[0] == '/') return {};
    const std::size_t start = line.find_last_of(" *", open) + 1;
    return line.substr(start, open - start);
}

std::vector<RuleCase> cases_in(const std::filesystem::path& file) {
    std::vector<RuleCase> cases;
    std::map<std::string, std::set<int>> marks_by_function;
    RuleCase upcoming;
    std::string function;
    int number = 0;
    for (const std::string& line : lines_of(file)) {
        ++number;
        if (const std::string defined = function_defined_by(line); !defined.empty()) function = defined;
        if (line.starts_with("CASE(")) {
            upcoming.name = line.substr(5, line.find(')') - 5);
            cases.push_back(std::exchange(upcoming, {}));
        }
        const std::size_t comment = line.find("// ");
        const std::string mark = comment == std::string::npos ? "" : line.substr(comment + 3);
        const std::string kind = mark.substr(0, mark.find(':'));
        if (!report::kind_named(kind)) continue;
        const bool is_reused = kind != mark;
        RuleCase& marked = function == "CASE" && !is_reused ? cases.back() : upcoming;
        marked.kind = kind;
        marked.lines = is_reused ? marks_by_function.at(mark.substr(kind.size() + 2)) : std::set{number};
        if (!is_reused) marks_by_function[function].insert(number);
    }
    return cases;
}

}  // namespace

TEST_CASE("each rule fires once on its fault and is silent on correct code") {
    std::string messages;
    for (const auto& file : files_in(source_path("tests/corpus/rules"), ".cu")) {
        if (file.stem() == "libraries" && !(needs_cccl() && needs_blas())) return;
        const CheckedProgram program(file);
        for (const RuleCase& rule : cases_in(file)) {
            const CheckedProgram::Run ran = program.run({rule.name}, {.devices = 2});
            const std::vector<report::Finding> errors = errors_of(ran.seen.findings);
            INFO(file.filename().string() << ' ' << rule.name << '\n' << report::render(errors));
            CHECK((ran.seen.complete && ran.succeeded()));
            CHECK(errors.size() == (rule.kind.empty() ? 0 : 1));
            if (rule.kind.empty() || errors.empty()) continue;
            CHECK(report::slug(errors.front().kind) == rule.kind);
            CHECK(points_at(errors.front(), rule.lines));
            messages += rule.name + ": " + errors.front().message + '\n';
        }
    }
    check_stored_output("tests/checks/rule_messages.txt", messages);
}

}  // namespace clinic::harness
