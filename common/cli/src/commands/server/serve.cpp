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
        arguments.text("--listen", options_.listen, "ADDRESS", "127.0.0.1 unless given; 0.0.0.0 for the network");
        arguments.text("--url", options_.url, "URL", "The address that browsers use, such as a proxy's");
        arguments.example("clinic serve --port 9000");
    }

    int run(Context& context) override {
        options_.remark = [](const std::string& text) { remark(report::printable(text)); };
        if (context.language() == "zh-CN") options_.language = "zh-CN";
        serve_one_learner(context);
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
        workbook::Workspace& workspace = context.workspace();
        announce("open that address in a browser.");
        server::serve_workspace(workspace, context.sources_added_to(workspace.sources()), options_);
    }

    server::ServeOptions options_;
};

const Registration<ServeCommand> kServe{"serve", Audience::Learner, kServeSummary};

}  // namespace
}  // namespace clinic::cli
