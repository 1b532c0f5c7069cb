// The tensor-core kernels among the probes, each time with one of their waits or barriers taken out.
#include <regex>
#include <sstream>

#include "clinic/harness/harness.hpp"
#include "clinic/support/words.hpp"

using namespace clinic;

TEST_CASE("a tutorial's kernel that lacks any one wait or barrier is blamed at a line that needed it") {
    const std::string name = GENERATE("ok-attention.cu", "ok-double-buffered.cu");
    const std::string source =
        support::read_file(harness::source_path("tests/corpus/probes/tensor-cores/" + name)).value();
    const std::regex marked(R"(\n[^\n]*// Needed by: ([^\n]*))");
    int removed = 0;
    for (auto wait = std::sregex_iterator(source.begin(), source.end(), marked); wait != std::sregex_iterator();
         ++wait) {
        const std::string broken =
            source.substr(0, wait->position()) + "\n" + source.substr(wait->position() + wait->length());
        const harness::Ran ran = harness::run_source(broken);
        INFO(name << wait->str() << '\n' << ran.errors);
        REQUIRE(ran.findings().size() == 1);
        const report::Finding& finding = ran.report.findings.front();
        CHECK((finding.kind == report::Kind::Race || finding.kind == report::Kind::MissingSync));

        std::vector<int> lines{finding.place.line};
        for (const report::Related& related : finding.related) lines.push_back(related.place.line);
        std::string shown;
        std::istringstream text(broken);
        int number = 0;
        for (std::string line; std::getline(text, line);) {
            if (std::count(lines.begin(), lines.end(), ++number) != 0) shown += line;
        }
        const support::Words users = support::split(wait->str(1), ' ');
        CHECK(std::any_of(users.begin(), users.end(),
                          [&](const std::string& user) { return harness::contains(shown, user); }));
        ++removed;
    }
    CHECK(removed >= 3);
}
