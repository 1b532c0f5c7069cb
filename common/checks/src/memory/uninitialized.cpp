// Use of memory that nothing wrote. In device code a load of such memory only gives the value a label, and the finding
// comes when a labelled value is used. A copy carries the state along. On the host a scalar's load is a use.
#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "memory/host_unwritten.hpp"
#include "memory/unwritten_finding.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

using device::CopyEnd;
using device::running_thread;
using device::Space;

constexpr std::size_t kArrivalsKept = 4;
constexpr std::size_t kLoadsKept = 65536;
/// A label holds its kind, then its load's site, then its load's serial.
constexpr unsigned kSiteShift = 2;
constexpr unsigned kSerialShift = 18;

/// A load of unwritten memory.
struct UnwrittenLoad {
    abi::Label label = 0;
    const Allocation* allocation = nullptr;
    std::uint64_t serial = 0;
    Address address = 0;
    std::size_t size = 0;
    AccessKind kind = AccessKind::Read;
    bool is_partly_written = false;
};

bool holds_labels(const Allocation& allocation) {
    return allocation.space == Space::Shared || allocation.space == Space::Local;
}

/// CUB computes with the unset ends of its own tiles on purpose, and then drops the results.
bool is_librarys_own(const Allocation& allocation) {
    return holds_labels(allocation) && allocation.file == nullptr && !allocation.dynamic;
}

bool is_hosts_own(const Allocation* allocation) {
    return allocation == nullptr || allocation->space == Space::Pinned || allocation->space == Space::Registered;
}

bool is_upload(CopyEnd to, CopyEnd from) {
    return from.address != 0 && is_hosts_own(from.allocation) && !is_hosts_own(to.allocation);
}

bool ends_a_copy(const Allocation& allocation, Address first_unwritten) {
    const std::vector<Arrival>& arrivals = shadow_of(allocation).arrivals;
    return std::any_of(arrivals.begin(), arrivals.end(), [&](const Arrival& arrival) {
        return arrival.transfer.to.address + arrival.transfer.width == first_unwritten;
    });
}

class UninitializedCheck : public Check {
public:
    explicit UninitializedCheck(const Context& context) : Check(context), on_host_(context.findings) {
        device::Events& events = context.events;
        listen(events.accessed, &UninitializedCheck::check_access);
        listen(events.label_stored, &UninitializedCheck::store_label);
        listen(events.label_used, &UninitializedCheck::report_use);
        listen(events.bytes_copied, &UninitializedCheck::follow_copy);
        listen(events.written_to_file, &UninitializedCheck::check_output);
        listen(events.kernel_started, &UninitializedCheck::search_pinned_arguments);
        listen(events.transferred, &UninitializedCheck::follow_transfer);
        events.label_wanted.connect(
            [this](Allocation& allocation, const Access& part) { part.label = label_of(allocation, part); });
        events.host_memory_accessed.connect([this](const Access& access) { on_host_.check(access); });
        events.host_memory_freed.connect([this](Address begin, std::size_t size) { on_host_.forget(begin, size); });
        use_ = [&events](abi::Label label) { events.label_used(label); };
    }

private:
    void check_access(Allocation& allocation, const Access& access) {
        Shadow& shadow = shadow_of(allocation);
        const std::size_t begin = access.address - allocation.begin;
        if (!shadow.unwritten.any(begin, begin + access.size) || is_streams_own_work()) return;
        if (access.kind != AccessKind::Write && !(access.changes() && access.is_copy)) check_read(allocation, access);
        if (!access.changes()) return;
        shadow.unwritten.assign(begin, begin + access.size, false);
        if (running_thread != nullptr) shadow.first_writer = site_number(access.pc);
    }

    /// Allocating and freeing in a stream count as writes, and set no values.
    static bool is_streams_own_work() {
        const device::Work* work = running_thread == nullptr ? device::running_work() : nullptr;
        return work != nullptr &&
               (work->action.kind == device::ActionKind::Allocate || work->action.kind == device::ActionKind::Free);
    }

    void check_read(Allocation& allocation, const Access& access) {
        if (access.is_copy) {
            access.label = abi::kFreshLabel;
        } else if (access.site != nullptr && !access.changes()) {
            access.label = (access.site->flags & abi::kSetsBits) == 0 ? label_of(allocation, access) : 0;
        } else if (running_thread != nullptr || !may_be_harmless_on_host(allocation, access)) {
            if (const abi::Label label = label_of(allocation, access)) use_(label);
        }
    }

