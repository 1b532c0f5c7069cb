#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace clinic::server {

using Json = nlohmann::json;

/// One line. A program's output may be any bytes, and those that are not UTF-8 are replaced.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace clinic::server
