#include "editor_files.hpp"

#include <iomanip>
#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/catalog.hpp"
#include "replace.hpp"

namespace clinic::workbook {
namespace {

/// JSON and YAML quote a path in the same way.
std::string quoted_path(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::quoted(path.string());
    return text.str();
}

}  // namespace

std::map<std::string, std::string> editor_files() {
    namespace fs = std::filesystem;
    const toolchain::Installation& installation = toolchain::installation();
    const auto source_tree = checkout();
    const fs::path program = source_tree ? *source_tree / "clinic" : installation.prefix / "bin/clinic";
    const fs::path templates = fs::canonical(installation.data / "template/workspace");

    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(templates)) {
        auto content = support::read_file(entry.path());
        if (!content) continue;
        replace_all(*content, "\"@CLINIC@\"", quoted_path(program));
        replace_all(*content, "\"@CUDA_HEADERS@\"", quoted_path(installation.cuda_headers));
        replace_all(*content, "\"@HEADER_ALIASES@\"", quoted_path(installation.header_aliases));
        replace_all(*content, "\"@EDITOR_HEADER@\"",
                    quoted_path(fs::canonical(installation.data / "template/editor.h")));
        // Hidden names are spelt out in the templates, where tools would otherwise obey them.
        std::string name = entry.path().lexically_relative(templates);
        replace_all(name, "dot-", ".");
        files[name] = *content;
    }
    return files;
}

}  // namespace clinic::workbook
