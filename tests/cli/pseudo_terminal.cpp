#include "pseudo_terminal.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include <array>
#include <csignal>

namespace clinic::harness {
namespace {

/// A backstop of five minutes, so that a busy machine fails no test.
constexpr int kMostPolls = 6000;
constexpr int kPollMilliseconds = 50;

}  // namespace

PseudoTerminal::PseudoTerminal(const std::filesystem::path& directory, const Words& environment) {
    const winsize size{.ws_row = 30, .ws_col = 80};
    REQUIRE(openpty(&master_, &slave_, nullptr, nullptr, &size) == 0);
    Words words{"env",     "-u",         "NO_COLOR",        "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                "BROWSER", "TERM=xterm", "CLINIC_NVCC=none"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.push_back(built_program("clinic"));
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
    child_ = fork();
    if (child_ == 0) {
        close(master_);
        if (login_tty(slave_) == 0 && chdir(directory.c_str()) == 0) execvp("env", pointers.data());
        _exit(127);
    }
    REQUIRE(child_ > 0);
}

PseudoTerminal::~PseudoTerminal() {
    if (child_ > 0) {
        kill(child_, SIGKILL);
        waitpid(child_, nullptr, 0);
    }
    close(master_);
    close(slave_);
}

void PseudoTerminal::type(std::string_view keys) const { REQUIRE(write(master_, keys.data(), keys.size()) > 0); }

void PseudoTerminal::resize(unsigned short columns, unsigned short rows) const {
    const winsize size{.ws_row = rows, .ws_col = columns};
    ioctl(master_, TIOCSWINSZ, &size);
}

void PseudoTerminal::send_signal(int number) const { kill(child_, number); }

void PseudoTerminal::receive() {
    pollfd output{master_, POLLIN, 0};
    std::array<char, 4096> bytes{};
    while (poll(&output, 1, kPollMilliseconds) > 0) {
        const ssize_t count = read(master_, bytes.data(), bytes.size());
        if (count <= 0) return;
        received_.append(bytes.data(), count);
    }
}

void PseudoTerminal::wait_for(const std::string& text) {
    for (int polls = 0; polls < kMostPolls && !contains(screen(), text); ++polls) receive();
    INFO(screen());
    REQUIRE(contains(screen(), text));
}

int PseudoTerminal::wait_for_exit() {
    int status = -1;
    for (int polls = 0; polls < kMostPolls && child_ != 0; ++polls) {
        if (waitpid(child_, &status, WNOHANG) == child_) child_ = 0;
        receive();
    }
    return status;
}

std::string PseudoTerminal::screen() const {
    const std::size_t frame = received_.rfind("\x1b[1;1H");
    std::string text;
    for (std::size_t at = frame; at < received_.size(); ++at) {
        if (received_[at] != '\x1b') {
            text += received_[at];
            continue;
        }
        at = std::min(received_.find_first_of("HKmhl", at), received_.size() - 1);
        if (received_[at] == 'H' && !text.empty()) text += '\n';
    }
    return text;
}

bool PseudoTerminal::is_restored() const {
    termios settings{};
    tcgetattr(master_, &settings);
    const tcflag_t usual = ECHO | ICANON | ISIG;
    const std::size_t returned = received_.rfind("\x1b[?25h\x1b[?1049l");
    return (settings.c_lflag & usual) == usual && returned != std::string::npos &&
           returned > received_.rfind("\x1b[?1049h");
}

}  // namespace clinic::harness
