#include "clinic_nvcc/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "clinic/toolchain/files.hpp"

namespace clinic::toolchain {
namespace {

/// They choose a GPU, or tune code that the checker builds in one way only.
constexpr std::string_view kIgnoredSwitches =
    "-g --debug -G --device-debug -lineinfo --generate-line-info -use_fast_math --use_fast_math -w --disable-warnings "
    "-v --verbose -m64 -pg --profile -keep --keep -save-temps --save-temps -res-usage --resource-usage -src-in-ptx "
    "--source-in-ptx -extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda -restrict "
    "--restrict -dlto -fPIC -fPIE -pthread -pedantic -forward-unknown-to-host-compiler -forward-unknown-opts "
    "--forward-unknown-to-host-compiler -allow-unsupported-compiler --allow-unsupported-compiler -nodlink "
    "-extra-device-vectorization --extra-device-vectorization -no-compress --no-compress -link --link";
constexpr std::string_view kIgnoredWithValue =
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -ccbin --compiler-bindir -Xptxas "
    "--ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin -maxrregcount --maxrregcount -ftz --ftz -prec-div "
    "--prec-div -prec-sqrt --prec-sqrt -fmad --fmad -cudart --cudart -cudadevrt --cudadevrt -t --threads -m --machine "
    "-O --optimize -dopt --dopt -Werror --Werror -diag-suppress --diag-suppress -keep-dir --keep-dir -split-compile";
constexpr std::string_view kNeedsRealNvcc =
    "-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -E --preprocess -shared --shared -dlto-ir -optix-ir";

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

Words split_list(std::string text) {
    std::replace_if(
        text.begin(), text.end(),
        [](char character) { return character == ',' || character == '\n' || character == '"'; }, ' ');
    return split(text, ' ');
}

class OptionReader {
public:
    explicit OptionReader(Words arguments) : arguments_(std::move(arguments)) {}

    NvccOptions read() {
        for (; at_ < arguments_.size(); ++at_) {
            const std::string argument = arguments_[at_];
            if (!argument.starts_with('-')) {
                options_.request.sources.push_back(argument);
            } else if (!read_switch(argument) && !read_build_option() && !read_output_option()) {
                throw std::runtime_error(
                    fmt::format("unknown option {}. Options for the host compiler follow -Xcompiler.", argument));
            }
        }
        for (const std::string& source : options_.request.sources) {
            const Language by_name = language_of(source);
            options_.units.push_back({.source = source,
                                      .language = by_name == Language::Object ? by_name : language_.value_or(by_name),
                                      .stem = "unit" + std::to_string(options_.units.size()),
                                      .included_first = included_first_,
                                      .relaxed_constexpr = relaxed_constexpr_,
                                      .shares_device_code = relocatable_});
        }
        return std::move(options_);
    }

private:
    /// Takes `-name value`, `-name=value` and, for a name of one letter, `-nvalue`.
    bool takes(std::string_view names) {
        const std::string argument = arguments_[at_];
        const std::string name = argument.substr(0, argument.find('='));
        if (is_listed(argument, names)) {
            if (++at_ == arguments_.size()) throw std::runtime_error(argument + " needs a value after it");
            value_ = arguments_[at_];
        } else if (is_listed(name, names)) {
            value_ = argument.substr(name.size() + 1);
        } else if (is_listed(argument.substr(0, 2), names) && is_listed(argument.substr(0, 2), "-D -U -I -L -l -O")) {
            value_ = argument.substr(2);
        } else {
            return false;
        }
        return true;
    }

