#include "clinic/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace clinic::support {
namespace {

constexpr int kNotStarted = 127;

class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close(ends_[0]);
        close_writer();
    }

    int reader() const { return ends_[0]; }
    int writer() const { return ends_[1]; }
    void close_writer() {
        if (ends_[1] >= 0) close(ends_[1]);
        ends_[1] = -1;
    }

private:
    std::array<int, 2> ends_{};
};

std::vector<std::string> environment_of(const Command& command) {
    std::vector<std::string> entries = command.environment;
    for (char** entry = environ; command.inherit_environment && *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        const auto replaces = [name](const std::string& given) { return given.starts_with(name); };
        if (std::none_of(command.environment.begin(), command.environment.end(), replaces)) {
            entries.emplace_back(inherited);
        }
    }
    return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::string failure_to_start(const Command& command) {
    return "cannot start " + (command.arguments.empty() ? "" : command.arguments.front());
}

class Deadline {
public:
    explicit Deadline(double seconds) : seconds_(seconds) {}

    /// As poll takes it: -1 for no limit.
    int milliseconds_left() const {
        if (seconds_ <= 0) return -1;
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
        return static_cast<int>(std::clamp((seconds_ - spent.count()) * 1000, 0.0, 1e9));
    }

private:
    double seconds_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

void drain(const Pipe& output, const Pipe& errors, const Deadline& deadline, std::size_t limit, ProcessResult& result) {
    std::array<pollfd, 2> streams{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
    const std::array<std::string*, 2> texts{&result.output, &result.errors};
    std::array<char, 65536> buffer{};
    while ((streams[0].fd >= 0 || streams[1].fd >= 0) && deadline.milliseconds_left() != 0) {
        if (poll(streams.data(), streams.size(), deadline.milliseconds_left()) <= 0) continue;
        for (std::size_t index = 0; index < streams.size(); ++index) {
            if (streams[index].revents == 0) continue;
            const ssize_t count = read(streams[index].fd, buffer.data(), buffer.size());
            std::string& text = *texts[index];
            if (count > 0) {
                text.append(buffer.data(), std::min(static_cast<std::size_t>(count), limit - text.size()));
            } else if (count == 0 || errno != EINTR) {
                streams[index].fd = -1;
            }
        }
    }
}

void reap(pid_t child, const Deadline& deadline, ProcessResult& result) {
    int status = 0;
    while (true) {
        const int left = deadline.milliseconds_left();
        const pid_t ended = waitpid(child, &status, left < 0 || result.timed_out ? 0 : WNOHANG);
        if (ended == child) break;
        if (ended < 0 && errno != EINTR) return;
        if (left == 0) {
            kill(-child, SIGKILL);
            kill(child, SIGKILL);
            result.timed_out = true;
        } else {
            usleep(200);
        }
    }
    if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
    if (WIFSIGNALED(status)) result.signal = WTERMSIG(status);
}

struct Streams {
    int output = -1;
    int errors = -1;  ///< Also gets the reason when the program cannot be started.
};

/// The one place where a program is started. Gives nothing when it is not in PATH.
std::optional<pid_t> start(const Command& command, Streams streams, bool ends_with_us) {
    const std::string name = command.arguments.empty() ? "" : command.arguments.front();
    const auto program = name.find('/') == std::string::npos ? find_program(name) : std::filesystem::path(name);
    if (!program) return std::nullopt;

    const std::string failure = failure_to_start(command) + '\n';
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environment_of(command);
    const std::vector<char*> argv = null_terminated(arguments);
    const std::vector<char*> envp = null_terminated(environment);
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), failure_to_start(command));
    if (child > 0) return child;

    if (!command.inherit_streams) {
        setpgid(0, 0);
        if (ends_with_us) prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(streams.output, STDOUT_FILENO);
        dup2(streams.errors, STDERR_FILENO);
    }
    if (command.directory.empty() || chdir(command.directory.c_str()) == 0) {
        if (command.before_exec) command.before_exec();
        execve(program->c_str(), argv.data(), envp.data());
    }
    [[maybe_unused]] const ssize_t written = write(streams.errors, failure.data(), failure.size());
    _exit(kNotStarted);
}

}  // namespace

ProcessResult run_process(const Command& command) {
    Pipe output;
    Pipe errors;
    const Deadline deadline(command.timeout_seconds);
    // In a process group of its own the child does not hear Ctrl-C, so it must end with us instead.
    const std::optional<pid_t> child = start(command, {output.writer(), errors.writer()}, true);
    if (!child) return {.exit_code = kNotStarted, .errors = failure_to_start(command) + '\n'};
    output.close_writer();
    errors.close_writer();
    ProcessResult result;
    drain(output, errors, deadline, command.max_output_bytes, result);
    reap(*child, deadline, result);
    return result;
}

pid_t start_in_background(const Command& command, const std::filesystem::path& errors_file) {
    const Streams streams{open("/dev/null", O_WRONLY | O_CLOEXEC),
                          open(errors_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
    const std::optional<pid_t> child = start(command, streams, false);
    close(streams.output);
    close(streams.errors);
    if (!child) throw std::runtime_error(failure_to_start(command));
    // The child does this too. Whichever is first, the group exists by the time that the caller can signal it.
    setpgid(*child, *child);
    return *child;
}

void replace_process(std::vector<std::string> arguments) {
    execv(arguments.front().c_str(), null_terminated(arguments).data());
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const auto runnable = [](const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string_view::npos) {
        if (runnable(name)) return std::filesystem::absolute(name);
        return std::nullopt;
    }
    const char* variable = std::getenv("PATH");
    std::string_view folders = variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin";
    while (!folders.empty()) {
        const std::string_view folder = folders.substr(0, folders.find(':'));
        folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
        const std::filesystem::path candidate = std::filesystem::path(folder) / name;
        if (!folder.empty() && runnable(candidate)) return std::filesystem::absolute(candidate);
    }
    return std::nullopt;
}

}  // namespace clinic::support
