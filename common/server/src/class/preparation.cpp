#include "class/preparation.hpp"

#include "clinic/workbook/check.hpp"

namespace clinic::server {
namespace {

/// A large course would otherwise fill the cache with tests that may never be asked for.
constexpr int kMostPrepared = 2000;

}  // namespace

JobResult prepare_variant(const Job& job, Coursework& coursework) {
    // The job is in nobody's name, so that it takes no student's turn.
    workbook::built_test(coursework.lesson(job.source, job.lesson, "en"));
    return {.view = "null"};
}

Preparation::Preparation(Coursework& coursework, const grading::Roster& roster, Queue& queue)
    : thread_([this, &coursework, &roster, &queue] {
          int count = 0;
          for (const workbook::Lesson& lesson : coursework.outline("en")) {
              if (!coursework.is_personal(lesson.id)) continue;
              for (const grading::RosterEntry& student : roster) {
                  if (++count > kMostPrepared || !wait_until_idle(queue)) return;
                  queue.submit({{.action = "prepare", .lesson = lesson.id, .source = student.id}});
              }
          }
      }) {}

Preparation::~Preparation() {
    is_closing_ = true;
    thread_.join();
}

bool Preparation::wait_until_idle(Queue& queue) const {
    while (!is_closing_ && !queue.is_idle()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return !is_closing_;
}

}  // namespace clinic::server
