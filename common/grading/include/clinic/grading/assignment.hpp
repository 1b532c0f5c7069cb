// What a teacher sets. docs/assignments.md describes the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clinic/workbook/catalog.hpp"

namespace clinic::grading {

inline constexpr int kDefaultPoints = 10;

struct Task {
    workbook::Lesson lesson;
    int points = kDefaultPoints;
};

struct Assignment {
    std::string title = "Kernel Clinic";
    std::vector<Task> tasks;
    std::string seed;
    std::optional<int> hints;   ///< How many of each lesson's hints ship. All, when absent.
    bool show_findings = true;  ///< Otherwise feedback has the failed tests alone.
    bool diagnosis = false;     ///< Asks for a few written lines on each lesson.
    int cpu_seconds = 5;        ///< For each call of a test.
    int memory_mb = 512;
    std::string workbook_version;  ///< That it was written for, if it says.
};

/// The file's packs come before `sources`. Throws std::runtime_error with the file, line and field of a fault.
Assignment load_assignment(const std::filesystem::path& file, workbook::Sources sources);

/// Each lesson once, at the default points.
std::vector<Task> tasks_named(const workbook::Catalog& catalog, const std::vector<std::string>& names);

/// The text of a file that load_assignment reads, with its lessons in the folder `pack` beside it.
std::string to_toml(const Assignment& assignment, const std::string& pack);

/// The name of a student's written answer: vector_add.diagnosis.txt for vector_add.cu.
std::string diagnosis_file(const workbook::Lesson& lesson);

}  // namespace clinic::grading
