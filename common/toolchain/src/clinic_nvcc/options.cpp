#include "clinic_nvcc/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/nvcc_command.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

/// They choose a GPU, or tune code that the checker builds in one way only.
constexpr std::string_view kIgnoredSwitches =
    "-g --debug -lineinfo --generate-line-info -w --disable-warnings -v --verbose -m64 --m64 -pg --profile -keep "
    "--keep "
    "-save-temps --save-temps -res-usage --resource-usage -src-in-ptx --source-in-ptx -extended-lambda "
    "--extended-lambda -expt-extended-lambda --expt-extended-lambda -restrict --restrict -dlto --dlink-time-opt -lto "
    "--lto -forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -forward-unknown-to-host-linker "
    "--forward-unknown-to-host-linker -forward-unknown-opts --forward-unknown-opts -allow-unsupported-compiler "
    "--allow-unsupported-compiler -nodlink --no-device-link -extra-device-vectorization --extra-device-vectorization "
    "-no-compress --no-compress -link --link -err-no --display-error-number -use-local-env --use-local-env -ewp "
    "--extensible-whole-program -objtemp --objdir-as-tempdir -keep-device-functions --keep-device-functions";
constexpr std::string_view kIgnoredWithValue =
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -ccbin --compiler-bindir -Xptxas "
    "--ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin -Xarchive --archive-options -cudart --cudart "
    "-cudadevrt --cudadevrt -t --threads -m --machine -O --optimize -dopt --dopt -Werror --Werror -diag-suppress "
    "--diag-suppress -diag-warn --diag-warn -diag-error --diag-error -keep-dir --keep-dir -split-compile "
    "--split-compile -ldir --libdevice-directory -opt-info --optimization-info -compress-mode --compress-mode "
    "-static-global-template-stub --static-global-template-stub -Ofc --Ofast-compile -time --time";
/// They matter only when the real nvcc builds for a GPU.
constexpr std::string_view kGpuSwitches = "-G --device-debug -use_fast_math --use_fast_math";
constexpr std::string_view kGpuWithValue =
    "-maxrregcount --maxrregcount -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad --fmad";
/// A Makefile often hands nvcc the flags that it hands g++.
constexpr std::string_view kHostCompilerPrefixes = "-W --W -f -m -g -pthread -pedantic -pipe -rdynamic";
constexpr std::string_view kNeedsRealNvcc =
    "-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -E --preprocess -shared --shared -ltoir -optix-ir";

struct ActionFlags {
    const char* flags;
    NvccAction action;
};

constexpr std::array<ActionFlags, 7> kActions{{
    {"-c --compile -dc --device-c -dw --device-w", NvccAction::Compile},
    {"-dlink --device-link", NvccAction::DeviceLink},
    {"-lib --lib", NvccAction::Archive},
    {"-M -MM --generate-dependencies --generate-nonsystem-dependencies", NvccAction::ListDependencies},
    {"-run --run", NvccAction::Run},
    {"-V --version", NvccAction::Version},
    {"-h --help", NvccAction::Help},
}};

support::Words split_list(std::string text) {
    std::replace_if(
        text.begin(), text.end(),
        [](char character) { return character == ',' || character == '\n' || character == '"'; }, ' ');
    return support::split(text, ' ');
}

class OptionReader {
public:
    explicit OptionReader(support::Words arguments) : arguments_(std::move(arguments)) {}

    NvccOptions read() {
        for (; at_ < arguments_.size(); ++at_) {
            const std::string argument = arguments_[at_];
            if (!argument.starts_with('-')) {
                options_.request.sources.push_back(argument);
            } else if (!read_action(argument) && !read_build_option(argument) && !read_output_option()) {
                throw std::runtime_error(
                    fmt::format("unknown option {}. Options for the host compiler follow -Xcompiler.", argument));
            }
        }
        options_.units = units_of(options_.request);
        return std::move(options_);
    }

    /// Gives the words that are not about how to build.
    support::Words read_into(BuildRequest& request) {
        options_.request = std::move(request);
        support::Words others;
        for (; at_ < arguments_.size(); ++at_) {
            const std::string argument = arguments_[at_];
            if (!read_build_option(argument) && !takes("-o")) others.push_back(argument);
        }
        request = std::move(options_.request);
        return others;
    }

private:
    /// Takes `-name value`, `-name=value` and, for a name of one letter, `-nvalue`.
    bool takes(std::string_view names) {
        const std::string argument = arguments_[at_];
        const std::string name = argument.substr(0, argument.find('='));
        if (support::is_listed(argument, names)) {
            if (++at_ == arguments_.size()) throw std::runtime_error(argument + " needs a value after it");
            value_ = arguments_[at_];
        } else if (support::is_listed(name, names)) {
            value_ = argument.substr(name.size() + 1);
        } else if (support::is_listed(argument.substr(0, 2), names) &&
                   support::is_listed(argument.substr(0, 2), "-D -U -I -L -l -O")) {
            value_ = argument.substr(2);
        } else {
            return false;
        }
        return true;
    }

    void note(std::string option) { options_.request.nvcc_options.push_back(std::move(option)); }

