// Compiles a lesson's test when it is first needed, and keeps it by content.
#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/catalog.hpp"
#include "clinic/workbook/check.hpp"
#include "file_lock.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

std::string headers_in(const fs::path& folder) {
    std::vector<fs::path> headers;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".hpp" || entry.path().extension() == ".h") headers.push_back(entry.path());
    }
    std::sort(headers.begin(), headers.end());
    std::string text;
    for (const fs::path& header : headers) text += support::read_file(header).value_or("");
    return text;
}

std::string size_and_date(const fs::path& file) {
    std::error_code ignored;
    return fmt::format("{} {}", fs::file_size(file, ignored),
                       fs::last_write_time(file, ignored).time_since_epoch().count());
}

class TestCompiler {
public:
    TestCompiler() : include_(toolchain::installation().data / "testing") {
        auto compiler = support::find_program(CLINIC_BUILT_WITH);
        if (!compiler) compiler = toolchain::find_clang();
        if (!compiler) throw std::runtime_error("there is no C++ compiler. `clinic doctor` says how to get one.");
        compiler_ = *compiler;
        std::string identity = compiler_.string() + size_and_date(compiler_) + CLINIC_CATCH_MAJOR;
        for (const char* header : {"catch2/catch.hpp", "catch2/catch_version_macros.hpp"}) {
            identity += size_and_date(include_ / header);
        }
        for (const char* part : {"testing", "report", "runner"}) our_headers_ += headers_in(include_ / "clinic" / part);
        folder_ = toolchain::cache_folder() / "tests" / support::fingerprint(identity + our_headers_);
        // Hidden cases are kept here, and some sandboxes rely on permissions alone.
        std::error_code ignored;
        fs::create_directories(folder_, ignored);
        fs::permissions(folder_, fs::perms::owner_all, ignored);
    }

    fs::path build(const Lesson& lesson, const fs::path& source) const {
        const auto text = support::read_file(source);
        if (!text) throw std::runtime_error(shown_path(source) + " is missing, so the lesson cannot be checked.");
        const std::string key =
            support::fingerprint(our_headers_ + lesson.place.string() + *text + headers_in(lesson.folder()));
        // A package has the stock lessons' tests, compiled with the program that loads them.
        fs::path packaged = toolchain::installation().data / "built-tests" / (key + ".so");
        if (fs::exists(packaged)) return packaged;
        fs::path library = folder_ / (key + ".so");
        if (fs::exists(library)) return library;

        const FileLock lock(folder_ / (key + ".lock"));
        if (fs::exists(library)) return library;
        const std::vector<std::string> plain{"-shared", source.lexically_relative(lesson.root)};
        std::vector<std::string> quick = plain;
        quick.insert(quick.end(), {"-include", precompiled_header()});
        if (compile(quick, lesson.root, library).succeeded()) return library;
        // A compiler may refuse a precompiled header for reasons of its own, such as a header's changed date.
        const support::ProcessResult result = compile(plain, lesson.root, library);
        if (result.succeeded()) return library;
        constexpr std::size_t kShownBytes = 3000;
        throw std::runtime_error(fmt::format("the lesson's test, {}, does not compile:\n{}", shown_path(source),
                                             result.errors.substr(0, kShownBytes)));
    }

private:
    /// Both compilers use header.gch in place of a header that is named by -include.
    fs::path precompiled_header() const {
        fs::path header = folder_ / "lesson_test.hpp";
        const fs::path compiled = folder_ / "lesson_test.hpp.gch";
        const FileLock lock(folder_ / "header.lock");
        if (!fs::exists(compiled)) {
            support::write_file(header, "#include \"clinic/testing/lesson.hpp\"\n");
            compile({"-x", "c++-header", header}, folder_, compiled);
        }
        return header;
    }

    support::ProcessResult compile(const std::vector<std::string>& input, const fs::path& directory,
                                   const fs::path& output) const {
        // The caller holds the lock. What a killed compiler left is removed by the next.
        const fs::path partial = output.string() + ".partial";
        fs::remove(partial);
        support::Command command{
            {compiler_, "-std=c++20", "-fPIC", "-pipe", "-ffp-contract=off",
             std::string("-DCLINIC_CATCH_VERSION=") + CLINIC_CATCH_MAJOR, "-I", include_, "-o", partial},
            directory};
        command.arguments.insert(command.arguments.end(), input.begin(), input.end());
        const runner::Supervised ended = runner::supervise(command, {});
        if (ended.stop == runner::Stop::Interrupt) throw runner::Interrupted();
        if (ended.process.succeeded()) fs::rename(partial, output);
        return ended.process;
    }

    fs::path include_;
    std::string our_headers_;
    fs::path compiler_;
    fs::path folder_;
};

}  // namespace

fs::path built_test(const Lesson& lesson, Cases cases) {
    static const TestCompiler compiler;
    return compiler.build(lesson, cases == Cases::Hidden ? lesson.hidden_test() : lesson.visible_test());
}

}  // namespace clinic::workbook
