// The socket, and libmicrohttpd behind it. An idle or slow connection holds no thread.
#pragma once

#include <functional>
#include <string>

#include "clinic/server/serve.hpp"
#include "http/http.hpp"

namespace clinic::server {

class Listener {
public:
    /// Binds the port. With `may_move`, a default port that is taken gives way to a free one.
    Listener(const ServeOptions& options, bool may_move);
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    int port() const { return port_; }
    bool is_loopback() const { return is_loopback_; }

    /// Answers requests until the process is interrupted.
    void run(const Gate& gate, const std::function<void()>& on_ready);

private:
    const ServeOptions& options_;
    int socket_ = -1;
    int port_ = 0;
    bool is_loopback_ = false;
};

}  // namespace clinic::server
