#pragma once

#include "clinic/support/support.hpp"

namespace clinic::support {

/// Someone with a fresh workspace, at its first lesson.
struct Learner {
    toolchain::TemporaryFolder folder;
    std::filesystem::path home = folder.path() / "my work 练习";
    std::string relative = "lessons/01-copies/01-byte-count/vector_add.cu";
    std::filesystem::path file = home / relative;
    std::string bug = toolchain::read_file(source_path(relative)).value();
    std::string fix = toolchain::read_file(source_path("solutions/01-copies/01-byte-count/vector_add.cu")).value();

    Learner() { REQUIRE(run_clinic({"init", home}).exit_code == 0); }

    std::string says(const Words& arguments, int status = 0) const {
        const toolchain::ProcessResult ran = run_clinic(arguments, home);
        INFO(ran.output << ran.errors);
        CHECK(ran.exit_code == status);
        return ran.output + ran.errors;
    }
};

}  // namespace clinic::support
