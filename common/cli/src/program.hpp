#pragma once

#include <string>
#include <vector>

#include "clinic/support/words.hpp"
#include "clinic/toolchain/nvcc_command.hpp"
#include "command.hpp"

namespace clinic::cli {

/// A command that builds a program from the user's files. It takes nvcc's options, so that a book's line can be pasted.
class BuildingCommand : public Command {
public:
    void take_first(std::vector<std::string>& words) override { toolchain::take_nvcc_options(words, request_); }

protected:
    void declare_build_options(Arguments& arguments, const std::string& example) {
        arguments.list("--host-flag", host_flags_, "FLAG", "For the C++ compiler, whatever it is");
        arguments.example(example + "\nIt takes nvcc's options too: -DNAME, -IDIR, -lNAME, -std=c++20, -O2, ...");
    }

    /// Call it once the arguments are read.
    toolchain::BuildRequest build_request() const {
        toolchain::BuildRequest request = request_;
        // Flags such as -fopenmp are needed by both steps.
        support::append(request.compile_flags, host_flags_);
        support::append(request.link_flags, host_flags_);
        return request;
    }

    toolchain::BuildRequest request_;

private:
    std::vector<std::string> host_flags_;
};

}  // namespace clinic::cli
