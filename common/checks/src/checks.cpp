#include "clinic/checks/checks.hpp"

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "memory/shadows.hpp"

namespace clinic::checks {

Checker::Checker(device::Events& events, report::Settings given, std::function<void(const report::Finding&)> on_finding)
    : settings_(std::move(given)), findings_(std::make_unique<Findings>(events, settings_, std::move(on_finding))) {
    const report::Settings& settings = settings_;
    if (settings.checks) {
        events.rehearsal = std::make_shared<device::Events>();
        keep_shadows(events);
        keep_shadows(*events.rehearsal);
        start_fast_path(events);
    }
#define CLINIC_CHECK(name, condition) \
    if (condition) checks_.push_back(make_##name({events, *findings_, settings}));
#include "checks.def"
#undef CLINIC_CHECK
}

Checker::~Checker() = default;

void Checker::finish(bool ended_by_exit) {
    for (const auto& check : checks_) check->finish(ended_by_exit);
}

report::Observation Checker::observation() const {
    report::Observation seen{.findings = findings_->all()};
    for (const auto& check : checks_) check->describe(seen);
    return seen;
}

}  // namespace clinic::checks
