// Races between the host and the device, or between streams. Work runs only when a wait covers it, so by then we know
// all that could have run beside it. Only such work, and only the host's accesses meanwhile, leave a footprint.
#include "streams/missing_sync.hpp"

#include <bitset>
#include <list>
#include <unordered_map>

#include "clinic/device/events.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "streams/sync_finding.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kPageBytes = 1024;
constexpr unsigned kVolatilePollsBeforeWait = 64;
constexpr unsigned kPlainPollsBeforeWait = 1'000'000;

using PageBits = std::bitset<kPageBytes>;

/// The bytes of one page that one party touched in one way from one site.
struct Footprint {
    Party party;
    PageBits bytes;
    bool has_rivals = false;
};

std::unordered_map<Address, std::list<Footprint>> footprints;
std::vector<Address> pages_of_running_work;
std::vector<Shadow*> shadows_used_by_host;
std::shared_ptr<device::Work> current_work;
bool follows_current_work = false;
bool has_work_footprints = false;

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

void touch_page(const Allocation& allocation, Address page, std::size_t begin, std::size_t end, const Party& party) {
    std::list<Footprint>& list = footprints[page];
    auto own = std::find_if(list.rbegin(), list.rend(), [&](const Footprint& footprint) {
        return footprint.party.work == party.work && is_same_way(footprint.party, party) &&
               footprint.party.host_time == party.host_time;
    });
    if (own == list.rend()) {
        const bool has_rivals = std::any_of(list.begin(), list.end(),
                                            [&](const Footprint& other) { return are_rivals(other.party, party); });
        list.push_back({party, {}, has_rivals});
        own = list.rbegin();
        pages_of_running_work.push_back(page);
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
        if (byte < end) report_missing_sync(allocation, page * kPageBytes + byte, other.party, party);
    }
}

void touch(const Allocation& allocation, Address begin, std::size_t size, const Party& party) {
    for (const Address end = begin + size; begin < end; begin += kPageBytes - begin % kPageBytes) {
        const std::size_t first = begin % kPageBytes;
        touch_page(allocation, begin / kPageBytes, first, std::min(first + (end - begin), kPageBytes), party);
    }
}

/// Whatever races with an older access also races with the same stream's newer one, so the older can go.
void drop_superseded(std::list<Footprint>& list) {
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
    current_work = work;
    follows_current_work =
        work->action.kind != device::ActionKind::Marker && (has_work_footprints || device::has_company(*work));
    if (follows_current_work) request_every_access(1);
}

void finish_work(const device::Work& /*work*/) {
    current_work = nullptr;
    if (std::exchange(follows_current_work, false)) {
        request_every_access(-1);
        has_work_footprints = true;
    }
    if (device::has_pending_work) {
        for (const Address page : pages_of_running_work) drop_superseded(footprints[page]);
    } else if (!footprints.empty() || has_work_footprints) {
        footprints = {};
        has_work_footprints = false;
        for (Shadow* shadow : std::exchange(shadows_used_by_host, {})) shadow->used_by_host_meanwhile = false;
    }
    pages_of_running_work.clear();
}

void follow_copy(const device::Transfer& transfer) {
    transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
        if (transfer.from.allocation != nullptr)
            check_concurrent_work(*transfer.from.allocation, {from, bytes, AccessKind::Read}, 0);
        if (transfer.to.allocation != nullptr)
            check_concurrent_work(*transfer.to.allocation, {to, bytes, AccessKind::Write}, 0);
    });
}

/// A host that reads one address again and again is waiting for the device to change it.
bool is_host_polling(const Access& access) {
    static std::pair<Address, std::uint64_t> polled;
    static unsigned polls = 0;
    const std::pair now{access.address, device::next_work_serial()};
    polls = std::exchange(polled, now) == now && access.kind == AccessKind::Read ? polls + 1 : 0;
    return polls >= (access.is_volatile ? kVolatilePollsBeforeWait : kPlainPollsBeforeWait);
}

bool is_call_running() {
    return device::running_thread == nullptr && current_work &&
           current_work->action.kind != device::ActionKind::HostFunction;
}

}  // namespace

const device::Work* running_work() { return current_work.get(); }

std::string actor_now() { return is_call_running() ? current_work->action.name : actor(); }

Place place_of_access(std::uint16_t site) {
    if (is_call_running()) return place_of(current_work->action.origin);
    return site != 0 ? site_place(site) : place_of(CallStack::here());
}

void check_concurrent_work(const Allocation& allocation, const Access& access, std::uint16_t site) {
    if (!current_work || !(follows_current_work || shadow_of(allocation).used_by_host_meanwhile)) return;
    if (allocation.space == device::Space::Shared || allocation.space == device::Space::Local) return;
    const bool is_flag = access.is_volatile && allocation.host_may_touch() && access.kind == AccessKind::Write;
    touch(allocation, access.address, access.size, {current_work, 0, site, is_flag ? AccessKind::Atomic : access.kind});
}

void check_concurrent_host_access(const Allocation& allocation, const Access& access) {
    if (current_work) return check_concurrent_work(allocation, access, site_number(access.pc));
    if (!device::has_pending_work) return;
    if (is_host_polling(access)) return device::wait_for_device();

    Shadow& shadow = shadow_of(allocation);
    if (!std::exchange(shadow.used_by_host_meanwhile, true)) shadows_used_by_host.push_back(&shadow);
    shadow.close_short_path();
    const AccessKind flag_kind = access.kind == AccessKind::Read ? AccessKind::Poll : AccessKind::Atomic;
    touch(allocation, access.address, access.size,
          {nullptr, device::next_work_serial(), site_number(access.pc), access.is_volatile ? flag_kind : access.kind});
}

void start_missing_sync_check() {
    device::events.work_started.connect(start_work);
    device::events.work_finished.connect(finish_work);
    device::events.transferred.connect(follow_copy);
    start_forgotten_wait_check();
}

}  // namespace clinic::checks
