// What a teacher sets. docs/teaching/assignments.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clinic/workbook/catalog.hpp"

namespace clinic::grading {

inline constexpr int kDefaultPoints = 10;  ///< For a lesson whose points the assignment does not give.

/// A lesson as part of an assignment.
struct Task {
    workbook::Lesson lesson;      ///< What is to be solved.
    int points = kDefaultPoints;  ///< For a right answer.
};

/// What a teacher's assignment file says.
struct Assignment {
    std::string title = "Kernel Clinic";            ///< Shown on pages and handouts.
    std::vector<Task> tasks;                        ///< In the file's order.
    std::string seed;                               ///< Decides the tests' data and each student's variant.
    std::optional<int> hints;                       ///< How many of each lesson's hints ship. All, when absent.
    bool show_findings = true;                      ///< While students work. Otherwise they see the failed tests alone.
    bool diagnosis = false;                         ///< Asks for a few written lines on each lesson.
    int cpu_seconds = 5;                            ///< For each call of a test.
    int memory_mb = 512;                            ///< The limit for one run of an answer.
    std::string workbook_version;                   ///< That it was written for, if it says.
    std::optional<bool> show_findings_when_marked;  ///< As `show_findings`, when absent.
    bool show_hidden = false;                       ///< Whether marked feedback tells of the hidden cases.
    int diagnosis_points = 0;                       ///< For each lesson, besides its own.
    bool variants = false;                          ///< Each student gets their own, of the lessons that have them.
    std::optional<std::int64_t> due;                ///< In seconds since 1970.
    int due_offset_minutes = 0;                     ///< The teacher's time zone, in which `due` is shown.
    int late_penalty = 0;                           ///< In per cent of a late student's score.
};

/// The file's packs come before `sources`. Throws std::runtime_error with the file, line and field of a fault.
Assignment load_assignment(const std::filesystem::path& file, workbook::Sources sources);

/// Each lesson once, at the default points.
std::vector<Task> tasks_named(const workbook::Catalog& catalog, const std::vector<std::string>& names);

/// The text of a file that load_assignment reads, with its lessons in the folder `pack` beside it.
std::string to_toml(const Assignment& assignment, const std::string& pack);

/// Mistakes in the tags of its own lessons' cases, each as a sentence. It compiles their tests.
std::vector<std::string> warnings_about_tags(const Assignment& assignment);

/// Whether each student has their own form of this task.
bool is_personal(const Assignment& assignment, const Task& task);

/// The name of a student's written answer: vector_add.diagnosis.txt for vector_add.cu.
std::string diagnosis_file(const workbook::Lesson& lesson);

}  // namespace clinic::grading
