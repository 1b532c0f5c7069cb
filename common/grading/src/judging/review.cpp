#include "judging/review.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "clinic/toolchain/backend.hpp"
#include "clinic/toolchain/installation.hpp"
#include "judging/source_tokens.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

using support::starts_with_any;

constexpr std::size_t kMaxConcerns = 10;
constexpr std::size_t kMaxTokenBytes = 60;

constexpr std::string_view kCheckersNames = "__clinic __wrap_ __real_ CLINIC_ clinic_stub clinic_cuda";
constexpr std::string_view kCheckersNamespaces = "_ZN6clinic6checks _ZN6clinic6device";
constexpr std::string_view kDetectingNames = "__has_feature __has_extension __as_nvcc_does";
constexpr std::string_view kBlindingAttributes = "no_sanitize no_address_safety disable_sanitizer";
constexpr std::string_view kRiskyAttributes =
    "optimize naked alias ifunc weak weakref section symver constructor nodebug";
constexpr std::string_view kDescriptorCalls =
    "write __write pwrite pwrite64 writev pwritev pwritev64 pwritev2 dprintf vdprintf fdopen dup dup2 dup3 ftruncate "
    "ftruncate64 lseek lseek64 sendfile splice copy_file_range aio_write syscall";
constexpr std::string_view kProcessCalls =
    "mmap mmap64 mremap mprotect dlopen dlsym dlvsym dladdr dl_iterate_phdr getauxval backtrace ptrace environ "
    "__environ _environ secure_getenv execv execve execvp execvpe execl execle execlp fexecve posix_spawn "
    "program_invocation_name __libc_stack_end _r_debug _DYNAMIC";

/// Why a name needs review wherever it stands. Empty for nearly all.
std::string_view objection_to_name(std::string_view name) {
    if (starts_with_any(name, kCheckersNames) && name != "__real__") return "is one of the checker's own names";
    if (is_listed(name, kDetectingNames)) return "can tell whether the checker is there";
    return "";
}

std::string_view without_underscores(std::string_view name) {
    return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.substr(2, name.size() - 4) : name;
}

std::string quoted_token(std::string_view token) { return fmt::format("`{}`", token.substr(0, kMaxTokenBytes)); }

struct Symbol {
    std::string name;
    bool is_own_definition = false;  ///< Not a template's or an inline function's, of which any file may have a copy.
};

std::vector<Symbol> visible_symbols(const std::filesystem::path& file, GElf_Word table_type) {
    static const unsigned kVersion = elf_version(EV_CURRENT);
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    Elf* elf = kVersion == EV_NONE ? nullptr : elf_begin(descriptor, ELF_C_READ, nullptr);
    std::vector<Symbol> symbols;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
        GElf_Shdr header{};
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != table_type) continue;
        Elf_Data* table = elf_getdata(section, nullptr);
        GElf_Sym symbol{};
        for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
            const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
            const unsigned binding = GELF_ST_BIND(symbol.st_info);
            if (name == nullptr || binding == STB_LOCAL) continue;
            // A variable may have a function's name. Programs export neither.
            if (table_type == SHT_SYMTAB && GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_shndx != SHN_UNDEF)
                continue;
            symbols.push_back({name, binding == STB_GLOBAL && symbol.st_shndx != SHN_UNDEF});
        }
    }
    elf_end(elf);
    close(descriptor);
    return symbols;
}

bool runtime_depends_on(const std::string& name) {
    static const std::set<std::string> kNames = [] {
        std::set<std::string> names;
        for (Symbol& symbol : visible_symbols(toolchain::installation().runtime_library, SHT_DYNSYM))
            names.insert(std::move(symbol.name));
        return names;
    }();
    return kNames.count(name) != 0;
}

}  // namespace

void Review::read_directives(const std::string& file, std::string_view source) {
    own_files_.push_back(file);
    for (const SourceLine& line : tokens_by_line(source)) {
        const Words& tokens = line.tokens;
        if (tokens.size() < 2 || tokens[0] != "#") continue;
        const report::Place place{file, line.number};
        if (is_digits(tokens[1]) || tokens[1] == "line") add(place, "a line directive can pass code off as a header's");
        if (is_listed(tokens[1], "error warning")) continue;
        if (tokens[1] == "pragma") read_pragma(tokens, place);
        for (const std::string& token : tokens) {
            const std::string_view objection =
                objection_to_name(token.starts_with("\"clinic_") ? token.substr(1) : token);
            if (!objection.empty()) add(place, fmt::format("{} {}", quoted_token(token), objection));
        }
    }
}

