#include "clinic/testing/call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/report/text.hpp"
#include "describe.hpp"
#include "record.hpp"
#include "session.hpp"

namespace clinic {
namespace {

using report::Finding;
using report::Outcome;
using runner::WireHeader;
using testing::session;

/// Catch2 wraps what is wider.
constexpr int kCatchWidth = 76;

struct CallPlan {
    std::vector<Argument> arguments;
    std::vector<Kind> allowed;
    bool may_exit = false;
    report::Settings settings{.leak_check = true, .counters = true};

    void operator()(const Argument& argument) { arguments.push_back(argument); }
    void operator()(const Allow& allow) { allowed.insert(allowed.end(), allow.kinds.begin(), allow.kinds.end()); }
    void operator()(const JudgeOnly& only) {
        for (const Kind kind : report::all_kinds()) {
            if (std::count(only.kinds.begin(), only.kinds.end(), kind) == 0) allowed.push_back(kind);
        }
    }
    void operator()(const AllowExit& /*option*/) { may_exit = true; }
    void operator()(const Devices& devices) { settings.devices = devices.count; }
    void operator()(const OtherOrder& /*option*/) { settings.other_order = true; }
    void operator()(const DeviceMemory& memory) { settings.device_bytes = memory.bytes; }

    /// Sorting them out here, not in the checker, lets a test ask what was found.
    std::vector<Finding> judged(std::vector<Finding> findings, bool has_returned) const {
        std::erase_if(findings, [&](const Finding& finding) {
            const bool leak_of_an_exit = finding.kind == Kind::Leak && !has_returned;
            return leak_of_an_exit || std::count(allowed.begin(), allowed.end(), finding.kind) != 0;
        });
        return findings;
    }
};

void append_item(std::string& request, const WireHeader& header, const void* bytes) {
    request.append(reinterpret_cast<const char*>(&header), sizeof header);
    const std::size_t size = header.count * header.element_bytes;
    if (header.has_bytes != 0 && size != 0) request.append(static_cast<const char*>(bytes), size);
}

bool comes_back(const Argument& argument) { return argument.destination != nullptr; }

std::string encode_request(const std::string& function, const std::vector<Argument>& arguments) {
    std::string request;
    append_item(request, {.count = function.size() + 1}, function.c_str());
    for (const Argument& argument : arguments) {
        const Values& values = argument.values;
        append_item(
            request,
            {values.count, values.element_bytes, values.kind, values.is_array, argument.sent, comes_back(argument)},
            values.data);
    }
    return request;
}

/// The reply is untrusted: every size in it is checked against what is there.
std::optional<Values> take_item(std::string_view& reply) {
    WireHeader header;
    if (reply.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, reply.data(), sizeof header);
    reply.remove_prefix(sizeof header);
    if (header.element_bytes == 0 || header.count > reply.size() / header.element_bytes) return std::nullopt;
    Values values;
    values.data = reply.data();
    values.count = header.count;
    values.element_bytes = header.element_bytes;
    values.kind = header.kind;
    values.is_array = header.is_array != 0;
    reply.remove_prefix(values.bytes());
    return values;
}

/// Views of what was sent, which stay true when the call changes the test's own buffers.
std::vector<Values> inputs_in(std::string_view request) {
    std::vector<Values> inputs;
    take_item(request);  // The function's name.
    while (!request.empty()) {
        WireHeader header;
        std::memcpy(&header, request.data(), sizeof header);
        if (header.has_bytes == 0) {
            request.remove_prefix(sizeof header);
        } else {
            inputs.push_back(take_item(request).value());
        }
    }
    return inputs;
}

std::optional<std::string> refusal_in(std::string_view reply) {
    const auto item = take_item(reply);
    if (!item || item->kind != ValueKind::Refusal) return std::nullopt;
    return std::string(static_cast<const char*>(item->data), std::min<std::size_t>(item->bytes(), 200));
}

void decode_reply(Run::Record& record, const std::vector<Argument>& arguments) {
    std::string_view reply = record.execution.reply;
    if (refusal_in(reply)) return;
    for (const Argument& argument : arguments) {
        if (!comes_back(argument)) continue;
        const auto buffer = take_item(reply);
        if (!buffer || buffer->bytes() != argument.values.bytes()) return;
        std::memcpy(argument.destination, buffer->data, buffer->bytes());
        record.outputs.push_back(*buffer);
    }
    const auto result = take_item(reply);
    record.has_returned = result && reply.empty();
    if (record.has_returned) record.outputs.push_back(record.result = *result);
}

void add_findings(const std::vector<Finding>& findings) {
    std::vector<Finding>& known = session().results.report.findings;
    const std::size_t earlier = known.size();
    for (const Finding& finding : findings) {
        const auto same = [&](const Finding& other) {
            // In another run, the other access of the same race may have come second.
            const bool is_mirrored = finding.kind == report::Kind::Race && !other.related.empty() &&
                                     !finding.related.empty() && other.related.front().place == finding.place &&
                                     finding.related.front().place == other.place;
            return other.kind == finding.kind && other.severity == finding.severity &&
                   (other.place == finding.place || is_mirrored);
        };
        if (std::none_of(known.begin(), known.begin() + static_cast<std::ptrdiff_t>(earlier), same)) {
            known.push_back(finding);
        }
    }
}

void add_to_results(const runner::Execution& execution) {
    runner::TestResults& results = session().results;
    for (const std::string& warning : execution.warnings) {
        if (std::count(results.warnings.begin(), results.warnings.end(), warning) == 0) {
            results.warnings.push_back(warning);
        }
    }
    if (session().job.policy.pictures && !session().has_failed) {
        results.report.activity = execution.observation.activity;
        results.report.buffers = execution.observation.buffers;
    }
}

std::string last_lines(const std::string& text) {
    constexpr std::size_t kShownBytes = 300;
    std::string end = text.substr(text.size() - std::min(text.size(), kShownBytes));
    while (end.ends_with('\n')) end.pop_back();
    return end.empty() ? "" : " It printed: " + end;
}

/// Fails and ends the case unless the function came back, or left in a way that the test allows.
void judge_ending(const Run::Record& record, const CallPlan& plan) {
    const runner::Execution& execution = record.execution;
    const report::Observation& seen = execution.observation;
    report::Report& report = session().results.report;
    std::optional<report::Problem> problem = seen.problem;
    std::string complaint;
    if (const auto refusal = refusal_in(execution.reply)) {
        complaint =
            fmt::format("The test cannot call `{}`: {}. Keep its parameters as they were.", record.function, *refusal);
    } else if (seen.outcome != Outcome::Exited) {
        complaint = seen.outcome == Outcome::Timeout       ? "The call did not finish."
                    : seen.outcome == Outcome::Unsupported ? "The call needs something that this back end lacks."
                                                           : "The call crashed." + last_lines(execution.errors);
    } else if (!record.has_returned && !plan.may_exit) {
        const std::string what = fmt::format("the program ended with status {} before `{}` had returned",
                                             execution.exit_code, record.function);
        problem = report::Problem{seen.exit_call.value_or(report::Place{}), what};
        complaint =
            "The call did not return." + last_lines(execution.errors.empty() ? execution.output : execution.errors);
    } else if (!seen.complete && session().job.backend == "cpu") {
        complaint = "The program ended before the checker could sum up, so its result does not count.";
    } else {
        return;
    }
    if (report.outcome == Outcome::Exited && !report.problem) {
        report.outcome = seen.outcome;
        report.exit_code = execution.exit_code;
        report.problem = problem;
    }
    testing::complain(complaint, record.description, problem ? report::render(*problem, {.width = kCatchWidth}) : "");
    testing::stop_case();
}

}  // namespace

Run call_with(const std::string& function, const std::vector<CallItem>& items) {
    if (session().job.executable.empty()) testing::stop_case();
    if (session().abandoned && session().current.complaints.empty()) testing::complain("This case was not run.", "");
    if (!session().current.complaints.empty()) testing::stop_case();

    const runner::TestJob& job = session().job;
    CallPlan plan;
    for (const CallItem& item : items) std::visit(plan, item);
    plan.settings.pictures = job.policy.pictures;
    const toolchain::Build build{.executable = job.executable};
    const auto record = std::make_shared<Run::Record>();
    runner::Invocation& invocation = record->invocation = {.directory = job.executable.parent_path(),
                                                           .settings = plan.settings,
                                                           .limits = job.policy.limits,
                                                           .wrapper = job.policy.wrapper,
                                                           .debugger = job.policy.debugger,
                                                           .call = encode_request(function, plan.arguments)};

    record->function = function;
    record->inputs = inputs_in(*invocation.call);
    record->description = testing::describe_call(function, plan.arguments);
    record->execution = runner::execute(*session().backend, build, invocation);
    decode_reply(*record, plan.arguments);
    add_to_results(record->execution);

    const report::Observation& seen = record->execution.observation;
    const std::vector<Finding> findings = plan.judged(seen.findings, record->has_returned);
    add_findings(findings);
    const bool has_errors = report::has_errors(findings);
    if (!invocation.debugger.empty() && runner::has_fault_to_debug(seen.outcome, findings)) {
        invocation.settings.ignored = plan.allowed;
        runner::debug(*session().backend, build, invocation, findings, seen.problem);
        session().abandoned = true;
    }
    // The case goes on, so that it can also say whether the result was right.
    if (has_errors)
        testing::complain("The checker found an error.", record->description,
                          report::render(findings, {.width = kCatchWidth}));
    judge_ending(*record, plan);
    if (!has_errors) testing::approve();
    return Run(record);
}

}  // namespace clinic
