// The whole terminal, borrowed: single keys in, frames out.
#pragma once

#include <string>
#include <vector>

namespace clinic::cli {

/// Other keys are their own character.
enum Key : int { kNoKey = -1, kEnter = '\n', kEscape = 27, kUp = 256, kDown, kPageUp, kPageDown, kClosed };

struct TerminalSize {
    std::size_t columns = 80;
    std::size_t rows = 24;

    bool operator==(const TerminalSize&) const = default;
};

/// The terminal is given back as it was when this object goes, on Ctrl-Z, and on a fatal signal.
class Terminal {
public:
    /// Whether both standard input and output are a terminal that can move its cursor.
    static bool is_available();

    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    static TerminalSize size();
    /// Ctrl-C, Ctrl-D and a hang-up give kClosed.
    int read_key(int wait_milliseconds);
    /// Writes nothing when the frame is already on the screen, so that text can be selected.
    void draw(const std::vector<std::string>& lines);

private:
    int take_key();

    std::string typed_;
    std::string frame_;
    TerminalSize drawn_size_;
};

}  // namespace clinic::cli
