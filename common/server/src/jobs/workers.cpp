#include "jobs/workers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

#include "clinic/runner/supervision.hpp"

namespace clinic::server {
namespace {

/// Leaves a long job about a tenth of a contested core, so that it still reaches its limit of CPU time.
constexpr int kNicenessOfLongJobs = 10;

std::array<int, 2> socket_pair(int type) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot start a check");
    return ends;
}

/// A message that carries one descriptor.
struct Parcel {
    char byte = 0;
    iovec content{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{
        .msg_iov = &content, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

bool send_descriptor(int socket, int descriptor) {
    Parcel parcel;
    cmsghdr* header = CMSG_FIRSTHDR(&parcel.message);
    *header = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    return sendmsg(socket, &parcel.message, MSG_NOSIGNAL) == 1;
}

int receive_descriptor(int socket) {
    Parcel parcel;
    int descriptor = -1;
    if (recvmsg(socket, &parcel.message, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&parcel.message) != nullptr)
        std::memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&parcel.message)), sizeof descriptor);
    return descriptor;
}

/// A message ends with a zero byte, which JSON never holds.
void send_message(int socket, const std::string& message) {
    for (std::string_view rest(message.c_str(), message.size() + 1); !rest.empty();) {
        const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0) return;
        rest.remove_prefix(sent);
    }
}

std::optional<std::string> receive_message(int socket) {
    std::string message;
    std::array<char, 1 << 14> buffer{};
    while (!message.ends_with('\0')) {
        const ssize_t count = read(socket, buffer.data(), buffer.size());
        if (count <= 0) return std::nullopt;
        message.append(buffer.data(), count);
    }
    message.pop_back();
    return message;
}

/// On Linux each thread has its own niceness. The sandbox's children are in other process groups.
void set_niceness_of_tree(pid_t process, int niceness) {
    std::error_code error;
    for (std::filesystem::directory_iterator thread("/proc/" + std::to_string(process) + "/task", error), end;
         !error && thread != end; thread.increment(error)) {
        setpriority(PRIO_PROCESS, std::stoi(thread->path().filename()), niceness);
        std::ifstream children(thread->path() / "children");
        for (pid_t child = 0; children >> child;) set_niceness_of_tree(child, niceness);
    }
}

void watch_over_job(int socket) {
    pollfd hang_up{.fd = socket, .events = POLLRDHUP};
    if (poll(&hang_up, 1, kPatience.count()) == 0) {
        set_niceness_of_tree(getpid(), getpriority(PRIO_PROCESS, 0) + kNicenessOfLongJobs);
        poll(&hang_up, 1, -1);
    }
    runner::interrupt();
}

[[noreturn]] void be_worker(int socket, const Workers::Work& work) try {
    std::signal(SIGCHLD, SIG_DFL);
    runner::catch_interrupts();
    if (const auto request = receive_message(socket)) {
        std::thread(watch_over_job, socket).detach();
        const std::string answer = work(*request);
        if (!runner::interrupted()) send_message(socket, answer);
    }
    _exit(0);
} catch (...) {
    _exit(1);
}

[[noreturn]] void be_helper(int socket, const Workers::Work& work) {
    // Ctrl-C is for the server, and whoever reads its output should not wait for us.
    setpgid(0, 0);
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    std::signal(SIGCHLD, SIG_IGN);
    for (int job = 0; (job = receive_descriptor(socket)) >= 0; close(job)) {
        if (fork() != 0) continue;
        close(socket);
        be_worker(job, work);
    }
    _exit(0);
}

}  // namespace

Worker::~Worker() { close(socket_); }

std::optional<std::string> Worker::ask(const std::string& request) const {
    send_message(socket_, request);
    return receive_message(socket_);
}

void Worker::stop() const { shutdown(socket_, SHUT_WR); }

Workers::Workers(const Work& work) {
    const auto [ours, theirs] = socket_pair(SOCK_SEQPACKET);
    helper_ = fork();
    if (helper_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start the checks' helper");
    close(helper_ == 0 ? ours : theirs);
    if (helper_ == 0) be_helper(theirs, work);
    socket_ = ours;
}

Workers::~Workers() {
    close(socket_);
    waitpid(helper_, nullptr, 0);
}

Worker Workers::start() const {
    const auto [ours, theirs] = socket_pair(SOCK_STREAM);
    const bool is_sent = send_descriptor(socket_, theirs);
    close(theirs);
    if (is_sent) return Worker(ours);
    close(ours);
    throw std::runtime_error("the helper that starts checks has died. Start the server again.");
}

}  // namespace clinic::server
