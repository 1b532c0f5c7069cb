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
    bool has_rivals = false;  ///< Anywhere in the page.
};

struct Page {
    std::list<Footprint> footprints;  ///< Oldest first.
    PageBits touched;
};

/// A kernel may spin on a flag until the host sets it, and the host could not wait for that kernel first.
bool sets_polled_flag(const Party& host, const Party& kernel) {
    return !host.work && host.kind == AccessKind::Write && kernel.work && kernel.kind == AccessKind::Poll;
}

bool are_rivals(const Party& earlier, const Party& now) {
    const auto changes = [](AccessKind kind) { return kind > AccessKind::Poll; };
    const auto is_flag = [](AccessKind kind) { return kind != AccessKind::Read && kind != AccessKind::Write; };
    if (!(changes(earlier.kind) || changes(now.kind)) || (is_flag(earlier.kind) && is_flag(now.kind))) return false;
    return !sets_polled_flag(earlier, now) && earlier.is_concurrent_with(now);
}

/// Whatever races with an access also races with one like it that comes after it.
bool supersedes(const Party& newer, const Party& older) {
    return newer.site == older.site && newer.kind == older.kind &&
           (newer.work ? older.work && older.work->is_before(newer.work->clock) : !older.work);
}

/// Each device has its own copy of a variable, all at one address.
bool are_different_copies(const Allocation& allocation, const Party& a, const Party& b) {
    return allocation.declared && !allocation.host_may_touch() && a.work && b.work &&
           a.work->stream->device != b.work->stream->device;
}

PageBits bits_of(std::size_t begin, std::size_t end) { return ~PageBits{} >> (kPageBytes - (end - begin)) << begin; }

class MissingSyncCheck : public Check {
public:
    explicit MissingSyncCheck(const Context& context) : Check(context) {
        listen(context.events.work_started, &MissingSyncCheck::start_work);
        listen(context.events.work_finished, &MissingSyncCheck::finish_work);
        listen(context.events.all_awaited, &MissingSyncCheck::forget_all);
        listen(context.events.transferred, &MissingSyncCheck::follow_copy);
        listen(context.events.accessed, &MissingSyncCheck::check_access);
    }

private:
    static bool is_same_moment(const Party& a, const Party& b) {
        return a.work == b.work && a.host_time == b.host_time;
    }

    Footprint& footprint_of(Page& page, const Party& party) {
        std::list<Footprint>& list = page.footprints;
        for (auto own = list.rbegin(); own != list.rend() && is_same_moment(own->party, party); ++own) {
            if (own->party.site == party.site && own->party.kind == party.kind) return *own;
        }
        if (list.empty() || !is_same_moment(list.back().party, party)) changed_pages_.push_back(&page);
        // Each host thread has rivals of its own.
        const bool has_rivals = !party.work || !list.empty();
        return list.emplace_back(Footprint{party, {}, has_rivals});
    }

    void touch_page(const Allocation& allocation, Address number, std::size_t begin, std::size_t end,
                    const Party& party) {
        Page& page = pages_[number];
        Footprint& own = footprint_of(page, party);
        bool was_touched = false;
        if (end - begin > sizeof(Address) * 2) {
            const PageBits bits = bits_of(begin, end);
            was_touched = (page.touched & bits).any();
            own.bytes |= bits;
            page.touched |= bits;
        } else {
            for (std::size_t byte = begin; byte < end; ++byte) {
                was_touched |= page.touched[byte];
                own.bytes[byte] = page.touched[byte] = true;
            }
        }
        if (!own.has_rivals || !was_touched) return;
        own.has_rivals = !party.work;
        for (const Footprint& other : page.footprints) {
            if (!are_rivals(other.party, party) || are_different_copies(allocation, other.party, party)) continue;
            own.has_rivals = true;
            std::size_t byte = begin;
            while (byte < end && !other.bytes[byte]) ++byte;
            if (byte < end) report_missing_sync(findings_, allocation, number * kPageBytes + byte, other.party, party);
        }
    }

    void touch(const Allocation& allocation, Address begin, std::size_t size, const Party& party) {
        for (const Address end = begin + size; begin < end; begin += kPageBytes - begin % kPageBytes) {
            const std::size_t first = begin % kPageBytes;
            touch_page(allocation, begin / kPageBytes, first, std::min(first + (end - begin), kPageBytes), party);
        }
    }

    static void drop_superseded(std::list<Footprint>& list) {
        for (auto newer = list.rbegin(); newer != list.rend() && is_same_moment(newer->party, list.back().party);
             ++newer) {
            for (auto older = list.begin(); &*older != &*newer;) {
                const bool is_spent = supersedes(newer->party, older->party) && (older->bytes &= ~newer->bytes).none();
                older = is_spent ? list.erase(older) : std::next(older);
            }
        }
    }

    void start_work(const std::shared_ptr<device::Work>& work) {
        tidy_pages();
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
        tidy_pages();
    }

    void tidy_pages() {
        for (Page* page : changed_pages_) drop_superseded(page->footprints);
        changed_pages_.clear();
    }

    void forget_all() {
        changed_pages_.clear();
        if (!pages_.empty()) pages_ = {};
        has_work_footprints_ = false;
        for (Shadow* shadow : std::exchange(shadows_used_by_host_, {})) shadow->used_by_host_meanwhile = false;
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
        if (!device::has_unawaited_work) return;
        if (std::exchange(latest_host_time_, device::next_work_serial()) != device::next_work_serial()) tidy_pages();
        Shadow& shadow = shadow_of(allocation);
        if (!std::exchange(shadow.used_by_host_meanwhile, true)) shadows_used_by_host_.push_back(&shadow);
        shadow.close_fast_path();
        const AccessKind flag_kind = access.kind == AccessKind::Read ? AccessKind::Poll : AccessKind::Atomic;
        touch(allocation, access.address, access.size,
              {nullptr, device::next_work_serial(), site_number(access.pc),
               access.is_volatile ? flag_kind : access.kind});
    }

    std::unordered_map<Address, Page> pages_;
    std::vector<Page*> changed_pages_;
    std::uint64_t latest_host_time_ = 0;
    std::vector<Shadow*> shadows_used_by_host_;
    std::shared_ptr<device::Work> current_work_;
    bool follows_current_work_ = false;
    bool has_work_footprints_ = false;
};

}  // namespace

CLINIC_DEFINE_CHECK(missing_sync, MissingSyncCheck)

}  // namespace clinic::checks
