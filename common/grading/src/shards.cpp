#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "clinic/grading/grade.hpp"
#include "clinic/support/files.hpp"
#include "judging/judge.hpp"
#include "outputs/outputs.hpp"
#include "outputs/overrides.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

Results read_shard(const fs::path& folder) {
    const fs::path file = folder / "results.json";
    const auto text = support::read_file(file);
    if (!text) throw std::runtime_error(fmt::format("there is no {}. Has that shard finished?", file.string()));
    try {
        Results shard = results_from_json(*text);
        // They may have been written since the shard was graded.
        apply_overrides(overrides_in(folder), shard);
        return shard;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

void add_shard(Results& all, const Results& shard) {
    all.students.insert(all.students.end(), shard.students.begin(), shard.students.end());
    all.unplaced.insert(all.unplaced.end(), shard.unplaced.begin(), shard.unplaced.end());
    for (const std::string& warning : shard.warnings) {
        if (std::count(all.warnings.begin(), all.warnings.end(), warning) == 0) all.warnings.push_back(warning);
    }
    if (!is_listed(shard.isolation, all.isolation)) all.isolation += ' ' + shard.isolation;
}

}  // namespace

Shard parse_shard(const std::string& text) {
    const Words parts = support::split(text, '/');
    if (parts.size() == 2 && is_digits(parts[0] + parts[1]) && text.size() < 10) {
        const Shard shard{static_cast<unsigned>(std::stoul(parts[0])), static_cast<unsigned>(std::stoul(parts[1]))};
        if (shard.index >= 1 && shard.index <= shard.count) return shard;
    }
    throw std::runtime_error(fmt::format("`{}` is not a shard. Write I/N, with I from 1 to N, such as 2/8.", text));
}

Results merge(const std::vector<fs::path>& shard_folders, const OutputOptions& output) {
    Results all = read_shard(shard_folders.front());
    std::set<unsigned> seen{all.shard.index};
    for (auto folder = shard_folders.begin() + 1; folder != shard_folders.end(); ++folder) {
        const Results shard = read_shard(*folder);
        if (shard.batch != all.batch || shard.shard.count != all.shard.count) {
            throw std::runtime_error(
                fmt::format("{} and {} differ in their assignment, students, version or number of shards.",
                            shard_folders.front().string(), folder->string()));
        }
        if (!seen.insert(shard.shard.index).second)
            throw std::runtime_error(fmt::format("shard {} is there twice. Name each once.", shard.shard.index));
        add_shard(all, shard);
    }
    for (unsigned index = 1; index <= all.shard.count; ++index) {
        if (seen.count(index) != 0) continue;
        throw std::runtime_error(
            fmt::format("shard {0}/{1} is missing. Grade it with --shard {0}/{1}.", index, all.shard.count));
    }
    all.shard = {};

    prepare_outputs(output, all.title);
    for (const fs::path& folder : shard_folders) {
        std::error_code ignored;
        fs::copy(verdicts_folder(folder), verdicts_folder(output.folder),
                 fs::copy_options::recursive | fs::copy_options::skip_existing, ignored);
    }
    write_outputs(all, output);
    return all;
}

}  // namespace clinic::grading
