// Loads one lesson's test and runs Catch2's own main on it. The learner's code is never loaded here.
#include <dlfcn.h>

#include <cstdio>
#include <exception>

#include "session.hpp"

extern "C" int __real_main(int count, char** words);

extern "C" int __wrap_main(int count, char** words) try {
    if (count != 2) throw std::runtime_error("this program is started by `clinic check`.");
    clinic::testing::Session& session = clinic::testing::session();
    session.job = clinic::runner::take_job(words[1]);
    session.backend = clinic::toolchain::make_backend(session.job.backend);
    session.results.report.tests.emplace();
    if (dlopen(session.job.test_library.c_str(), RTLD_NOW) == nullptr) throw std::runtime_error(dlerror());

    // Newer versions of Catch2 shuffle the cases unless told otherwise.
    std::string order_option = "--order";
    std::string order = "decl";
    char* catch_words[] = {words[0], order_option.data(), order.data(), nullptr};
    const int status = __real_main(3, catch_words);
    clinic::runner::write_results(session.job, session.results);
    return status;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
