#include "http/listener.hpp"

#include <fmt/core.h>
#include <microhttpd.h>
#include <netdb.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <optional>
#include <thread>

#include "clinic/runner/supervision.hpp"
#include "json.hpp"

namespace clinic::server {
namespace {

constexpr int kDefaultPort = 8470;
constexpr unsigned kThreads = 4;
constexpr unsigned kMaxConnections = 8192;
constexpr unsigned kSpareDescriptors = 128;
constexpr unsigned kIdleSeconds = 20;
constexpr std::size_t kBytesPerConnection = 16 << 10;
/// A refused body is read and dropped up to this size, since a client that is still sending would miss our answer.
constexpr std::size_t kMaxDrainedBytes = std::size_t{64} << 20;

/// The editor and the pictures set styles. No script but ours can run, and nothing comes from another host.
constexpr std::pair<const char*, const char*> kHeaders[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

struct Service {
    const Gate& gate;
    const workbook::Workspace::Notify& remark;
};

struct Exchange {
    Request request;
    Admission admission;
    std::optional<Response> refusal;
    std::size_t received = 0;
};

Response refusal_of(Status status, const std::string& message) { return {dump({{"error", message}}), status}; }

/// Gives the response for whatever `action` threw.
std::optional<Response> failure_of(const Service& service, const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Refusal& refusal) {
        return refusal_of(refusal.status, refusal.what());
    } catch (const Json::exception&) {
        return refusal_of(kBadRequest, "The request is not the JSON that this address takes.");
    } catch (const std::exception& error) {
        service.remark(error.what());
        return refusal_of(kServerFault, "The server could not do that. Its terminal or log says why.");
    }
}

std::string header_of(MHD_Connection* connection, const char* name) {
    const char* value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value != nullptr ? value : "";
}

Request head_of(MHD_Connection* connection, const char* method, const char* path) {
    Request request{.method = std::strcmp(method, "HEAD") == 0 ? "GET" : method,
                    .path = path,
                    .host = header_of(connection, "Host"),
                    .origin = header_of(connection, "Origin"),
                    .authorization = header_of(connection, "Authorization")};
    const auto add = [](void* to, MHD_ValueKind, const char* name, const char* value) {
        static_cast<Request*>(to)->query[name] = value != nullptr ? value : "";
        return MHD_YES;
    };
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add, &request);
    return request;
}

MHD_Result send_response(MHD_Connection* connection, const Response& response) {
    MHD_Response* reply = MHD_create_response_from_buffer(response.body.size(), const_cast<char*>(response.body.data()),
                                                          MHD_RESPMEM_MUST_COPY);
    if (reply == nullptr) return MHD_NO;
    MHD_add_response_header(reply, "Content-Type", response.type.c_str());
    for (const auto& [name, value] : kHeaders) MHD_add_response_header(reply, name, value);
    if (response.status == kTooManyRequests) MHD_add_response_header(reply, "Retry-After", "1");
    const MHD_Result queued = MHD_queue_response(connection, response.status, reply);
    MHD_destroy_response(reply);
    return queued;
}

void refuse_beyond_limit(Exchange& exchange, std::size_t bytes) {
    const std::size_t most = exchange.admission.max_body_bytes;
    if (exchange.refusal || bytes <= most) return;
    exchange.refusal = refusal_of(kTooLarge, fmt::format("That is too large: the limit is {} KiB.", most >> 10));
    exchange.request.body = {};
}

/// Is called with the head, then with each part of the body, then once more for the answer.
MHD_Result on_request(void* context, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* part, std::size_t* part_bytes, void** state) {
    const Service& service = *static_cast<Service*>(context);
    if (*state == nullptr) {
        auto* exchange = new Exchange{head_of(connection, method, path)};
        *state = exchange;
        exchange->refusal = failure_of(service, [&] { exchange->admission = service.gate(exchange->request); });
        const std::size_t announced = std::strtoull(header_of(connection, "Content-Length").c_str(), nullptr, 10);
        refuse_beyond_limit(*exchange, announced);
        const bool answer_now = announced > kMaxDrainedBytes || !header_of(connection, "Expect").empty();
        return exchange->refusal && answer_now ? send_response(connection, *exchange->refusal) : MHD_YES;
    }
    Exchange& exchange = *static_cast<Exchange*>(*state);
    if (const std::size_t bytes = std::exchange(*part_bytes, 0); bytes != 0) {
        refuse_beyond_limit(exchange, exchange.received += bytes);
        if (!exchange.refusal) exchange.request.body.append(part, bytes);
        return exchange.received > kMaxDrainedBytes ? MHD_NO : MHD_YES;
    }
    if (exchange.refusal) return send_response(connection, *exchange.refusal);
    Response response;
    const auto failure = failure_of(service, [&] { response = exchange.admission.respond(exchange.request); });
    return send_response(connection, failure ? *failure : response);
}

void on_completed(void* /*context*/, MHD_Connection* /*connection*/, void** state, MHD_RequestTerminationCode) {
    delete static_cast<Exchange*>(*state);
}

/// Gives -1 and sets errno when the address cannot be had.
int bound_socket(const std::string& host, int port) {
    const addrinfo wanted{.ai_flags = AI_NUMERICHOST | AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0)
        throw std::runtime_error(fmt::format("--listen takes a numeric address, such as 0.0.0.0, and not `{}`.", host));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
    const int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const int yes = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 && listen(descriptor, SOMAXCONN) == 0)
        return descriptor;
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

unsigned connections_allowed() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::min<rlim_t>(files.rlim_max, kMaxConnections + kSpareDescriptors);
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur - kSpareDescriptors;
}

}  // namespace

Listener::Listener(const ServeOptions& options, bool may_move)
    : options_(options), is_loopback_(options.listen.starts_with("127.") || options.listen == "::1") {
    const int wanted = options.port.value_or(kDefaultPort);
    socket_ = bound_socket(options.listen, wanted);
    if (socket_ < 0 && may_move && !options.port) socket_ = bound_socket(options.listen, 0);
    if (socket_ < 0) {
        throw std::runtime_error(fmt::format("cannot listen on port {} of {}: {}. Choose another with --port.", wanted,
                                             options.listen, std::strerror(errno)));
    }
    sockaddr_in6 bound{};  // The port is at the same place in both families.
    socklen_t size = sizeof bound;
    getsockname(socket_, reinterpret_cast<sockaddr*>(&bound), &size);
    port_ = ntohs(bound.sin6_port);
}

Listener::~Listener() {
    if (socket_ >= 0) close(socket_);
}

void Listener::run(const Gate& gate, const std::function<void()>& on_ready) {
    std::signal(SIGPIPE, SIG_IGN);
    runner::catch_interrupts();
    Service service{gate, options_.remark};
    const unsigned connections = connections_allowed();
    // On loopback everyone comes from the proxy's one address.
    const unsigned from_one_address = is_loopback_ ? 0 : connections / 4;
    MHD_Daemon* daemon =
        MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD, 0, nullptr, nullptr, on_request, &service,
                         MHD_OPTION_LISTEN_SOCKET, std::exchange(socket_, -1), MHD_OPTION_THREAD_POOL_SIZE, kThreads,
                         MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_PER_IP_CONNECTION_LIMIT, from_one_address,
                         MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
                         kBytesPerConnection, MHD_OPTION_NOTIFY_COMPLETED, on_completed, nullptr, MHD_OPTION_END);
    if (daemon == nullptr) throw std::runtime_error("the HTTP server could not be started.");
    const std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> running(daemon, MHD_stop_daemon);
    on_ready();
    while (!runner::interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

}  // namespace clinic::server
