#include <fmt/core.h>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "command.hpp"
#include "kinds.hpp"

namespace clinic::cli {
namespace {

class CompletionCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("shell", shell_, "bash|zsh", "The shell");
        arguments.text("--after", command_, "COMMAND", "For the script: list what may follow this word");
        arguments.example("source <(clinic completion bash)");
    }

    int run(Context& context) override {
        if (!command_.empty()) {
            for (const std::string& word : words_after(context)) fmt::print("{}\n", word);
            return kAllIsWell;
        }
        if (shell_ != "bash" && shell_ != "zsh") throw std::runtime_error("name the shell: bash or zsh.");
        if (shell_ == "zsh") fmt::print("autoload -U +X compinit bashcompinit && compinit && bashcompinit\n");
        fmt::print("{}", support::read_file(toolchain::installation().data / "completion.bash").value_or(""));
        return kAllIsWell;
    }

private:
    std::vector<std::string> words_after(Context& context) const {
        if (command_ == "explain" || command_ == "--ignore" || command_ == "--note") return kind_names();
        if (command_ == "--backend") return {"cpu", "gpu"};
        if (command_ == "completion") return {"bash", "zsh"};
        std::vector<std::string> words;
        if (command_ == "clinic") {
            for (const CommandEntry& entry : registered_commands()) words.push_back(entry.name);
        }
        for (const char* name : {"check", "debug", "hint", "read", "reset", "solution", "start", "verify", "--from"}) {
            if (command_ != name) continue;
            for (const workbook::Lesson& lesson : context.catalog().lessons()) words.push_back(lesson.id);
        }
        return words;
    }

    std::string shell_;
    std::string command_;
};

const Registration<CompletionCommand> kCompletion{"completion", Audience::Programmer,
                                                  "Print the script for Tab completion"};

}  // namespace
}  // namespace clinic::cli