    bool read_action(const std::string& argument) {
        if (support::is_listed(argument, "-dc --device-c")) note("-rdc=true");
        for (const ActionFlags& known : kActions) {
            if (!support::is_listed(argument, known.flags)) continue;
            options_.action = known.action;
            return true;
        }
        if (support::is_listed(
                argument,
                "-MD -MMD --generate-dependencies-with-compile --generate-nonsystem-dependencies-with-compile")) {
            options_.write_dependencies = true;
        } else if (support::is_listed(argument, "-MP --generate-dependency-targets")) {
            options_.phony_dependencies = true;
        } else {
            return false;
        }
        return true;
    }

    /// Optimisation, warnings and sanitizers are the checker's to choose.
    void pass_to_host_compiler(const support::Words& flags) {
        for (const std::string& flag : flags) {
            if (support::starts_with_any(flag, "-Wl, -l -L")) {
                options_.request.link_flags.push_back(flag);
            } else if (flag.starts_with("-std=")) {
                choose_standard(flag.substr(5));
            } else if (support::starts_with_any(
                           flag, "-D -U -I -fopenmp -fpermissive -funsigned -fsigned -mavx -msse -mfma -march")) {
                options_.request.compile_flags.push_back(flag);
            }
        }
    }

    /// It may be written as g++ has it, such as gnu++1y. One for C is left out.
    void choose_standard(const std::string& name) {
        const std::string year = name.substr(name.rfind('+') + 1);
        if (!support::contains(name, "++")) return;
        note(year.starts_with('2') ? "-std=c++20" : support::is_listed(year, "17 1z") ? "-std=c++17" : "-std=c++14");
    }

    bool read_build_option(const std::string& argument) {
        if (support::is_listed(argument, kNeedsRealNvcc)) {
            throw std::runtime_error(argument + " needs the real nvcc. This one makes checked objects and programs.");
        }
        if (support::is_listed(argument, kIgnoredSwitches) || takes(kIgnoredWithValue) || read_meaning(argument) ||
            read_files_and_macros()) {
            return true;
        }
        if (!support::starts_with_any(argument, kHostCompilerPrefixes)) return false;
        pass_to_host_compiler({argument});
        return true;
    }

    bool read_meaning(const std::string& argument) {
        if (support::is_listed(argument, kGpuSwitches)) {
            note(argument);
        } else if (takes(kGpuWithValue)) {
            note(argument.substr(0, argument.find('=')) + "=" + value_);
        } else if (support::is_listed(argument, "-expt-relaxed-constexpr --expt-relaxed-constexpr")) {
            note("--expt-relaxed-constexpr");
        } else if (takes("-std --std")) {
            choose_standard(value_);
        } else if (takes("-rdc --relocatable-device-code")) {
            note("-rdc=" + value_);
        } else if (takes("-x --x")) {
            note("-x=" + value_);
        } else if (takes("-default-stream --default-stream")) {
            if (value_ == "per-thread") options_.request.definitions.emplace_back("CUDA_API_PER_THREAD_DEFAULT_STREAM");
        } else {
            return false;
        }
        return true;
    }

    bool read_files_and_macros() {
        BuildRequest& request = options_.request;
        if (takes("-D --define-macro")) {
            request.definitions.push_back(value_);
        } else if (takes("-U --undefine-macro")) {
            std::erase_if(request.definitions,
                          [this](const std::string& given) { return given.substr(0, given.find('=')) == value_; });
        } else if (takes("-I --include-path -isystem --system-include")) {
            support::append(request.include_folders, support::split(value_, ','));
        } else if (takes("-include --pre-include")) {
            for (const std::string& header : support::split(value_, ',')) note("-include=" + header);
        } else if (takes("-l --library")) {
            support::append(request.libraries, support::split(value_, ','));
        } else if (takes("-L --library-path")) {
            support::append(request.link_flags, prefixed("-L", support::split(value_, ',')));
        } else if (takes("-Xlinker --linker-options")) {
            support::append(request.link_flags, prefixed("-Wl,", split_list(value_)));
        } else if (takes("-Xcompiler --compiler-options")) {
            pass_to_host_compiler(value_.starts_with("-Wl,") ? support::Words{value_} : split_list(value_));
        } else {
            return false;
        }
        return true;
    }

    bool read_output_option() {
        if (takes("-o --output-file")) {
            options_.output = value_;
        } else if (takes("-odir --output-directory")) {
            options_.output_folder = value_;
        } else if (takes("-MF --dependency-output")) {
            options_.dependency_file = value_;
        } else if (takes("-MT --dependency-target-name")) {
            options_.dependency_target = value_;
        } else if (takes("-run-args --run-args")) {
            support::append(options_.run_arguments, split_list(value_));
        } else if (takes("-optf --options-file")) {
            const std::optional<std::string> text = support::read_file(value_);
            if (!text || arguments_.size() > kMaxArguments)
                throw std::runtime_error("cannot read the options in " + value_);
            const support::Words more = split_list(*text);
            arguments_.insert(arguments_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, more.begin(), more.end());
        } else {
            return false;
        }
        return true;
    }

    static constexpr std::size_t kMaxArguments = 10000;  // An options file may name itself.

    support::Words arguments_;
    std::size_t at_ = 0;
    std::string value_;
    NvccOptions options_;
};

}  // namespace

NvccOptions read_nvcc_options(support::Words arguments) { return OptionReader(std::move(arguments)).read(); }

void take_nvcc_options(support::Words& words, BuildRequest& request) { words = OptionReader(words).read_into(request); }

}  // namespace clinic::toolchain
