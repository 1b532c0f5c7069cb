#include "clinic/server/serve.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class ServeCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.port(options_.port, "8470 unless given; 0 for any that is free");
        arguments.text("--class", assignment_, "FILE", "Serve this assignment to a class");
        arguments.text("--roster", roster_, "CSV", "The class: id and name, or a Canvas or Moodle gradebook");
        arguments.text("--data", data_, "DIR", "Where the class's work and its links are kept");
        arguments.text("--listen", options_.listen, "ADDRESS", "127.0.0.1 unless given; 0.0.0.0 for the network");
        arguments.text("--url", options_.url, "URL", "The address that browsers use, such as a proxy's");
        arguments.count("-j,--jobs", class_.jobs, "A class's checks at once; one for each core unless given");
        arguments.text("--isolation", class_.isolation, "NAME",
                       "A class's sandbox: bubblewrap, landlock+user or landlock; the best that works unless given");
        arguments.example("clinic serve --class lab1.toml --roster students.csv --data lab1");
    }

    int run(Context& context) override {
        options_.remark = [](const std::string& text) { remark(report::printable(text)); };
        if (context.language() == "zh-CN") options_.language = "zh-CN";
        if (assignment_.empty()) {
            serve_one_learner(context);
        } else {
            serve_class(context);
        }
        return kAllIsWell;
    }

private:
    void announce(std::string advice) {
        options_.on_ready = [advice = std::move(advice)](const std::string& link) {
            fmt::print("{}\n", link);
            remark(advice + " Ctrl-C stops the server.");
        };
    }

    void serve_one_learner(Context& context) {
        if (!roster_.empty() || !data_.empty() || class_.jobs != 0 || class_.isolation != "auto")
            throw std::runtime_error("--roster, --data, --jobs and --isolation need --class ASSIGNMENT.");
        workbook::Workspace& workspace = context.workspace();
        announce("open that address in a browser.");
        server::serve_workspace(workspace, context.sources_added_to(workspace.sources()), options_);
    }

    void serve_class(const Context& context) {
        if (roster_.empty() || data_.empty())
            throw std::runtime_error("--class needs --roster FILE, and --data DIR to keep the class's work in.");
        class_.assignment = assignment_;
        class_.sources = context.sources_added_to({});
        class_.roster = roster_;
        class_.data = data_;
        announce(
            fmt::format("that is the teacher's link. The students' are in {}.", (class_.data / "links.csv").string()));
        server::serve_class(class_, options_);
    }

    server::ServeOptions options_;
    server::ClassOptions class_;
    std::string assignment_;
    std::string roster_;
    std::string data_;
};

const Registration<ServeCommand> kServe{"serve"};

}  // namespace
}  // namespace clinic::cli
