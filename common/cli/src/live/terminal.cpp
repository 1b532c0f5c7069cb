#include "live/terminal.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>

namespace clinic::cli {
namespace {

constexpr std::array kFatalSignals{SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

termios settings_before;

constexpr char control(char letter) { return static_cast<char>(letter & 0x1f); }

void write_all(std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(STDOUT_FILENO, text.data(), text.size());
        if (count < 0 && errno != EINTR) return;
        text.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

void borrow_terminal() {
    tcgetattr(STDIN_FILENO, &settings_before);
    termios raw = settings_before;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    // The alternate screen, no cursor, and no wrapping, so that a wide diagram is cut off and moves nothing else.
    write_all("\x1b[?1049h\x1b[?25l\x1b[?7l");
}

void return_terminal() {
    write_all("\x1b[?7h\x1b[?25h\x1b[?1049l");
    tcsetattr(STDIN_FILENO, TCSANOW, &settings_before);
}

void return_terminal_and_die(int number) {
    return_terminal();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

bool Terminal::is_available() {
    const char* name = std::getenv("TERM");
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && (name == nullptr || name != std::string("dumb"));
}

Terminal::Terminal() {
    borrow_terminal();
    for (const int number : kFatalSignals) std::signal(number, return_terminal_and_die);
}

Terminal::~Terminal() {
    return_terminal();
    for (const int number : kFatalSignals) std::signal(number, SIG_DFL);
}

TerminalSize Terminal::size() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) return {};
    return {window.ws_col, window.ws_row};
}

int Terminal::read_key(int wait_milliseconds) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (typed_.empty() && poll(&input, 1, wait_milliseconds) > 0) {
        std::array<char, 1024> bytes{};
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count <= 0) return kClosed;
        typed_.assign(bytes.data(), count);
    }
    const int key = typed_.empty() ? kNoKey : take_key();
    if (key == control('C') || key == control('D') || key == control('\\')) return kClosed;
    if (key == control('Z')) {
        return_terminal();
        std::raise(SIGTSTP);
        borrow_terminal();
    }
    if (key == control('Z') || key == control('L')) frame_.clear();
    return key == '\r' ? kEnter : key;
}

int Terminal::take_key() {
    if (!typed_.starts_with("\x1b[") && !typed_.starts_with("\x1bO")) {
        const int key = static_cast<unsigned char>(typed_.front());
        typed_.erase(0, 1);
        return key;
    }
    const std::size_t last = std::min(typed_.find_first_not_of("0123456789;", 2), typed_.size());
    const std::string sequence = typed_.substr(2, last - 1);
    typed_.erase(0, last + 1);
    const std::pair<std::string_view, Key> known[] = {{"A", kUp}, {"B", kDown}, {"5~", kPageUp}, {"6~", kPageDown}};
    for (const auto& [text, key] : known) {
        if (sequence == text) return key;
    }
    return kNoKey;
}

void Terminal::draw(const std::vector<std::string>& lines) {
    std::string frame;
    for (std::size_t row = 0; row < lines.size(); ++row)
        frame += fmt::format("\x1b[{};1H\x1b[2K{}", row + 1, lines[row]);
    if (frame == frame_ && size() == drawn_size_) return;
    write_all(frame);
    frame_ = std::move(frame);
    drawn_size_ = size();
}

}  // namespace clinic::cli
