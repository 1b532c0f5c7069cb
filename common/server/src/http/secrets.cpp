#include "http/secrets.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

namespace clinic::server {
namespace {

template <std::size_t Size>
std::string in_hexadecimal(const std::array<unsigned char, Size>& bytes) {
    std::array<char, 2 * Size + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), Size);
}

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

void require_sodium() {
    static const bool is_ready = sodium_init() >= 0;
    if (!is_ready) throw std::runtime_error("libsodium could not be started.");
}

}  // namespace

std::string new_secret() {
    require_sodium();
    std::array<unsigned char, kSecretLength / 2> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return in_hexadecimal(bytes);
}

std::string hash_of(std::string_view content) {
    require_sodium();
    std::array<unsigned char, crypto_generichash_BYTES> hash{};
    crypto_generichash(hash.data(), hash.size(), bytes_of(content), content.size(), nullptr, 0);
    return in_hexadecimal(hash);
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

}  // namespace clinic::server
