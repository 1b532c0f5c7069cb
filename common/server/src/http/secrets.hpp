#pragma once

#include <string>
#include <string_view>

namespace clinic::server {

inline constexpr std::size_t kSecretLength = 32;

/// 128 random bits in hexadecimal, which no mail program or spreadsheet breaks up.
std::string new_secret();
/// BLAKE2b, in hexadecimal. Secrets are random, so they need no salt.
std::string hash_of(std::string_view content);

std::string to_base64(std::string_view bytes);

}  // namespace clinic::server
