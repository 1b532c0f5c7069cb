// A check is an object that listens to the device's events and reports what it sees. It never steers the device, so
// a test can give it events of its own making. checks.def lists them all.
#pragma once

#include <memory>

#include "clinic/device/events.hpp"
#include "findings.hpp"

namespace clinic::checks {

using device::Fault;
using device::FaultKind;

struct Context {
    device::Events& events;
    Findings& findings;
    const report::Settings& settings;
};

class Check {
public:
    explicit Check(const Context& context) : findings_(context.findings), settings_(context.settings) {}
    Check(const Check&) = delete;
    Check& operator=(const Check&) = delete;
    virtual ~Check() = default;

    /// Looks for what shows only at the end of a program.
    virtual void finish(bool /*ended_by_exit*/) {}
    /// Adds what it has gathered besides findings.
    virtual void describe(report::Observation& /*observation*/) const {}

protected:
    template <class Self, class... Announced, class... Taken>
    void listen(device::Signal<Announced...>& event, void (Self::*member)(Taken...)) {
        event.connect([self = static_cast<Self*>(this), member](Announced... values) { (self->*member)(values...); });
    }

    Findings& findings_;
    const report::Settings& settings_;
};

#define CLINIC_CHECK(name, condition) std::unique_ptr<Check> make_##name(const Context& context);
#include "checks.def"
#undef CLINIC_CHECK

#define CLINIC_DEFINE_CHECK(name, Class) \
    std::unique_ptr<Check> make_##name(const Context& context) { return std::make_unique<Class>(context); }

}  // namespace clinic::checks
