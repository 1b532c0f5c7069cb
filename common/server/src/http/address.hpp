// The names by which browsers may reach us. Refusing others keeps out pages that point a name of theirs at us.
#pragma once

#include <string>

#include "clinic/server/serve.hpp"
#include "http/http.hpp"

namespace clinic::server {

class Address {
public:
    Address(const ServeOptions& options, int port);

    /// With no slash at its end.
    const std::string& url() const { return url_; }
    /// Throws a Refusal unless the request's Host and Origin are ours.
    void require_ours(const Request& request) const;

private:
    std::string url_;
    std::string origin_;
    std::string host_name_;
};

}  // namespace clinic::server
