#include "translate/rewriter.hpp"

#include <fmt/core.h>

#include "clinic/support/words.hpp"
#include "invalid_cuda.hpp"

namespace clinic::toolchain {

void Rewriter::erase(Span span) {
    for (Index at = span.begin; at < span.end && at < tokens.size(); ++at) replace(at, " ");
}

bool Rewriter::is_replaced(Index at) const {
    const auto edit = edits_.find(at);
    return edit != edits_.end() && edit->second.replacement;
}

std::string Rewriter::edited_text() const {
    std::string source(tokens.source());
    const auto offset = [this](std::string_view part) {
        return static_cast<std::size_t>(part.data() - tokens.source().data());
    };
    for (const std::string_view pragma : tokens.cuda_pragmas()) {
        source.replace(offset(pragma), pragma.size(), pragma.size(), ' ');
    }
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [at, edit] : edits_) {
        if (at >= tokens.size()) break;
        const std::string_view original = tokens[at].text;
        edited.append(source, copied, offset(original) - copied);
        edited += edit.before;
        edited += edit.replacement ? std::string_view(*edit.replacement) : original;
        edited += edit.after;
        copied = offset(original) + original.size();
    }
    return edited.append(source, copied);
}

void Rewriter::refuse(Index at, std::string message, std::string advice) {
    if (!tokens.is_users(at)) return;
    result.findings.push_back(invalid_cuda(tokens.place(at), std::move(message), std::move(advice)));
}

void Rewriter::suspect(Index at, std::string_view statement, report::Finding finding) {
    if (!is_plain() || !tokens.is_users(at)) return;
    result.suspicions.push_back(std::move(finding));
    const report::Place place = tokens.place(at);
    insert_after(at, fmt::format("\n# {} \"{}\"\n{}\n# {} {}\n", result.suspicions.size(), kSuspicionFile, statement,
                                 place.line, support::c_string(place.file)));
}

}  // namespace clinic::toolchain
