#pragma once

#include <sys/types.h>

#include "clinic/harness/harness.hpp"

namespace clinic::harness {

/// Runs `clinic` in a real pseudo-terminal, and reads its screen as a user would.
class PseudoTerminal {
public:
    PseudoTerminal(const std::filesystem::path& directory, const Words& environment = {});
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal();

    void type(std::string_view keys) const;
    void resize(unsigned short columns, unsigned short rows) const;
    void send_signal(int number) const;

    /// Fails the test unless the text comes on the screen.
    void wait_for(const std::string& text);
    /// Gives the status as waitpid does.
    int wait_for_exit();

    /// The last frame, one line a row, without colours.
    std::string screen() const;
    const std::string& everything() const { return received_; }
    /// Whether typed lines are echoed, the cursor shows, and the normal screen is back.
    bool is_restored() const;

private:
    void receive();

    int master_ = -1;
    int slave_ = -1;
    pid_t child_ = 0;
    std::string received_;
};

}  // namespace clinic::harness
