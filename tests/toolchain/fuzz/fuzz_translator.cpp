// Any bytes must go through the translator without a crash or a hang. docs/translation.md says how to run this.
#include <cstddef>
#include <cstdint>
#include <string>

#include "clinic/toolchain/source_text.hpp"
#include "translate/translate.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clinic::toolchain;
    const std::string text = clean_source({reinterpret_cast<const char*>(data), size});
    find_pasted_character(text, "fuzz.cu", 0);
    translate(text, {Rewrites::All});
    translate(text, {Rewrites::Plain});
    return 0;
}
