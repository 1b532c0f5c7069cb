#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "variants/variant_recipe.hpp"
#include "verify/proofs.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

/// A text that no longer stands in any file would leave every variant with the public words.
Proof prove_texts(const Lesson& lesson, const Recipe& recipe) {
    std::string files = support::read_file(lesson.solution()).value_or("");
    for (const fs::directory_entry& entry : fs::directory_iterator(lesson.folder())) {
        if (entry.path() != lesson.variants_file()) files += support::read_file(entry.path()).value_or("");
    }
    std::erase(files, '\r');
    for (const Choice& choice : recipe.choices) {
        for (const std::string& text : choice.options.front().texts) {
            if (files.find(text) != std::string::npos) continue;
            return {"variants.toml", false, fmt::format("`{}` replaces `{}`, which no file has", choice.name, text)};
        }
    }
    const VariantCount count = count_variants(lesson);
    return {"variants.toml", true, fmt::format("gives {} variants of {} tasks", count.variants, count.tasks)};
}

class Sample {
public:
    Sample(const Lesson& lesson, const Recipe& recipe, const CheckOptions& options, std::vector<Proof>& proofs)
        : lesson_(lesson), recipe_(recipe), options_(options), proofs_(proofs) {}

    void prove(const Picks& picks) {
        const Variant variant = made(picks);
        add(variant, prove_original(variant.lesson, options_));
        add(variant, prove_solution(variant.lesson, options_));
        add(variant, refusal_of(variant, "the public solution", lesson_.solution()));
        // The nearest classmates differ in one choice, by one step.
        for (std::size_t index = 0; index < picks.options.size(); ++index) {
            Picks other = picks;
            other.options[index] = (picks.options[index] + 1) % recipe_.choices[index].options.size();
            const Variant classmate = made(other);
            add(variant, refusal_of(variant, "the solution of " + classmate.task, classmate.lesson.solution()));
        }
        for (std::size_t index = 0; index < recipe_.bugs.size(); ++index) {
            if (picks.bugs == std::vector{index}) continue;
            const Variant with_bug = made({picks.options, {index}});
            add(with_bug, prove_original(with_bug.lesson, options_));
        }
    }

private:
    Variant made(const Picks& picks) {
        return write_variant(lesson_, recipe_, picks, folder_.path() / std::to_string(++packs_));
    }

    Proof refusal_of(const Variant& variant, const std::string& subject, const fs::path& file) const {
        return prove_answer(variant.lesson, subject, file, false, options_);
    }

    void add(const Variant& variant, Proof proof) {
        proof.subject = fmt::format("variant {}{}{}, {}", variant.task, variant.bugs.empty() ? "" : " with ",
                                    variant.bugs, proof.subject);
        proofs_.push_back(std::move(proof));
    }

    const Lesson& lesson_;
    const Recipe& recipe_;
    const CheckOptions& options_;
    std::vector<Proof>& proofs_;
    support::TemporaryFolder folder_;
    int packs_ = 0;
};

}  // namespace

std::vector<Proof> verify_variants(const Lesson& lesson, unsigned count, CheckOptions options) {
    options.with_hidden = true;
    if (!lesson.has_variants() || !fs::is_regular_file(lesson.solution())) return {};
    const Recipe recipe = read_recipe(lesson);
    std::vector<Proof> proofs{prove_texts(lesson, recipe)};
    if (!proofs.front().holds) return proofs;
    Sample sample(lesson, recipe, options, proofs);
    for (unsigned number = 1; number <= count; ++number) {
        sample.prove(pick(lesson, recipe, fmt::format("{} {}", options.policy.seed, number)));
    }
    return proofs;
}

}  // namespace clinic::workbook
