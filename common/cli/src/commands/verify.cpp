#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "clinic/runner/machine.hpp"
#include "clinic/workbook/authoring.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class VerifyCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.texts("lessons", names_, "LESSON",
                        "Lessons or chapters; unless given, all of the pack's, or all of ours");
        arguments.flag("-v,--verbose", verbose_, "Also show why each wrong fix was refused");
        arguments.count("-j,--jobs", jobs_, "Lessons to prove at once");
        arguments.count("--variants", variants_, "Variants to prove of each lesson that has them; 1 unless given");
        arguments.backend(options_.backend);
        arguments.text("--seed", options_.policy.seed, "TEXT", "Use other test data and other variants");
        arguments.count("--seeds", seeds_, "How many sets of test data; unless given, 30 in a pack and 2 in ours");
        arguments.example("clinic verify --pack my-course");
    }

    int run(Context& context) override {
        runner::usable_backend(options_.backend);
        choose_lessons(context);
        if (lessons_.empty() && faulty_ == 0) throw std::runtime_error("there are no lessons to verify.");
        const std::size_t total = lessons_.size() + faulty_;
        runner::catch_interrupts();
        std::vector<std::thread> workers(std::clamp<std::size_t>(lessons_.size(), 1, jobs_));
        for (std::thread& worker : workers) worker = std::thread([this] { work(); });
        for (std::thread& worker : workers) worker.join();
        if (runner::interrupted()) throw runner::Interrupted();
        fmt::print("{} of {} proved.\n", total - faulty_, counted(total, "lesson"));
        return faulty_ == 0 ? kAllIsWell : kProgramAtFault;
    }

private:
    void choose_lessons(Context& context) {
        const workbook::Catalog& catalog = context.catalog();
        for (const std::string& name : names_) {
            const std::size_t before = lessons_.size();
            for (const workbook::Lesson& lesson : catalog.lessons()) {
                if (lesson.chapter == workbook::without_number(name)) lessons_.push_back(&lesson);
            }
            if (lessons_.size() == before) lessons_.push_back(&catalog.find(name));
        }
        if (!names_.empty()) return;

        const std::vector<std::string>& packs = context.options.packs;
        const auto is_wanted = [&packs](const std::filesystem::path& root) {
            return packs.empty() || std::any_of(packs.begin(), packs.end(), [&root](const std::string& pack) {
                       return std::filesystem::equivalent(pack, root);
                   });
        };
        for (const workbook::Lesson& lesson : catalog.lessons()) {
            if (is_wanted(lesson.root)) lessons_.push_back(&lesson);
        }
        for (const workbook::BrokenLesson& lesson : catalog.broken()) {
            if (is_wanted(lesson.root)) present(lesson.id, {{"the manifest", false, lesson.message}});
        }
    }

    void work() {
        for (std::size_t index = next_++; index < lessons_.size() && !runner::interrupted(); index = next_++) {
            const workbook::Lesson& lesson = *lessons_[index];
            workbook::CheckOptions options = options_;
            const unsigned usual_seeds = lesson.root == workbook::stock_root() ? 2 : 30;
            options.further_seeds = (seeds_ != 0 ? seeds_ : usual_seeds) - 1;
            try {
                std::vector<workbook::Proof> proofs = workbook::verify(lesson, options);
                const std::vector<workbook::Proof> of_variants = workbook::verify_variants(lesson, variants_, options);
                proofs.insert(proofs.end(), of_variants.begin(), of_variants.end());
                present(lesson.id, proofs);
            } catch (const runner::Interrupted&) {
                return;
            } catch (const std::exception& error) {
                present(lesson.id, {{"the check", false, error.what()}});
            }
        }
    }

    void present(const std::string& id, const std::vector<workbook::Proof>& proofs) {
        const std::lock_guard lock(mutex_);
        const report::TextStyle style = style_for(stdout);
        const auto mark = [&style](bool good) {
            return good ? paint("ok  ", Role::Good, style) : paint("FAIL", Role::Bad, style);
        };
        const bool sound = std::all_of(proofs.begin(), proofs.end(), [](const auto& proof) { return proof.holds; });
        faulty_ += sound ? 0 : 1;
        fmt::print("{} {}\n", mark(sound), report::printable(id));
        constexpr std::string_view kMargin = "           ";
        for (const workbook::Proof& proof : proofs) {
            if (proof.holds && !proof.is_warning && !verbose_) continue;
            const std::string text = indented(proof.subject + ": " + proof.detail, kMargin);
            fmt::print("  {} {}", proof.is_warning ? "note" : mark(proof.holds), text.substr(kMargin.size()));
        }
    }

    std::vector<std::string> names_;
    workbook::CheckOptions options_;
    bool verbose_ = false;
    unsigned seeds_ = 0;
    unsigned variants_ = 1;
    unsigned jobs_ = runner::machine_share().cores;
    std::vector<const workbook::Lesson*> lessons_;
    std::atomic<std::size_t> next_ = 0;
    std::size_t faulty_ = 0;
    std::mutex mutex_;
};

const Registration<VerifyCommand> kVerify{"verify", Audience::Teacher,
                                          "Prove that bugs fail, fixes pass and wrong fixes fail"};

}  // namespace
}  // namespace clinic::cli
