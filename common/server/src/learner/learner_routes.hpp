// What the learner's page asks for, the same alone and in a class.
#pragma once

#include <functional>
#include <memory>

#include "http/routes.hpp"
#include "learner/desk.hpp"

namespace clinic::server {

using DeskOf = std::function<std::shared_ptr<Desk>(const std::string& who)>;

Routes learner_routes(const DeskOf& desk_of, Queue& queue);

}  // namespace clinic::server