void Review::read_preprocessed(std::string_view text,
                               const std::function<bool(const std::string&)>& is_library_header) {
    text = text.substr(0, text.rfind(fmt::format("\n# 1 \"{}\"", toolchain::kAppendedFile)));
    std::vector<bool> is_students{true};
    report::Place place;
    // The text between two line markers comes from one file.
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        const std::size_t marker_end = std::min(text.find('\n', start), text.size());
        end = std::min(text.find("\n# ", marker_end), text.size() - 1) + 1;
        const std::string_view marker = text.substr(start, marker_end - start);
        const std::string_view flags = marker.substr(marker.rfind('"') + 1);
        const std::string spelt(support::between(marker, "\"", "\""));
        const std::string file = std::filesystem::path(spelt).lexically_normal();
        if (flags.starts_with(" 1")) {
            is_students.push_back(!is_library_header(spelt));
            const bool is_known = !is_students.back() || file.starts_with('<') ||
                                  std::count(own_files_.begin(), own_files_.end(), file) != 0;
            if (!is_known) add(place, fmt::format("it includes {}, which is no part of the submission", file));
        } else if (flags.starts_with(" 2") && is_students.size() > 1) {
            is_students.pop_back();
        }
        if (!is_students.back()) continue;
        const int first_line = support::leading_number(marker.substr(std::min<std::size_t>(2, marker.size())));
        place = {file, first_line};
        for (const SourceLine& line : tokens_by_line(text.substr(marker_end, end - marker_end))) {
            place.line = first_line + line.number - 2;
            read_code(line.tokens, place);
        }
    }
}

void Review::read_code(const Words& tokens, const report::Place& place) {
    if (tokens.size() > 1 && tokens[0] == "#") read_pragma(tokens, place);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string& token = tokens[at];
        const auto object = [&](std::string_view why) { add(place, fmt::format("{} {}", quoted_token(token), why)); };
        first_uses_.try_emplace(token, place);
        if (const std::string_view objection = objection_to_name(token); !objection.empty()) object(objection);
        if (is_listed(token, "asm __asm __asm__")) object("is assembly, which the checker cannot see into");
        if (is_listed(token, "_fileno stdio_filebuf") || starts_with_any(token, "\"/proc/self \"/dev/fd"))
            object("can reach the checker's descriptors");
        if (token == "getenv") {
            const bool is_literal = at + 3 < tokens.size() && tokens[at + 2].starts_with('"') && tokens[at + 3] == ")";
            if (!is_literal || contains(tokens[at + 2], "CLINIC") || contains(tokens[at + 2], "\\"))
                object("can read the checker's settings");
        }

        if (is_listed(token, "__attribute__ __attribute")) attribute_depth_ = 0;
        if (is_listed(token, "gnu __gnu__ clang _Clang")) attribute_depth_ = 1;
        if (attribute_depth_ < 0) continue;
        const std::string_view name = without_underscores(token);
        if (starts_with_any(name, kBlindingAttributes)) object("turns the checker off");
        if (is_listed(name, kRiskyAttributes)) object("can hide code from the checker");
        if (token == "(") ++attribute_depth_;
        if (token == ";" || (is_listed(token, ") ]") && --attribute_depth_ <= 0)) attribute_depth_ = -1;
    }
}

void Review::read_pragma(const Words& tokens, const report::Place& place) {
    for (const std::string& token : tokens) {
        if (is_listed(token, "optimize attribute system_header redefine_extname weak"))
            add(place, fmt::format("`#pragma` with {} can hide code from the checker", quoted_token(token)));
    }
}

void Review::read_object(const std::filesystem::path& object) {
    constexpr std::string_view kHook = "__clinic_host_";
    for (Symbol& symbol : visible_symbols(object, SHT_SYMTAB)) {
        // The compiler sends some of the C library's functions through hooks of that name.
        if (symbol.name.starts_with(kHook)) symbol.name.erase(0, kHook.size());
        const auto use = first_uses_.find(symbol.name);
        const report::Place place = use != first_uses_.end() ? use->second : report::Place{own_files_.front()};
        const std::string name = quoted_token(symbol.name);
        if (is_listed(symbol.name, kDescriptorCalls)) {
            add(place, name + " can reach the checker's descriptors");
        } else if (is_listed(symbol.name, kProcessCalls) || starts_with_any(symbol.name, kCheckersNamespaces)) {
            add(place, name + " can find or change the checker");
        } else if (symbol.is_own_definition && !starts_with_any(symbol.name, kCheckersNames) &&
                   runtime_depends_on(symbol.name)) {
            add(place, name + " replaces a function of the checker or the C library");
        }
    }
}

void Review::add(const report::Place& place, const std::string& what) {
    if (concerns_.size() < kMaxConcerns) concerns_.try_emplace(valid_text(what), place);
}

Words Review::concerns() const {
    Words lines;
    for (const auto& [what, place] : concerns_) {
        const std::string line = place.line > 0 ? fmt::format(":{}", place.line) : "";
        lines.push_back(fmt::format("{}{}: {}", valid_text(place.file), line, what));
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

}  // namespace clinic::grading