    static bool may_be_harmless_on_host(const Allocation& allocation, const Access& access) {
        // The work that the host forgot to wait for may be about to write it, and that is another finding.
        if (device::running_work() == nullptr && device::has_pending_work) return true;
        // A few unwritten bytes in a wider load are the padding of a small structure.
        const BitSet& unwritten = shadow_of(allocation).unwritten;
        const std::size_t begin = access.address - allocation.begin;
        const std::size_t end = begin + access.size;
        return access.pc != 0 && unwritten.find(begin, end, false) != end &&
               !ends_a_copy(allocation, allocation.begin + unwritten.find(begin, end, true));
    }

    /// The label of what a load of these bytes gives, or 0.
    abi::Label label_of(const Allocation& allocation, const Access& access) {
        const Shadow& shadow = shadow_of(allocation);
        const std::size_t begin = access.address - allocation.begin;
        const std::size_t end = begin + access.size;
        const std::size_t first = shadow.unwritten.find(begin, end, true);
        if (first == end) return 0;
        if (!shadow.labels.empty() && shadow.labels[first] != 0) return shadow.labels[first];
        if (is_librarys_own(allocation)) return 0;
        const std::size_t run_end = shadow.unwritten.find(first, end, false);
        if (!holds_fresh_pattern(allocation.begin + first, run_end - first)) return 0;
        const std::uint16_t site = access.pc != 0 || running_thread != nullptr ? site_number(access.pc) : 0;
        const abi::Label label = ++load_count_ << kSerialShift | abi::Label{site} << kSiteShift |
                                 static_cast<abi::Label>(abi::LabelKind::Unwritten);
        if (loads_.size() <= load_count_ % kLoadsKept) loads_.resize(load_count_ + 1);
        loads_[load_count_ % kLoadsKept] = {label,
                                            &allocation,
                                            allocation.serial,
                                            access.address,
                                            access.size,
                                            access.kind,
                                            first != begin || run_end != end};
        return label;
    }

    void store_label(Allocation& allocation, const Access& access) {
        Shadow& shadow = shadow_of(allocation);
        const std::size_t begin = access.address - allocation.begin;
        if (holds_labels(allocation)) {
            shadow.labels.resize(allocation.size);
            std::fill_n(&shadow.labels[begin], access.size, access.label);
        } else if (!access.is_copy || !holds_fresh_pattern(access.address, access.size)) {
            // Only a member that was never set may travel to global memory with its structure.
            return use_(access.label);
        }
        shadow.unwritten.assign(begin, begin + access.size, true);
    }

    void report_use(abi::Label label) {
        if (abi::kind_of(label) == abi::LabelKind::Site)
            return report_unset_variable(*device::pointer_to<abi::Site>(label));
        if (abi::kind_of(label) != abi::LabelKind::Unwritten) return;
        const auto site = static_cast<std::uint16_t>(label >> kSiteShift);
        const FaultKey key{Kind::Uninitialized, site};
        if (findings_.count_repeat(key) != nullptr) return;
        const UnwrittenLoad& load = loads_[(label >> kSerialShift) % kLoadsKept];
        Finding finding{.place = place_of_access(site),
                        .message = "the kernel reads memory that was never written",
                        .on_gpu = kUnwrittenOnGpu};
        Evidence evidence{.episode = findings_.thread_episode()};
        if (load.label == label && load.allocation->serial == load.serial) {
            const Allocation& allocation = *load.allocation;
            finding.message = fmt::format("{} {} {}, which was never {}written", actor_now(), verb(load.kind),
                                          element_name(allocation, buffer_of(allocation, load.size), load.address),
                                          load.is_partly_written ? "completely " : "");
            explain_unwritten(finding, allocation, load.size);
            const std::uint64_t source = shadow_of(allocation).unwritten_source;
            evidence.subjects = {allocation.serial, source != 0 ? source : allocation.serial};
        }
        if (running_thread != nullptr) note_use(finding);
        findings_.add(key, std::move(finding), std::move(evidence));
    }

    void report_unset_variable(const abi::Site& site) {
        const FaultKey key{Kind::Uninitialized, device::address_of(&site)};
        const bool is_librarys = site.file == nullptr;
        if (is_librarys || (site.flags & abi::kQuotient) != 0 || findings_.count_repeat(key) != nullptr) return;
        const bool is_named = site.variable != nullptr;
        Finding finding{
            .place = place_of(site),
            .message = is_named ? fmt::format("the kernel reads `{}`, which was never written", site.variable)
                                : "the kernel uses a result that was never set",
            .cause = is_named ? kUnsetLocalCause
                              : "A function may have ended without a `return`, or left a member of its result unset.",
            .on_gpu = kUnwrittenOnGpu};
        note_use(finding);
        findings_.add(key, std::move(finding), {.episode = findings_.thread_episode()});
    }

