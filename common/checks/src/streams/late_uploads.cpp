// cudaMemcpy returns once pageable memory has been copied aside, and the data may still be on its way to the device.
// Only work that does not wait for the copy's stream can tell.
#include <map>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "program/sites.hpp"
#include "streams/sync_finding.hpp"

namespace clinic::checks {
namespace {

/// On an H100 an upload of up to this size had always arrived, and one of 1 MiB never had.
constexpr std::size_t kAlwaysInTime = std::size_t{64} << 10;

constexpr const char* kLateUploadCause =
    "cudaMemcpy from ordinary host memory returns once the data has been copied aside, and a non-blocking stream does "
    "not wait for the rest. Use cudaMemcpyAsync in that stream, or wait for the default stream first.";

class LateUploadCheck : public Check {
public:
    explicit LateUploadCheck(const Context& context) : Check(context) {
        listen(context.events.upload_left_under_way, &LateUploadCheck::remember);
        listen(context.events.work_started, &LateUploadCheck::start_work);
        listen(context.events.work_finished, &LateUploadCheck::finish_work);
        listen(context.events.accessed, &LateUploadCheck::check_access);
        listen(context.events.transferred, &LateUploadCheck::check_transfer);
    }

private:
    struct Upload {
        std::shared_ptr<const device::Work> work;
        device::Transfer transfer;
    };

    /// An upload starts by waiting for its stream, so each stream has one under way at most.
    void remember(const std::shared_ptr<const device::Work>& work, const device::Transfer& transfer) {
        latest_[work->stream] = {work, transfer};
    }

    void start_work(const std::shared_ptr<device::Work>& work) {
        std::erase_if(latest_, [](const auto& entry) { return entry.second.transfer.to.is_gone(); });
        for (const auto& [stream, upload] : latest_) {
            const bool is_unordered = upload.work->serial < work->serial && !upload.work->is_before(work->clock);
            const bool is_same_copy =
                !upload.transfer.to.allocation->declared || stream->device == work->stream->device;
            if (is_unordered && is_same_copy) under_way_.push_back(upload);
        }
        if (under_way_.empty()) return;
        work_ = work;
        request_every_access(1);
    }

    void finish_work(const device::Work& /*work*/) {
        if (std::exchange(work_, nullptr)) request_every_access(-1);
        under_way_.clear();
    }

    void check_access(device::Allocation& allocation, const Access& access) {
        for (const auto& [work, transfer] : under_way_) {
            const device::Side& to = transfer.to;
            const Address first = std::max(access.address, to.address);
            if (&allocation != to.allocation || first >= access.address + access.size ||
                first - to.address >= transfer.reach(to) ||
                (transfer.height > 1 && (first - to.address) % to.pitch >= transfer.width))
                continue;
            SyncWording wording{.cause = kLateUploadCause, .on_gpu = "On a GPU the end of the data comes too late."};
            if (transfer.bytes() <= kAlwaysInTime) {
                wording.severity = report::Severity::Note;
                wording.on_gpu = "On a GPU an upload of up to 64 KiB arrives in time, and a larger one does not.";
            }
            const std::uint16_t site = device::running_thread != nullptr ? site_number(access.pc) : 0;
            report_missing_sync(findings_, allocation, first, {work, 0, 0, AccessKind::Write},
                                {work_, 0, site, access.kind}, wording);
        }
    }

    void check_transfer(const device::Transfer& transfer) {
        if (!work_) return;
        transfer.for_each_row([&](Address to, Address from, std::size_t bytes) {
            if (transfer.from.allocation != nullptr) check_access(*transfer.from.allocation, {from, bytes});
            if (transfer.to.allocation != nullptr)
                check_access(*transfer.to.allocation, {to, bytes, AccessKind::Write});
        });
    }

    std::map<const device::Stream*, Upload> latest_;
    std::vector<Upload> under_way_;  ///< Those that the running work does not wait for.
    std::shared_ptr<const device::Work> work_;
};

}  // namespace

CLINIC_DEFINE_CHECK(late_uploads, LateUploadCheck)

}  // namespace clinic::checks
