// A command is one file in commands/: a class, and a Registration of it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "context.hpp"

namespace CLI {
class App;
}

namespace clinic::cli {

inline constexpr int kAllIsWell = 0;
inline constexpr int kProgramAtFault = 1;
inline constexpr int kNotCarriedOut = 2;

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, in one source file.
/// A name with no dash is a positional argument.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    void flag(const std::string& name, bool& value, const std::string& help);
    void text(const std::string& name, std::string& value, const std::string& placeholder, const std::string& help,
              bool required = false);
    /// An option may be repeated. A positional argument takes all the words that are left.
    void texts(const std::string& name, std::vector<std::string>& values, const std::string& placeholder,
               const std::string& help, bool required = false);
    /// Repeated, or separated by commas.
    void list(const std::string& name, std::vector<std::string>& values, const std::string& placeholder,
              const std::string& help);
    /// Greater than zero.
    void number(const std::string& name, double& value, const std::string& placeholder, const std::string& help);
    void count(const std::string& name, unsigned& value, const std::string& help);
    void port(std::optional<int>& value, const std::string& help);
    void lesson(std::string& name);
    void backend(std::string& value);
    void example(const std::string& text);

private:
    CLI::App& app_;
};

class Command {
public:
    virtual ~Command() = default;
    /// May take words out of the command line before the declared arguments are read from it.
    virtual void take_first(std::vector<std::string>& /*words*/) {}
    virtual void declare(Arguments& /*arguments*/) {}
    /// Gives the exit status. An exception is printed, and gives kNotCarriedOut.
    virtual int run(Context& context) = 0;
};

enum class Audience { Learner, Programmer, Teacher };

struct CommandEntry {
    std::string name;
    std::string summary;
    Audience audience = Audience::Learner;
    std::function<std::unique_ptr<Command>()> make;  ///< Empty for a command that is in another program.
    std::string program;                             ///< That other program.
};

/// A command that lives in a program of its own, so that a learner never waits for it to be built.
struct SeparateCommand {
    const char* name;
    Audience audience;
    const char* program;
    const char* summary;
};

inline constexpr SeparateCommand kSeparateCommands[] = {
    {"serve", Audience::Learner, "clinic-server", "Work in a browser, alone or as a class"},
    {"submit", Audience::Learner, "clinic-teacher", "Pack your answers into one zip, to hand in"},
    {"export", Audience::Teacher, "clinic-teacher", "Make an autograder for a course platform, or for Slurm"},
    {"grade", Audience::Teacher, "clinic-teacher", "Grade a folder or an archive of submissions"},
    {"handout", Audience::Teacher, "clinic-teacher", "Make the students' copy of an assignment"},
    {"merge", Audience::Teacher, "clinic-teacher", "Join the results of `grade --shard`"},
};

std::vector<CommandEntry>& registered_commands();

template <class Implementation>
struct Registration {
    Registration(const char* name, Audience audience, const char* summary) noexcept { add(name, audience, summary); }

    /// For one of kSeparateCommands.
    explicit Registration(std::string_view name) noexcept {
        for (const SeparateCommand& command : kSeparateCommands) {
            if (command.name == name) add(command.name, command.audience, command.summary);
        }
    }

private:
    static void add(const char* name, Audience audience, const char* summary) {
        registered_commands().push_back({name, summary, audience, [] { return std::make_unique<Implementation>(); }});
    }
};

/// Parses the command line and runs the command.
int dispatch(std::vector<std::string> words);

}  // namespace clinic::cli