    UnwrittenOrigin find_unwritten(CopyEnd from, std::size_t size, Runs& runs) {
        if (from.allocation == nullptr)
            return from.address != 0 ? on_host_.find(from.address, size, runs) : UnwrittenOrigin{};
        const std::size_t offset = from.address - from.allocation->begin;
        shadow_of(*from.allocation)
            .unwritten.for_each_run(offset, offset + size, [&](std::size_t begin, std::size_t end) {
                runs.emplace_back(begin - offset, end - offset);
            });
        return {from.allocation, from.allocation->serial, from.address};
    }

    void check_output(CopyEnd from, const Access& access) {
        // The work that the host forgot to wait for may be about to write it, and that is another finding.
        if (from.allocation != nullptr && device::has_pending_work) return;
        Runs runs;
        const UnwrittenOrigin origin = find_unwritten(from, access.size, runs);
        on_host_.check_output(access, runs, origin);
    }

    /// The host's own memory has no shadow, so its unset words are found by their pattern, at `holder`.
    static void mark_unset_host_words(CopyEnd to, Address holder, std::size_t size) {
        Shadow& shadow = shadow_of(*to.allocation);
        const std::size_t offset = to.address - to.allocation->begin;
        for (const auto& [begin, end] : fresh_host_words(holder, size)) {
            shadow.unwritten.assign(offset + begin, offset + end, true);
            shadow.got_unset_host_memory = true;
        }
    }

    /// A kernel can use pinned memory in place, and then there is no copy at which to look at it.
    void search_pinned_arguments(const device::Launch& launch) {
        for (const Address pointer : launch.possible_pointers) {
            Allocation* pinned = device::find_allocation(pointer);
            if (pinned != nullptr && pinned->live && is_hosts_own(pinned) &&
                !std::exchange(shadow_of(*pinned).was_searched, true))
                mark_unset_host_words({pinned, pinned->begin}, pinned->begin, pinned->size);
        }
    }

    void follow_copy(CopyEnd to, CopyEnd from, std::size_t size) {
        carry_state(to, from, size);
        if (running_thread == nullptr && is_upload(to, from)) mark_unset_host_words(to, from.address, size);
    }

    void carry_state(CopyEnd to, CopyEnd from, std::size_t size) {
        Runs runs;
        const UnwrittenOrigin origin = find_unwritten(from, size, runs);
        if (to.allocation == nullptr) return on_host_.set(to.address, size, runs, origin);
        Shadow& shadow = shadow_of(*to.allocation);
        const std::size_t offset = to.address - to.allocation->begin;
        shadow.unwritten.assign(offset, offset + size, false);
        for (const auto& [begin, end] : runs) {
            if (running_thread != nullptr) {
                carry_labels(to, from, begin, end);
            } else {
                shadow.unwritten.assign(offset + begin, offset + end, true);
            }
        }
        if (!runs.empty()) shadow.unwritten_source = origin.serial;
    }

    /// Neighbouring bytes that have one label go together.
    void carry_labels(CopyEnd to, CopyEnd from, std::size_t begin, std::size_t end) {
        const std::vector<abi::Label>& labels = shadow_of(*from.allocation).labels;
        const std::size_t offset = from.address - from.allocation->begin;
        for (std::size_t stop = begin; begin < end; begin = stop) {
            while (stop < end && (labels.empty() || labels[offset + stop] == labels[offset + begin])) ++stop;
            const abi::Label label = label_of(*from.allocation, {from.address + begin, stop - begin});
            if (label != 0)
                store_label(*to.allocation,
                            {.address = to.address + begin, .size = stop - begin, .is_copy = true, .label = label});
        }
    }

    void follow_transfer(const device::Transfer& transfer) {
        transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
            const CopyEnd target{transfer.to.allocation, to};
            const CopyEnd source{transfer.from.allocation, transfer.fill ? 0 : from};
            carry_state(target, source, bytes);
            if (is_upload(target, source)) mark_unset_host_words(target, to, bytes);
        });
        const device::Work* work = device::running_work();
        if (transfer.to.allocation == nullptr || work == nullptr) return;
        Shadow& shadow = shadow_of(*transfer.to.allocation);
        if (shadow.arrivals.size() == kArrivalsKept) shadow.arrivals.erase(shadow.arrivals.begin());
        shadow.arrivals.push_back({work->action.name, work->action.origin, transfer});
        ++shadow.arrival_count;
    }

    UnwrittenOnHost on_host_;
    /// A label may be another check's, so a use is announced to all.
    std::function<void(abi::Label)> use_;
    std::vector<UnwrittenLoad> loads_;  ///< The latest, by their serials.
    std::uint64_t load_count_ = 0;
};

}  // namespace

CLINIC_DEFINE_CHECK(uninitialized, UninitializedCheck)

}  // namespace clinic::checks
