#include "passes/ptx/step.hpp"

#include <bit>

#include "clinic/support/words.hpp"

namespace clinic::compiler::ptx {
namespace {

std::optional<unsigned> position_in(std::string_view list, std::string_view word) {
    const support::Words words = support::split(list, ' ');
    const auto found = llvm::find(words, word);
    return found != words.end() ? std::optional<unsigned>(found - words.begin()) : std::nullopt;
}

}  // namespace

Value* to_word(Builder& builder, Value* value) {
    const llvm::DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
    llvm::Type* bits = builder.getIntNTy(layout.getTypeSizeInBits(value->getType()));
    return builder.CreateZExtOrTrunc(builder.CreateBitOrPointerCast(value, bits), builder.getInt64Ty());
}

Value* from_word(Builder& builder, Value* word, llvm::Type* type) {
    llvm::Type* bits = builder.getIntNTy(builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type));
    return builder.CreateBitOrPointerCast(builder.CreateZExtOrTrunc(word, bits), type);
}

Step::Step(Builder& ir, const Scopes& scopes, const Statement& statement)
    : builder(ir), scopes_(scopes), operands_(statement.operands), modifiers_(support::split(statement.name, '.')) {
    if (modifiers_.empty()) throw NotUnderstood();
    opcode = modifiers_.front();
    modifiers_.erase(modifiers_.begin());
}

bool Step::take(std::string_view modifier) { return take_one_of(modifier).has_value(); }

std::optional<unsigned> Step::take_one_of(std::string_view modifiers) {
    for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
        if (const std::optional<unsigned> position = position_in(modifiers, *modifier)) {
            modifiers_.erase(modifier);
            return position;
        }
    }
    return std::nullopt;
}

void Step::ignore(std::string_view prefixes) {
    std::erase_if(modifiers_, [&](const std::string& each) { return support::starts_with_any(each, prefixes); });
}

std::optional<NamedType> Step::take_type_if_any() {
    constexpr unsigned kFirstOfBits = 16;
    constexpr unsigned kFirstPair = 20;
    const std::optional<unsigned> position = take_one_of(
        "u8 u16 u32 u64 s8 s16 s32 s64 e4m3 e5m2 f16 bf16 tf32 f32 f64 pred b8 b16 b32 b64 e4m3x2 e5m2x2 f16x2 bf16x2");
    if (!position) return std::nullopt;
    if (*position < kFirstPair) return NamedType{static_cast<Type>(*position % kFirstOfBits)};
    return NamedType{static_cast<Type>(*position - kFirstPair + static_cast<unsigned>(Type::E4m3)), true};
}

NamedType Step::take_type() {
    const std::optional<NamedType> type = take_type_if_any();
    if (!type) throw NotUnderstood();
    return *type;
}

void Step::require_all_taken() const {
    if (!modifiers_.empty()) throw NotUnderstood();
}

const Operand& Step::operand(std::size_t index) const {
    if (index >= operands_.size()) throw NotUnderstood();
    return operands_[index];
}

std::vector<Operand> Step::members(std::size_t index) const {
    const Operand& whole = operand(index);
    return whole.kind == Operand::Kind::List || whole.kind == Operand::Kind::Either ? whole.parts : std::vector{whole};
}

const Register* Step::find(const std::string& name) const {
    for (const auto& scope : llvm::reverse(scopes_)) {
        if (const auto found = scope.find(name); found != scope.end()) return &found->second;
    }
    return nullptr;
}

