#include "clinic/device/clock.hpp"

#include <algorithm>
#include <array>

#include "clinic/device/work.hpp"

namespace clinic::device {

constexpr unsigned kFanOut = 16;

/// A persistent trie. A stream's number gives its place in a node, and its other digits lead to that node.
struct Clock::Node {
    std::array<std::uint64_t, kFanOut> serials{};
    std::array<Tree, kFanOut> children;

    bool operator==(const Node&) const = default;
};

Clock::Tree Clock::raised(const Tree& tree, std::uint64_t path, unsigned place, std::uint64_t serial) {
    auto copy = tree ? std::make_shared<Node>(*tree) : std::make_shared<Node>();
    if (path == 0) {
        copy->serials[place] = serial;
    } else {
        copy->children[path % kFanOut] = raised(copy->children[path % kFanOut], path / kFanOut, place, serial);
    }
    return copy;
}

Clock::Tree Clock::joined(const Tree& a, const Tree& b) {
    if (!a || !b || a == b) return a ? a : b;
    Node both;
    for (unsigned index = 0; index < kFanOut; ++index) {
        both.serials[index] = std::max(a->serials[index], b->serials[index]);
        if (a->children[index] || b->children[index])
            both.children[index] = joined(a->children[index], b->children[index]);
    }
    return both == *a ? a : both == *b ? b : std::make_shared<Node>(std::move(both));
}

void Clock::include(const Stream& stream, std::uint64_t serial) {
    if (covers(stream, serial)) return;
    root_ = raised(root_, stream.number / kFanOut, stream.number % kFanOut, serial);
    if (serial < newest_serial_) return;
    newest_serial_ = serial;
    newest_stream_ = &stream;
}

void Clock::join(const Clock& other) {
    root_ = joined(root_, other.root_);
    if (other.newest_serial_ < newest_serial_) return;
    newest_serial_ = other.newest_serial_;
    newest_stream_ = other.newest_stream_;
}

bool Clock::covers(const Stream& stream, std::uint64_t serial) const {
    const Node* node = root_.get();
    for (std::uint64_t path = stream.number / kFanOut; node != nullptr && path != 0; path /= kFanOut)
        node = node->children[path % kFanOut].get();
    return node != nullptr && node->serials[stream.number % kFanOut] >= serial;
}

}  // namespace clinic::device
