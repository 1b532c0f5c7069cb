#include "clinic/toolchain/installation.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "clinic/support/files.hpp"
#include "clinic/support/process.hpp"
#include "clinic/support/words.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

Installation locate_installation() {
    const std::string chosen = variable("CLINIC_PREFIX");
    const fs::path start = chosen.empty() ? fs::read_symlink("/proc/self/exe").parent_path() : fs::absolute(chosen);
    for (fs::path prefix = fs::weakly_canonical(start);; prefix = prefix.parent_path()) {
        const fs::path data = prefix / "share/kernel-clinic";
        if (fs::is_directory(data / "include")) {
            return {prefix,
                    fs::canonical(data),
                    fs::canonical(data / "include"),
                    fs::weakly_canonical(data / "include-aliases"),
                    fs::weakly_canonical(data / "gpu"),
                    fs::weakly_canonical(prefix / "lib/libclinic_runtime.so"),
                    fs::weakly_canonical(prefix / "lib/clinic-compile")};
        }
        if (!chosen.empty() || !prefix.has_relative_path()) break;
    }
    throw std::runtime_error("share/kernel-clinic was not found from " + start.string() +
                             ". Build or install Kernel Clinic again, or set CLINIC_PREFIX to its folder.");
}

bool make_writable_folder(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    return fs::is_directory(folder, ignored) && access(folder.c_str(), W_OK) == 0;
}

/// Where the nvcc lies that a script starts. Empty when it is no script, or does not say.
fs::path programs_behind_script(const fs::path& nvcc) {
    constexpr std::size_t kMaxScriptBytes = 1 << 16;
    const std::string script = fs::file_size(nvcc) <= kMaxScriptBytes ? support::read_file(nvcc).value_or("") : "";
    if (!script.starts_with("#!")) return {};
    // Every build asks, and nvcc is slow to start.
    const fs::path record = cache_folder() / "toolkits" / support::fingerprint(nvcc.string() + script);
    std::string folder = support::read_file(record).value_or("");
    if (fs::is_directory(folder)) return folder;
    const support::ProcessResult plan = support::run_process(
        {.arguments = {nvcc.string(), "--dryrun", "-E", "-x", "cu", "/dev/null"}, .timeout_seconds = 30});
    folder = support::between(plan.errors, "#$ _HERE_=", "\n");
    if (!fs::is_directory(folder)) return {};
    support::write_file(record, folder);
    return folder;
}

}  // namespace

const Installation& installation() {
    static const Installation found = locate_installation();
    return found;
}

std::filesystem::path cache_folder() {
    for (const auto& [name, below] : {std::pair{"CLINIC_CACHE", ""}, std::pair{"XDG_CACHE_HOME", "/kernel-clinic"},
                                      std::pair{"HOME", "/.cache/kernel-clinic"}}) {
        const std::string base = variable(name);
        if (!base.empty() && make_writable_folder(base + below)) return fs::canonical(base + below);
    }
    // What is cached gets compiled into programs, so a folder that someone else made there will not do.
    fs::path folder = fs::temp_directory_path() / ("kernel-clinic-" + std::to_string(geteuid()));
    mkdir(folder.c_str(), S_IRWXU);
    struct stat facts {};
    if (lstat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid()) return folder;
    throw std::runtime_error("there is no folder for the cache. Set CLINIC_CACHE to one that you can write in.");
}

std::optional<std::filesystem::path> find_clang() {
    if (const std::string chosen = variable("CLINIC_CXX"); !chosen.empty()) return support::find_program(chosen);
    for (const std::string& name : support::Words{installation().prefix / "libexec/clang++", CLINIC_CLANG,
                                                  "clang++-" + std::to_string(kClangVersion), "clang++"}) {
        if (auto found = support::find_program(name)) return found;
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> find_nvcc() {
    const std::string chosen = variable("CLINIC_NVCC");
    if (chosen == "none") return std::nullopt;
    if (!chosen.empty()) return support::find_program(chosen);
    if (auto found = support::find_program("nvcc")) return found;
    for (const std::string& toolkit :
         {variable("CUDA_HOME"), variable("CUDA_PATH"), std::string("/usr/local/cuda"), std::string("/opt/cuda")}) {
        if (auto found = support::find_program(toolkit + "/bin/nvcc")) return found;
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> find_driver() {
    void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
    const link_map* loaded = nullptr;
    if (driver == nullptr || dlinfo(driver, RTLD_DI_LINKMAP, &loaded) != 0) return std::nullopt;
    return loaded->l_name;
}

std::optional<std::filesystem::path> find_toolkit() {
    const std::optional<fs::path> nvcc = find_nvcc();
    if (!nvcc) return std::nullopt;
    const fs::path programs = programs_behind_script(*nvcc);
    return (programs.empty() ? fs::canonical(*nvcc).parent_path() : fs::canonical(programs)).parent_path();
}

}  // namespace clinic::toolchain
