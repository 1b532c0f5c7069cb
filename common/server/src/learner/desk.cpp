#include "learner/desk.hpp"

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"

namespace clinic::server {

std::string playground_original() {
    return support::read_file(toolchain::installation().data / kPlaygroundFile).value_or("");
}

std::string text_for_editor(const std::string& bytes) { return Json::parse(dump(toolchain::clean_source(bytes))); }

}  // namespace clinic::server
