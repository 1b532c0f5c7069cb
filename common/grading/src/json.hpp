#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace clinic::grading {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
inline std::string dumped(const Json& json) { return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace clinic::grading
