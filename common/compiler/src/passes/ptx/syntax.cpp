#include "passes/ptx/syntax.hpp"

#include <cctype>

#include "clinic/support/words.hpp"

namespace clinic::compiler::ptx {
namespace {

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

/// The length of the name or the number at the start of `text`, or 0.
std::size_t word_length(std::string_view text) {
    for (std::size_t end = 0;; ++end) {
        const std::string_view rest = text.substr(end);
        const bool is_exponents_sign = end > 0 && is_digit(text[0]) && std::tolower(text[end - 1]) == 'e' &&
                                       support::contains(text.substr(0, end), ".") &&
                                       support::starts_with_any(rest, "+ -");
        if (rest.starts_with("${") && support::contains(rest, "}")) {
            end += rest.find('}');
        } else if (rest.starts_with("::")) {
            ++end;
        } else if (rest.empty() || !(std::isalnum(static_cast<unsigned char>(rest[0])) != 0 || is_exponents_sign ||
                                     support::contains("_$%.", rest.substr(0, 1)))) {
            return end;
        }
    }
}

class Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) { advance(); }

    std::vector<Statement> statements() {
        std::vector<Statement> all;
        while (!token_.empty()) {
            if (!accept(";")) all.push_back(statement());
        }
        return all;
    }

private:
    std::string advance() {
        for (;;) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
            if (!support::starts_with_any(rest_, "// /*")) break;
            const std::string_view end = rest_[1] == '/' ? "\n" : "*/";
            rest_.remove_prefix(std::min(rest_.find(end), rest_.size() - end.size()) + end.size());
        }
        const std::string_view next = rest_.substr(0, std::max<std::size_t>(word_length(rest_), 1));
        rest_.remove_prefix(next.size());
        return std::string(std::exchange(token_, next));
    }

    bool accept(std::string_view wanted) { return token_ == wanted && !advance().empty(); }

    void expect(std::string_view wanted) {
        if (!accept(wanted)) throw NotUnderstood();
    }

    std::string word() {
        if (word_length(token_) == 0) throw NotUnderstood();
        return advance();
    }

    Operand simple_operand() {
        const bool is_negated = accept("!");
        const std::string sign = accept("-") ? "-" : "";
        const std::string text = word();
        if (!sign.empty() && !is_digit(text[0])) throw NotUnderstood();
        return {is_digit(text[0]) ? Operand::Kind::Number : Operand::Kind::Name, sign + text, {}, is_negated};
    }

    Operand operand() {
        Operand whole{Operand::Kind::List};
        if (accept("{")) {
            do whole.parts.push_back(simple_operand());
            while (accept(","));
            expect("}");
        } else if (accept("[")) {
            whole.kind = Operand::Kind::Address;
            do whole.parts.push_back(simple_operand());
            while (accept("+") || token_ == "-");
            expect("]");
        } else {
            whole = simple_operand();
            if (accept("|")) whole = {Operand::Kind::Either, "", {whole, simple_operand()}};
        }
        return whole;
    }

    /// `.reg .u32 a, t<3>` declares a, t0, t1 and t2.
    Statement registers() {
        Statement declared{Statement::Kind::Registers};
        while (token_.starts_with('.')) declared.name += advance();
        if (support::contains(declared.name, ".v")) throw NotUnderstood();
        do {
            const std::string name = word();
            const bool is_row = accept("<");
            for (int index = is_row ? support::leading_number(word()) : 1; index-- > 0;)
                declared.operands.push_back({.text = is_row ? name + std::to_string(index) : name});
            if (is_row) expect(">");
        } while (accept(","));
        return declared;
    }

    Statement statement() {
        if (accept("{")) return {Statement::Kind::Open};
        if (accept("}")) return {Statement::Kind::Close};
        if (token_.starts_with(".reg")) return registers();
        Statement made;
        if (accept("@")) made.guard = simple_operand();
        made.name = word();
        if (accept(":")) return {Statement::Kind::Label, made.name};
        while (token_.starts_with('.')) made.name += advance();
        if (accept(";")) return made;
        do made.operands.push_back(operand());
        while (accept(","));
        expect(";");
        return made;
    }

    std::string_view rest_;
    std::string_view token_;
};

}  // namespace

std::vector<Statement> parse(std::string_view text) { return Parser(text).statements(); }

}  // namespace clinic::compiler::ptx
