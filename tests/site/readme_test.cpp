#include <iterator>
#include <sstream>

#include "clinic/harness/harness.hpp"

namespace clinic::harness {
namespace {

/// The arguments of each line of the README that starts with `./clinic`.
std::vector<Words> readme_commands() {
    std::istringstream readme(support::read_file(source_path("README.md")).value());
    std::vector<Words> commands;
    for (std::string line; std::getline(readme, line);) {
        std::istringstream words(line.substr(0, line.find('#')));
        if (std::string program; words >> program && program == "./clinic") {
            commands.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
        }
    }
    return commands;
}

/// Gives the first line that the server prints, and then stops it.
std::string first_line_of_server(const Words& arguments, const std::filesystem::path& folder) {
    Words command = {"bash", "-c",
                     R"(coproc { exec "$@" --port 0; }; read -r line <&"$COPROC"; echo "$line"; kill $!; wait)", "bash",
                     built_program("clinic")};
    support::append(command, arguments);
    return support::run_process({.arguments = command, .directory = folder}).output;
}

TEST_CASE("The README's commands work") {
    const support::TemporaryFolder scratch;
    const std::filesystem::path workspace = scratch.path() / "work";
    REQUIRE(run_clinic({"init", workspace}).exit_code == 0);
    const std::string program =
        support::read_file(source_path("solutions/01-copies/01-byte-count/vector_add.cu")).value();
    support::write_file(workspace / "my_program.cu", program);
    support::write_file(workspace / "s001/vector_add.cu", program);
    support::write_file(workspace / "lab1.toml", "format = 1\nlessons = [\"byte-count\"]\n");
    support::write_file(workspace / "students.csv", "id,name\ns001,First Student\n");
    const Words zip = {"cmake", "-E", "chdir",     workspace,      "cmake", "-E",
                       "tar",   "cf", "class.zip", "--format=zip", "s001"};
    REQUIRE(support::run_process({zip}).exit_code == 0);

    const std::vector<Words> commands = readme_commands();
    CHECK(commands.size() >= 4);
    for (const Words& command : commands) {
        // That one is what runs this test.
        if (command == Words{"self-test"}) continue;
        if (!command.empty() && command.front() == "serve") {
            if (needs(std::filesystem::exists(built_program("clinic-server")), "npm, and -DCLINIC_SERVER=ON"))
                CHECK_CONTAINS(first_line_of_server(command, workspace), "http://127.0.0.1:");
            continue;
        }
        const support::ProcessResult result = run_clinic(command, workspace);
        CAPTURE(command, result.output, result.errors);
        if (std::count(command.begin(), command.end(), "gpu") == 0) {
            CHECK(result.exit_code == 0);
        } else {
            // nvcc is hidden from the tests, so this gets as far as asking for it.
            CHECK(result.exit_code == 2);
            CHECK_CONTAINS(result.errors, "nvcc");
        }
    }
}

}  // namespace
}  // namespace clinic::harness