    bool read_switch(const std::string& argument) {
        if (is_listed(argument, kNeedsRealNvcc)) {
            throw std::runtime_error(argument + " needs the real nvcc. This one makes checked objects and programs.");
        }
        if (is_listed(argument, "-dc --device-c")) relocatable_ = true;
        for (const ActionFlags& known : kActions) {
            if (!is_listed(argument, known.flags)) continue;
            options_.action = known.action;
            return true;
        }
        if (is_listed(argument, "-MD -MMD --generate-dependencies-with-compile")) {
            options_.write_dependencies = true;
        } else if (is_listed(argument, "-MP --generate-dependency-targets")) {
            options_.phony_dependencies = true;
        } else if (is_listed(argument, "-expt-relaxed-constexpr --expt-relaxed-constexpr")) {
            relaxed_constexpr_ = true;
        } else if (argument == "-fopenmp" || argument.starts_with("-Wl,")) {
            (argument == "-fopenmp" ? options_.request.compile_flags : options_.request.link_flags).push_back(argument);
        } else {
            return is_listed(argument, kIgnoredSwitches) || takes(kIgnoredWithValue) || argument.starts_with("-W");
        }
        return true;
    }

    /// Optimisation, warnings and sanitizers are the checker's to choose.
    void pass_to_host_compiler(const Words& flags) {
        for (const std::string& flag : flags) {
            if (starts_with_any(flag, "-Wl, -l -L")) {
                options_.request.link_flags.push_back(flag);
            } else if (starts_with_any(
                           flag, "-D -U -I -std= -fopenmp -fpermissive -funsigned -fsigned -mavx -msse -mfma -march")) {
                options_.request.compile_flags.push_back(flag);
            }
        }
    }

    bool read_build_option() {
        BuildRequest& request = options_.request;
        if (takes("-D --define-macro")) {
            request.definitions.push_back(value_);
        } else if (takes("-U --undefine-macro")) {
            std::erase_if(request.definitions,
                          [this](const std::string& given) { return given.substr(0, given.find('=')) == value_; });
        } else if (takes("-I --include-path -isystem --system-include")) {
            append(request.include_folders, split(value_, ','));
        } else if (takes("-include --pre-include")) {
            included_first_.push_back(value_);
        } else if (takes("-l --library")) {
            append(request.libraries, split(value_, ','));
        } else if (takes("-L --library-path")) {
            request.link_flags.push_back("-L" + value_);
        } else if (takes("-Xlinker --linker-options")) {
            for (const std::string& flag : split_list(value_)) append(request.link_flags, {"-Xlinker", flag});
        } else if (takes("-Xcompiler --compiler-options")) {
            pass_to_host_compiler(value_.starts_with("-Wl,") ? Words{value_} : split_list(value_));
        } else if (takes("-std --std")) {
            // Our headers need C++17, which accepts nearly all older programs.
            if (value_.starts_with("c++2")) request.compile_flags.push_back("-std=" + value_);
        } else if (takes("-rdc --relocatable-device-code")) {
            relocatable_ = value_ == "true";
        } else if (takes("-default-stream --default-stream")) {
            if (value_ == "per-thread") request.definitions.emplace_back("CUDA_API_PER_THREAD_DEFAULT_STREAM");
        } else if (takes("-x --x")) {
            language_ = value_ == "cu" ? Language::Cuda : value_ == "c" ? Language::C : Language::Cpp;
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
            append(options_.run_arguments, split_list(value_));
        } else if (takes("-optf --options-file")) {
            const std::optional<std::string> text = read_file(value_);
            if (!text || arguments_.size() > kMaxArguments)
                throw std::runtime_error("cannot read the options in " + value_);
            const Words more = split_list(*text);
            arguments_.insert(arguments_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, more.begin(), more.end());
        } else {
            return false;
        }
        return true;
    }

    static constexpr std::size_t kMaxArguments = 10000;  // An options file may name itself.

    Words arguments_;
    std::size_t at_ = 0;
    std::string value_;
    NvccOptions options_;
    std::optional<Language> language_;
    Words included_first_;
    bool relocatable_ = false;
    bool relaxed_constexpr_ = false;
};

}  // namespace

NvccOptions read_nvcc_options(Words arguments) { return OptionReader(std::move(arguments)).read(); }

}  // namespace clinic::toolchain
