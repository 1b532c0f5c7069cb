// Loads one lesson's test and runs Catch2's own main on it. The learner's code is never loaded here.
#include <dlfcn.h>

#include <cstdio>
#include <exception>

#include "session.hpp"

extern "C" int __real_main(int count, const char** words);

extern "C" int __wrap_main(int count, char** words) try {
    if (count != 2) throw std::runtime_error("this program is started by `clinic check`.");
    clinic::testing::Session& session = clinic::testing::session();
    session.job = clinic::runner::take_job(words[1]);
    session.backend = clinic::toolchain::make_backend(session.job.backend);
    session.results.report.tests.emplace();
    if (dlopen(session.job.test_library.c_str(), RTLD_NOW) == nullptr) throw std::runtime_error(dlerror());

    session.results.evidence = session.job.evidence;

    // Unless told otherwise, Catch2 skips a case that is tagged [.], and its newer versions shuffle the cases.
    std::vector<const char*> catch_words{words[0], "*", "--order", "decl"};
    if (!session.job.policy.show_catch_output) catch_words.insert(catch_words.end(), {"--out", "/dev/null"});
    const int status = __real_main(static_cast<int>(catch_words.size()), catch_words.data());
    clinic::testing::end_session();
    clinic::runner::write_results(session.job, session.results);
    return status;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
