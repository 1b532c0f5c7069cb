// Host memory into which unwritten device memory was copied.
#pragma once

#include <utility>
#include <vector>

#include "clinic/checks/shadow.hpp"
#include "findings.hpp"
#include "memory/fresh_patterns.hpp"

namespace clinic::checks {

/// The device memory from which a copy's first byte came.
struct UnwrittenOrigin {
    const device::Allocation* allocation = nullptr;
    std::uint64_t serial = 0;
    Address address = 0;
    std::optional<device::CallStack> copied_at;  ///< Where it left the device, if that was before this copy.
};

class UnwrittenOnHost {
public:
    explicit UnwrittenOnHost(Findings& findings) : findings_(findings) {}

    /// The range was overwritten, and only `runs` of it are unwritten now.
    void set(Address begin, std::size_t size, const Runs& runs, const UnwrittenOrigin& origin);
    UnwrittenOrigin find(Address begin, std::size_t size, Runs& runs);
    void forget(Address begin, std::size_t size);
    void check(const Access& access);
    /// The host writes a range to a file, and these runs of it are unwritten.
    void check_output(const Access& access, const Runs& runs, const UnwrittenOrigin& origin);

private:
    struct Download {
        BitSet unwritten;
        UnwrittenOrigin origin;
        device::CallStack copied_at;
    };

    template <class Visit>
    void for_each_download(Address begin, std::size_t size, Visit visit);
    void report_use(const Download& download, std::size_t offset, const Access& access);

    Findings& findings_;
    /// By first address. They never overlap.
    std::map<Address, Download> downloads_;
};

}  // namespace clinic::checks
