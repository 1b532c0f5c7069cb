#pragma once

#include "clinic/harness/harness.hpp"

namespace clinic::harness {

/// Someone with a fresh workspace, at its first lesson.
struct Learner {
    support::TemporaryFolder folder;
    std::filesystem::path home = folder.path() / "my work 练习";
    std::string relative = "lessons/01-copies/01-byte-count/vector_add.cu";
    std::filesystem::path file = home / relative;
    std::string bug = support::read_file(source_path(relative)).value();
    std::string fix = support::read_file(source_path("solutions/01-copies/01-byte-count/vector_add.cu")).value();

    Learner() { REQUIRE(run_clinic({"init", home}).exit_code == 0); }

    std::string says(const Words& arguments, int status = 0) const {
        const support::ProcessResult ran = run_clinic(arguments, home);
        INFO(ran.output << ran.errors);
        CHECK(ran.exit_code == status);
        return ran.output + ran.errors;
    }
};

}  // namespace clinic::harness
