#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "class/data_folder.hpp"
#include "class/preparation.hpp"
#include "class/teacher_routes.hpp"
#include "clinic/runner/machine.hpp"
#include "clinic/server/serve.hpp"
#include "clinic/support/files.hpp"
#include "http/entrance.hpp"
#include "http/listener.hpp"
#include "jobs/perform.hpp"
#include "learner/learner_routes.hpp"

namespace clinic::server {
namespace {

namespace fs = std::filesystem;

runner::Sandbox sandbox_for(const ClassOptions& setting, const grading::Assignment& assignment) {
    const auto refuse = [](const std::string& reason) {
        return std::runtime_error(
            "a class needs a sandbox that hides this machine's files from the students' programs, so the server was "
            "not started.\n" +
            reason +
            "Install bubblewrap, or use Linux 5.13 or later with Landlock. docs/teaching/lab-server.md says more.");
    };
    std::optional<runner::Sandbox> sandbox;
    try {
        sandbox = runner::Sandbox::open(setting.isolation, "cpu");
    } catch (const runner::NoSandbox& error) {
        throw refuse(error.failures);
    }
    if (!sandbox->hides_files()) throw refuse(fmt::format("The isolation `{}` does not.\n", sandbox->isolation()));

    std::vector<fs::path> secrets{setting.assignment, setting.roster, setting.data};
    for (const grading::Task& task : assignment.tasks) secrets.push_back(task.lesson.root);
    for (const fs::path& secret : secrets) {
        if (sandbox->offers(fs::weakly_canonical(fs::absolute(secret)))) {
            throw std::runtime_error(secret.string() +
                                     " lies among the system's libraries, which students' programs can read. Move it.");
        }
    }
    return *sandbox;
}

JobResult check_in_sandbox(const Job& job, Coursework& coursework, const runner::Sandbox& sandbox) {
    std::optional<workbook::Lesson> lesson;
    if (job.lesson != kPlayground) lesson = coursework.lesson(job.student, job.lesson, "en");
    const support::TemporaryFolder folder;
    Bench bench{lesson ? &*lesson : nullptr, lesson ? lesson->file : kPlaygroundFile,
                grading::within_limits(coursework.assignment(), sandbox)};
    bench.options.directory = folder.path();
    support::write_file(folder.path() / bench.file, job.source);
    return perform(job, bench);
}

/// Saved work must never be judged against another task than the one that it was written for.
void adopt_assignment(Store& store, const Coursework& coursework, const ClassOptions& setting) {
    const grading::Assignment& assignment = coursework.assignment();
    const auto refuse = [&setting](const std::string& difference) {
        return std::runtime_error(fmt::format("{} holds work on {}. Undo that change, or choose a new --data folder.",
                                              setting.data.string(), difference));
    };
    store.atomically([&] {
        if (store.setting("id").is_null()) store.set("id", new_secret());
        bool has_lesson_in_common = false;
        for (const grading::Task& task : assignment.tasks) {
            const std::string& id = task.lesson.id;
            const std::string recipe = support::read_file(task.lesson.variants_file()).value_or("");
            const std::string form = coursework.is_personal(id) ? hash_of(assignment.seed + '\n' + recipe) : "public";
            const bool is_begun = !store.row("SELECT 1 FROM files WHERE lesson = ? LIMIT 1", {id}).is_null();
            if (is_begun && store.setting("form of " + id) != form)
                throw refuse(fmt::format("other variants of {}: `variants`, `seed` or variants.toml has changed", id));
            store.set("form of " + id, form);
            has_lesson_in_common |= is_begun;
        }
        if (!has_lesson_in_common && !store.row("SELECT 1 FROM files WHERE lesson != ?", {kPlayground}).is_null())
            throw refuse("other lessons than this assignment's");
        // A time that was set on the board stands until the file's own is changed.
        const Json due = assignment.due ? Json(*assignment.due) : Json();
        if (store.setting("due in the file") != due) store.set("due", due);
        store.set("due in the file", due);
    });
}

Queue::Capacity capacity_for(const ClassOptions& setting, const grading::Assignment& assignment) {
    constexpr unsigned kJobsForEachCore = 4;
    constexpr std::uint64_t kMbForTheTests = 128;
    runner::Share share = runner::machine_share();
    // With one place, a single endless loop would make everyone wait out our patience.
    const unsigned quick = setting.jobs != 0 ? setting.jobs : std::max(share.cores, 2U);
    share.cores = quick * kJobsForEachCore;
    const unsigned all = share.jobs((assignment.memory_mb + kMbForTheTests) << 20);
    return {std::min(quick, all), all};
}

}  // namespace

void serve_class(const ClassOptions& setting, const ServeOptions& options) {
    const grading::Roster roster = grading::read_roster(setting.roster);
    const grading::Assignment assignment = grading::load_assignment(setting.assignment, setting.sources);
    const runner::Sandbox sandbox = sandbox_for(setting, assignment);
    const DataFolder data(setting.data);
    Coursework coursework(assignment, fs::absolute(data.scratch()));
    // A test that does not compile is the teacher's to mend, and nobody should have to wait for one that does.
    for (const workbook::Lesson& lesson : coursework.outline("en")) workbook::built_test(lesson);

    const Workers workers([&](const std::string& request) {
        return answer_job(request, [&](const Job& job) {
            if (job.action == "prepare") return prepare_variant(job, coursework);
            return job.action == "grade" ? mark_class(job, assignment, roster, setting)
                                         : check_in_sandbox(job, coursework, sandbox);
        });
    });
    // Only now, since a sandbox may run as another user, who must read what the workers write for it.
    umask(S_IRWXG | S_IRWXO);
    Listener listener(options, false);
    const Address address(options, listener.port());
    Store store(data.store());
    adopt_assignment(store, coursework, setting);
    Links links(store, roster, data.links(), address.url());

    const Classroom room{store, coursework, options.language};
    Board board(room);
    Queue queue(workers, capacity_for(setting, assignment), options.remark);
    const Preparation preparation(coursework, roster, queue);
    Marking marking(room, workers, setting);
    Routes routes = student_routes(room);
    const auto desk_of = [&room](const std::string& student) { return std::make_shared<StudentDesk>(room, student); };
    std::ranges::move(learner_routes(desk_of, queue), std::back_inserter(routes));
    const auto student_with = [&](const std::string& hash) {
        std::optional<std::string> student = links.student_with(hash);
        if (student) board.note_presence(*student);
        return student;
    };
    const auto teacher_with = [&links](const std::string& hash) {
        return links.is_teachers(hash) ? std::optional<std::string>("teacher") : std::nullopt;
    };
    Entrance entrance(address, {{"learn", student_with, routes},
                                {"teach", teacher_with, teacher_routes({room, board, links, marking, queue})}});

    const auto announce = [&] {
        options.on_ready(links.new_teachers_link(false));
        if (links.unlisted() != 0) {
            options.remark(fmt::format(
                "links.csv has lost {} of the links. They still work; the board can replace them.", links.unlisted()));
        }
        if (!listener.is_loopback() && !address.url().starts_with("https://"))
            options.remark(
                "links and work cross the network unencrypted. docs/teaching/lab-server.md shows how to add TLS.");
    };
    listener.run([&entrance](const Request& request) { return entrance.admit(request); }, announce);
}

}  // namespace clinic::server
