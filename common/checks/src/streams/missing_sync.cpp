// Races between the host and the device, or between streams. Work runs only when a wait covers it, so by then we know
// all that could have run beside it. Only such work, and only the host's accesses meanwhile, leave a footprint.

#include <bitset>
#include <list>
#include <unordered_map>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "streams/sync_finding.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kPageBytes = 1024;

using PageBits = std::bitset<kPageBytes>;

/// The bytes of one page that one party touched in one way from one site.
struct Footprint {
    Party party;
    PageBits bytes;
    bool has_rivals = false;
};

bool are_rivals(const Party& earlier, const Party& now) {
    const auto changes = [](AccessKind kind) { return kind > AccessKind::Poll; };
    const auto is_flag = [](AccessKind kind) { return kind != AccessKind::Read && kind != AccessKind::Write; };
    if (!(changes(earlier.kind) || changes(now.kind)) || (is_flag(earlier.kind) && is_flag(now.kind))) return false;
    if (!now.work) return false;
    return earlier.work ? device::are_concurrent(*earlier.work, *now.work) : now.work->serial < earlier.host_time;
}

bool is_same_way(const Party& a, const Party& b) {
    return a.site == b.site && a.kind == b.kind &&
           (a.work ? a.work->stream : nullptr) == (b.work ? b.work->stream : nullptr);
}

PageBits bits_of(std::size_t begin, std::size_t end) { return ~PageBits{} >> (kPageBytes - (end - begin)) << begin; }

class MissingSyncCheck : public Check {
public:
    explicit MissingSyncCheck(const Context& context) : Check(context) {
        listen(context.events.work_started, &MissingSyncCheck::start_work);
        listen(context.events.work_finished, &MissingSyncCheck::finish_work);
        listen(context.events.transferred, &MissingSyncCheck::follow_copy);
        listen(context.events.accessed, &MissingSyncCheck::check_access);
    }

private:
    void touch_page(const Allocation& allocation, Address page, std::size_t begin, std::size_t end,
                    const Party& party) {
        std::list<Footprint>& list = footprints_[page];
        auto own = std::find_if(list.rbegin(), list.rend(), [&](const Footprint& footprint) {
            return footprint.party.work == party.work && is_same_way(footprint.party, party) &&
                   footprint.party.host_time == party.host_time;
        });
        if (own == list.rend()) {
            const bool has_rivals = std::any_of(list.begin(), list.end(),
                                                [&](const Footprint& other) { return are_rivals(other.party, party); });
            list.push_back({party, {}, has_rivals});
            own = list.rbegin();
            pages_of_running_work_.push_back(page);
        }
        if (end - begin > sizeof(Address) * 2) {
            own->bytes |= bits_of(begin, end);
        } else {
            for (std::size_t byte = begin; byte < end; ++byte) own->bytes.set(byte);
        }
        if (!own->has_rivals) return;
        for (const Footprint& other : list) {
            if (!are_rivals(other.party, party)) continue;
            std::size_t byte = begin;
            while (byte < end && !other.bytes[byte]) ++byte;
            if (byte < end) report_missing_sync(findings_, allocation, page * kPageBytes + byte, other.party, party);
        }
    }

    void touch(const Allocation& allocation, Address begin, std::size_t size, const Party& party) {
        for (const Address end = begin + size; begin < end; begin += kPageBytes - begin % kPageBytes) {
            const std::size_t first = begin % kPageBytes;
            touch_page(allocation, begin / kPageBytes, first, std::min(first + (end - begin), kPageBytes), party);
        }
    }

    /// Whatever races with an older access also races with the same stream's newer one, so the older can go.
    static void drop_superseded(std::list<Footprint>& list) {
        const std::uint64_t oldest_pending = device::oldest_pending_serial();
        for (auto older = list.begin(); older != list.end();) {
            for (auto newer = std::next(older); newer != list.end(); ++newer) {
                if (is_same_way(older->party, newer->party)) older->bytes &= ~newer->bytes;
            }
            const Party& party = older->party;
            const bool is_past = (party.work ? party.work->awaited_before : party.host_time) <= oldest_pending;
            older = is_past || older->bytes.none() ? list.erase(older) : std::next(older);
        }
    }

    void start_work(const std::shared_ptr<device::Work>& work) {
        current_work_ = work;
        follows_current_work_ =
            work->action.kind != device::ActionKind::Marker && (has_work_footprints_ || device::has_company(*work));
        if (follows_current_work_) request_every_access(1);
    }

    void finish_work(const device::Work& /*work*/) {
        current_work_ = nullptr;
        if (std::exchange(follows_current_work_, false)) {
            request_every_access(-1);
            has_work_footprints_ = true;
        }
        if (device::has_pending_work) {
            for (const Address page : pages_of_running_work_) drop_superseded(footprints_[page]);
        } else if (!footprints_.empty() || has_work_footprints_) {
            footprints_ = {};
            has_work_footprints_ = false;
            for (Shadow* shadow : std::exchange(shadows_used_by_host_, {})) shadow->used_by_host_meanwhile = false;
        }
        pages_of_running_work_.clear();
    }

    void follow_copy(const device::Transfer& transfer) {
        transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
            if (transfer.from.allocation != nullptr)
                check_concurrent_work(*transfer.from.allocation, {from, bytes, AccessKind::Read});
            if (transfer.to.allocation != nullptr)
                check_concurrent_work(*transfer.to.allocation, {to, bytes, AccessKind::Write});
        });
    }

    /// An access of the running work. The site is 0 when no line of the user's makes it.
    void check_concurrent_work(const Allocation& allocation, const Access& access) {
        if (!current_work_ || !(follows_current_work_ || shadow_of(allocation).used_by_host_meanwhile)) return;
        if (allocation.space == device::Space::Shared || allocation.space == device::Space::Local ||
            allocation.is_literal)
            return;
        const bool is_flag = access.is_volatile && allocation.host_may_touch() && access.kind == AccessKind::Write;
        const std::uint16_t site = access.pc != 0 || device::running_thread != nullptr ? site_number(access.pc) : 0;
        touch(allocation, access.address, access.size,
              {current_work_, 0, site, is_flag ? AccessKind::Atomic : access.kind});
    }

    void check_access(Allocation& allocation, const Access& access) {
        if (current_work_) return check_concurrent_work(allocation, access);
        if (!device::has_pending_work) return;
        Shadow& shadow = shadow_of(allocation);
        if (!std::exchange(shadow.used_by_host_meanwhile, true)) shadows_used_by_host_.push_back(&shadow);
        shadow.close_fast_path();
        const AccessKind flag_kind = access.kind == AccessKind::Read ? AccessKind::Poll : AccessKind::Atomic;
        touch(allocation, access.address, access.size,
              {nullptr, device::next_work_serial(), site_number(access.pc),
               access.is_volatile ? flag_kind : access.kind});
    }

    std::unordered_map<Address, std::list<Footprint>> footprints_;
    std::vector<Address> pages_of_running_work_;
    std::vector<Shadow*> shadows_used_by_host_;
    std::shared_ptr<device::Work> current_work_;
    bool follows_current_work_ = false;
    bool has_work_footprints_ = false;
};

}  // namespace

CLINIC_DEFINE_CHECK(missing_sync, MissingSyncCheck)

}  // namespace clinic::checks
