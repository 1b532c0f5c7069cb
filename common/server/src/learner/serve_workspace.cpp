#include "clinic/server/serve.hpp"
#include "http/entrance.hpp"
#include "http/listener.hpp"
#include "jobs/perform.hpp"
#include "learner/learner_routes.hpp"
#include "learner/workspace_desk.hpp"

namespace clinic::server {

void serve_workspace(workbook::Workspace& workspace, const workbook::Sources& sources, const ServeOptions& options) {
    runner::usable_backend("cpu");
    auto desk = std::make_shared<WorkspaceDesk>(workspace, sources, options.language);
    const Workers workers([&desk](const std::string& request) {
        return answer_job(request, [&desk](const Job& job) { return desk->carry_out(job); });
    });
    Listener listener(options, true);
    const Address address(options, listener.port());
    if (!listener.is_loopback())
        options.remark("whoever gets this address, or reads the network's traffic, can run programs as you.");

    Queue queue(workers, {.quick = 1, .all = 1}, options.remark);
    const std::string secret = new_secret();
    const auto holder = [hash = hash_of(secret)](const std::string& given) {
        return given == hash ? std::optional<std::string>("learner") : std::nullopt;
    };
    Entrance entrance(address,
                      {{"learn", holder, learner_routes([&desk](const std::string&) { return desk; }, queue)}});
    listener.run([&entrance](const Request& request) { return entrance.admit(request); },
                 [&] { options.on_ready(address.url() + "/learn/" + secret); });
}

}  // namespace clinic::server
