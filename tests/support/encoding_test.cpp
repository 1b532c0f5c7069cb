#include "clinic/support/encoding.hpp"

#include "clinic/harness/harness.hpp"

using namespace clinic;

TEST_CASE("bytes that are not UTF-8 are replaced one by one") {
    CHECK(support::valid_utf8("a\u8868\U0001F600") == "a\u8868\U0001F600");
    CHECK(support::valid_utf8("caf\xE9!\xE8\xA1") == "caf\uFFFD!\uFFFD\uFFFD");
    for (const char* broken : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) CHECK_FALSE(support::is_utf8(broken));
}

TEST_CASE("a file whose mark is wrong keeps its bytes") {
    CHECK(support::decoded_text("\xFF\xFEodd") == "\xFF\xFEodd");
}
