// Every request passes here: our name is checked, then the link's secret, then its holder's share.
//
// A link is /learn/SECRET or /teach/SECRET. The page repeats the secret in a header. There are no cookies, which
// another site could ride on, other ports of the host would receive, and a lab's next user would inherit.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "http/address.hpp"
#include "http/routes.hpp"
#include "http/throttle.hpp"

namespace clinic::server {

/// One kind of link, and all that its holders can reach: /NAME/SECRET and /api/NAME/...
struct Door {
    std::string name;
    /// Whose link has this hash.
    std::function<std::optional<std::string>(const std::string& hash)> holder;
    Routes routes;
};

class Entrance {
public:
    Entrance(const Address& address, std::vector<Door> doors);

    Admission admit(const Request& request);

private:
    const Address& address_;
    std::vector<Door> doors_;
    std::map<std::string, Response> assets_;
    Throttle throttle_;
};

}  // namespace clinic::server
