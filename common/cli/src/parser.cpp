#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "clinic/support/process.hpp"
#include "clinic/toolchain/installation.hpp"
#include "command.hpp"

namespace clinic::cli {
namespace {

constexpr const char* kDefaultCommand = "start";

const char* heading(Audience audience) {
    switch (audience) {
        case Audience::Learner: return "For the lessons";
        case Audience::Programmer: return "For any CUDA program";
        case Audience::Teacher: return "For teachers and authors";
    }
    return "";
}

const CommandEntry* command_named(const std::string& name) {
    for (const CommandEntry& entry : registered_commands()) {
        if (entry.name == name) return &entry;
    }
    return nullptr;
}

void complete_registry() {
    std::vector<CommandEntry>& entries = registered_commands();
    for (const SeparateCommand& command : kSeparateCommands) {
        if (command_named(command.name) == nullptr)
            entries.push_back({command.name, command.summary, command.audience, nullptr, command.program});
    }
    std::sort(entries.begin(), entries.end(), [](const CommandEntry& left, const CommandEntry& right) {
        return std::tie(left.audience, left.name) < std::tie(right.audience, right.name);
    });
}

void declare_common(CLI::App& app, CommonOptions& options) {
    Arguments arguments(app);
    arguments.text("--workspace", options.workspace, "DIR", "The workspace, if you are not inside it");
    arguments.texts("--pack", options.packs, "DIR", "Add a teacher's lessons");
    arguments.flag("--only-pack", options.only_packs, "Leave out the stock lessons");
    arguments.text("--lang", options.language, "LANG", "The lessons' language, such as zh-CN");
}

/// The command is the first word that is neither a common option nor its value.
std::vector<std::string>::iterator find_command_word(std::vector<std::string>& words) {
    auto word = words.begin();
    for (; word != words.end() && word->starts_with('-'); ++word) {
        const bool takes_value =
            *word == "--workspace" || *word == "--pack" || *word == "--lang" || *word == "--backend";
        if (takes_value && word + 1 != words.end()) ++word;
    }
    return word;
}

std::string overview() {
    CLI::App app("Kernel Clinic: learn CUDA by mending small programs. No GPU is needed.\n", program_name());
    CommonOptions unused;
    declare_common(app, unused);
    app.set_version_flag("--version", workbook::version(), "Print the version and exit");
    for (const CommandEntry& entry : registered_commands()) {
        app.add_subcommand(entry.name, entry.summary)->group(heading(entry.audience));
    }
    app.footer("With no command it does `start`. `" + program_name() +
               " COMMAND --help` says more.\n"
               "Exit status: 0 all is well, 1 the program is at fault, 2 it could not be done.");
    app.get_formatter()->column_width(20);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    return app.help();
}

[[noreturn]] void become_program(const std::string& name, std::vector<std::string> words) {
    words.insert(words.begin(), toolchain::installation().prefix / "bin" / name);
    support::replace_process(words);
    const char* needs = name == "clinic-server" ? " (it needs npm, and -DCLINIC_SERVER=ON)" : "";
    throw std::runtime_error(words.front() + " is missing. Build the target " + name + needs + ", or use ./clinic.");
}

std::string advice_on_command(const std::string& name) {
    if (name.ends_with(".cu")) return " To run that file: " + program_name() + " run " + shell_word(name);
    // What other tools call the same thing.
    const std::pair<const char*, const char*> synonyms[] = {
        {"next", "start"}, {"watch", "start"}, {"open", "start"}, {"test", "check"}, {"version", "--version"}};
    for (const auto& [theirs, ours] : synonyms) {
        if (name == theirs) return std::string(" Did you mean `") + ours + "`?";
    }
    std::vector<std::string> names;
    for (const CommandEntry& entry : registered_commands()) names.push_back(entry.name);
    return workbook::suggestion(name, names);
}

}  // namespace

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

void Arguments::text(const std::string& name, std::string& value, const std::string& placeholder,
                     const std::string& help, bool required) {
    const auto store = [&value](const CLI::results_t& words) {
        value = words.back();
        return true;
    };
    app_.add_option(name, store, help)->type_name(placeholder)->required(required);
}

void Arguments::texts(const std::string& name, std::vector<std::string>& values, const std::string& placeholder,
                      const std::string& help, bool required) {
    const auto store = [&values](const CLI::results_t& words) {
        values = words;
        return true;
    };
    CLI::Option* option = app_.add_option(name, store, help)->type_name(placeholder)->required(required)->take_all();
    if (!name.starts_with('-')) option->expected(1, -1)->allow_extra_args();
}

void Arguments::list(const std::string& name, std::vector<std::string>& values, const std::string& placeholder,
                     const std::string& help) {
    texts(name, values, placeholder, help);
    app_.get_options().back()->delimiter(',');
}

void Arguments::number(const std::string& name, double& value, const std::string& placeholder,
                       const std::string& help) {
    const auto store = [&value, name](const CLI::results_t& words) {
        char* end = nullptr;
        value = std::strtod(words.back().c_str(), &end);
        if (*end == '\0' && value > 0 && value < 1e9) return true;
        throw CLI::ValidationError(name, "`" + words.back() + "` is not a number greater than zero");
    };
    app_.add_option(name, store, help)->type_name(placeholder);
}

void Arguments::count(const std::string& name, unsigned& value, const std::string& help) {
    const auto store = [&value, name](const CLI::results_t& words) {
        char* end = nullptr;
        const long number = std::strtol(words.back().c_str(), &end, 10);
        value = static_cast<unsigned>(number);
        if (*end == '\0' && number > 0 && number == value) return true;
        throw CLI::ValidationError(name, "`" + words.back() + "` is not a whole number greater than zero");
    };
    app_.add_option(name, store, help)->type_name("N");
}

void Arguments::port(std::optional<int>& value, const std::string& help) {
    const auto store = [&value](const CLI::results_t& words) {
        char* end = nullptr;
        const long number = std::strtol(words.back().c_str(), &end, 10);
        value = static_cast<int>(number);
        if (!words.back().empty() && *end == '\0' && number >= 0 && number <= UINT16_MAX) return true;
        throw CLI::ValidationError("--port", "`" + words.back() + "` is not a number from 0 to 65535");
    };
    app_.add_option("--port", store, help)->type_name("N");
}

void Arguments::lesson(std::string& name) { text("lesson", name, "LESSON", "Its id; the lesson in hand unless given"); }

void Arguments::backend(std::string& value) { text("--backend", value, "cpu|gpu", "Where to run; cpu unless given"); }

void Arguments::example(const std::string& text) {
    app_.footer("Example: " + report::with_program("`" + text + "`", program_name()));
}

std::vector<CommandEntry>& registered_commands() {
    static std::vector<CommandEntry> entries;
    return entries;
}

int dispatch(std::vector<std::string> words) {
    complete_registry();
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const std::vector<std::string> all_words = words;
    Context context;
    if (const auto separator = std::find(words.begin(), words.end(), "--"); separator != words.end()) {
        context.options.program_arguments.assign(separator + 1, words.end());
        words.erase(separator, words.end());
    }

    std::string name = kDefaultCommand;
    const auto given = [&words](const char* option) { return std::count(words.begin(), words.end(), option) != 0; };
    if (const auto word = find_command_word(words); word != words.end()) {
        name = *word;
        words.erase(word);
    } else if (given("--help") || given("-h") || given("--version")) {
        std::cout << (given("--version") ? "Kernel Clinic " + workbook::version() + "\n" : overview());
        return kAllIsWell;
    }
    const CommandEntry* entry = command_named(name);
    if (entry == nullptr) {
        throw std::runtime_error("there is no command `" + name + "`." + advice_on_command(name) +
                                 "\n`clinic --help` lists the commands.");
    }
    if (!entry->make) become_program(entry->program, all_words);

    const auto command = entry->make();
    CLI::App app(entry->summary + "\n", program_name() + " " + name);
    app.get_formatter()->column_width(26);
    Arguments arguments(app);
    command->take_first(words);
    command->declare(arguments);
    app.option_defaults()->group("Options of every command");
    declare_common(app, context.options);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(std::string(error.what()) + "\n`clinic " + name + " --help` shows how to use it.");
    }
    return command->run(context);
}

}  // namespace clinic::cli
