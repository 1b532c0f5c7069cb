#include "http/address.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace clinic::server {
namespace {

std::string in_lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

std::string without_port(const std::string& host) {
    const std::size_t colon = host.find_last_not_of("0123456789");
    return in_lower_case(colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host);
}

std::string direct_url(std::string host, int port) {
    if (host == "0.0.0.0" || host == "::") {
        std::array<char, 256> name{};
        gethostname(name.data(), name.size() - 1);
        host = name.data();
    }
    return fmt::format("http://{}:{}", host.find(':') == std::string::npos ? host : '[' + host + ']', port);
}

}  // namespace

Address::Address(const ServeOptions& options, int port)
    : url_(options.url.empty() ? direct_url(options.listen, port) : options.url) {
    while (url_.ends_with('/')) url_.pop_back();
    const bool is_secure = url_.starts_with("https://");
    if ((!is_secure && !url_.starts_with("http://")) || url_.find_first_of("?#@\", ") != std::string::npos)
        throw std::runtime_error("--url takes an address such as https://lab.example.edu.");
    const std::size_t host = url_.find("//") + 2;
    origin_ = in_lower_case(url_.substr(0, url_.find('/', host)));
    // Browsers leave the usual port out.
    if (origin_.ends_with(is_secure ? ":443" : ":80")) origin_.erase(origin_.rfind(':'));
    host_name_ = without_port(origin_.substr(host));
}

void Address::require_ours(const Request& request) const {
    // Any port will do, since a tunnel or a container may forward another.
    const std::string name = without_port(request.host);
    if (name != host_name_ && name != "localhost" && name != "127.0.0.1" && name != "[::1]")
        throw Refusal(kForbidden, "This server does not go by that name. Whoever runs it can give one with --url.");
    const std::string origin = in_lower_case(request.origin);
    if (!origin.empty() && origin != origin_ && origin != "http://" + in_lower_case(request.host))
        throw Refusal(kForbidden, "Requests from other sites are refused. Behind a proxy, start with --url.");
}

}  // namespace clinic::server
