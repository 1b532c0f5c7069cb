/// @file
/// Vector clocks over streams.
#pragma once

#include <cstdint>
#include <memory>

namespace clinic::device {

struct Stream;

/// A point in time: for each stream, the latest of its work that comes before. Copies share what they have in common,
/// so a clock stays cheap when there are thousands of streams.
class Clock {
public:
    /// Adds the stream's work up to `serial`.
    void include(const Stream& stream, std::uint64_t serial);
    /// Adds all that `other` covers.
    void join(const Clock& other);
    /// Whether that work comes before this time.
    bool covers(const Stream& stream, std::uint64_t serial) const;

    /// The serial of the newest work that it covers, or 0.
    std::uint64_t newest_serial() const { return newest_serial_; }
    /// That work's stream, or null.
    const Stream* newest_stream() const { return newest_stream_; }

private:
    struct Node;
    using Tree = std::shared_ptr<const Node>;

    static Tree raised(const Tree& tree, std::uint64_t path, unsigned place, std::uint64_t serial);
    static Tree joined(const Tree& a, const Tree& b);

    Tree root_;
    std::uint64_t newest_serial_ = 0;
    const Stream* newest_stream_ = nullptr;
};

}  // namespace clinic::device
