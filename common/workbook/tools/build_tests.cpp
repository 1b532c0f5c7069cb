// Compiles every stock lesson's tests into a folder, for a package to carry.
#include <atomic>
#include <cstdio>
#include <future>

#include "clinic/runner/machine.hpp"
#include "clinic/workbook/catalog.hpp"
#include "clinic/workbook/check.hpp"

int main(int count, char** words) try {
    using namespace clinic::workbook;
    if (count != 2) throw std::runtime_error("usage: clinic-build-tests FOLDER");
    const std::filesystem::path folder = words[1];
    std::filesystem::create_directories(folder);
    const Catalog catalog;
    std::atomic<std::size_t> next{0};
    const auto build = [&] {
        const auto keep = [&folder](const std::filesystem::path& test) { copy_file(test, folder / test.filename()); };
        for (std::size_t index = 0; (index = next++) < catalog.lessons().size();) {
            const Lesson& lesson = catalog.lessons()[index];
            keep(built_test(lesson));
            if (exists(lesson.hidden_test())) keep(built_test(lesson, Cases::Hidden));
        }
    };
    std::vector<std::future<void>> builders(clinic::runner::machine_share().jobs(std::uint64_t{1} << 30));
    for (std::future<void>& builder : builders) builder = std::async(std::launch::async, build);
    for (std::future<void>& builder : builders) builder.get();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
