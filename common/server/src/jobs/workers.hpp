// Each job runs in a process of its own, so that it can be stopped or slowed, and its memory goes with it.
//
// A program with threads cannot safely go on after a fork. So one helper is forked before there are any threads,
// sockets or secrets, and that helper forks the workers. They inherit the lessons and the sandbox, ready for use.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace clinic::server {

/// A job that has run this long gives way to the others.
inline constexpr std::chrono::milliseconds kPatience{2500};

/// A job under way. It is stopped if this process dies.
class Worker {
public:
    explicit Worker(int socket) : socket_(socket) {}
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Sends one line, and waits for the worker to end. Gives nothing if it was stopped, or died.
    std::optional<std::string> ask(const std::string& request) const;
    /// May be called from another thread.
    void stop() const;

private:
    int socket_;
};

class Workers {
public:
    using Work = std::function<std::string(const std::string& request)>;

    explicit Workers(const Work& work);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// Safe to call from several threads.
    Worker start() const;

private:
    int socket_ = -1;
    pid_t helper_ = 0;
};

}  // namespace clinic::server