Value* Step::number(const std::string& text, Type type) {
    llvm::StringRef digits = llvm::StringRef(text).rtrim('U');
    const bool is_negative = digits.consume_front("-");
    std::uint64_t whole = 0;
    double real = 0;
    if (digits.starts_with_insensitive("0f") || digits.starts_with_insensitive("0d")) {
        if (digits.drop_front(2).getAsInteger(16, whole)) throw NotUnderstood();
        const bool is_float = digits.starts_with_insensitive("0f");
        if (!is_negative && type != (is_float ? Type::F64 : Type::F32)) return builder.getInt64(whole);
        real = is_float ? std::bit_cast<float>(static_cast<std::uint32_t>(whole)) : std::bit_cast<double>(whole);
    } else if (!digits.getAsInteger(0, whole)) {
        if (type != Type::F32 && type != Type::F64) return builder.getInt64(is_negative ? -whole : whole);
        real = static_cast<double>(whole);
    } else if (digits.getAsDouble(real)) {
        throw NotUnderstood();
    }
    return to_word(builder, llvm::ConstantFP::get(type == Type::F64 ? builder.getDoubleTy() : builder.getFloatTy(),
                                                  is_negative ? -real : real));
}

Value* Step::special_register(std::string_view name) {
    using abi::ptx::Special;
    const auto ask = [&](auto which) {
        return call("__clinic_device_special", {builder.getInt64(static_cast<std::uint64_t>(which))}, 64);
    };
    if (const auto which = position_in("%tid.x %tid.y %tid.z %ntid.x %ntid.y %ntid.z %ctaid.x %ctaid.y %ctaid.z "
                                       "%nctaid.x %nctaid.y %nctaid.z %laneid %warpid %smid %dynamic_smem_size",
                                       name))
        return ask(*which);
    if (const auto which = position_in("WARP_SZ %nwarpid %nsmid", name))
        return builder.getInt64(std::array{32, 64, 4}[*which]);
    if (support::is_listed(name, "%clock %clock64 %globaltimer")) return call("__clinic_device_clock", {}, 64);
    const auto mask = position_in("%lanemask_lt %lanemask_le %lanemask_ge %lanemask_gt %lanemask_eq", name);
    if (!mask) throw NotUnderstood();
    Value* own = builder.CreateShl(builder.getInt64(*mask % 2 + 1), ask(Special::Lane));
    Value* below = builder.CreateSub(own, builder.getInt64(1));
    return *mask == 4 ? own : *mask < 2 ? below : builder.CreateNot(below);
}

Value* Step::read(const Operand& source, Type type) {
    if (source.kind == Operand::Kind::Number) return number(source.text, type);
    if (source.kind != Operand::Kind::Name) throw NotUnderstood();
    const Register* known = find(source.text);
    if (known == nullptr) return special_register(source.text);
    Value* word = known->input != nullptr ? to_word(builder, known->input)
                                          : builder.CreateLoad(builder.getInt64Ty(), known->storage);
    if (const auto* constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(known->input))
        word = builder.getInt64(constant->getSExtValue());
    return source.is_negated ? builder.CreateXor(word, 1) : word;
}

void Step::write(const Operand& target, Value* value) {
    if (target.text == "_") return;
    const Register* known = find(target.text);
    if (known == nullptr || known->storage == nullptr) throw NotUnderstood();
    builder.CreateStore(to_word(builder, value), known->storage);
}

Value* Step::shared_pointer(Value* word) {
    return call_runtime(builder, "__clinic_device_shared_at", {word}, builder.getPtrTy());
}

Value* Step::address(std::size_t index, bool is_shared) {
    const Operand& whole = operand(index);
    if (whole.kind != Operand::Kind::Address) throw NotUnderstood();
    Value* offset = builder.getInt64(0);
    for (const Operand& part : llvm::drop_begin(whole.parts)) offset = builder.CreateAdd(offset, read(part));
    // A pointer that stays one keeps its name in findings.
    const Register* base = find(whole.parts.front().text);
    if (base != nullptr && base->input != nullptr && base->input->getType()->isPointerTy())
        return builder.CreatePtrAdd(base->input, offset);
    Value* word = builder.CreateAdd(read(whole.parts.front()), offset);
    return is_shared ? shared_pointer(word) : builder.CreateIntToPtr(word, builder.getPtrTy());
}

}  // namespace clinic::compiler::ptx
