// PTX's loads, stores, atomics and asynchronous copies. They become the IR of their CUDA C++ counterparts, and so are
// checked and counted like those.
#include "clinic/support/words.hpp"
#include "clinic_cuda/base/asynchronous.h"
#include "passes/ptx/step.hpp"

namespace clinic::compiler::ptx {
namespace {

using __clinic::AtomicOp;
using __clinic::AtomicType;
using __clinic::Scope;

constexpr std::string_view kSharedSpace = "shared shared::cta";
constexpr std::string_view kCacheHints = "L1:: L2:: nc ca cg cs lu cv wb wt";

/// What the modifiers say of an access.
struct Manner {
    bool is_shared = false;
    bool is_volatile = false;
    bool is_ordered = false;
    bool acquires = false;
    bool releases = false;
    Scope scope = Scope::Device;

    explicit Manner(Step& step) : is_shared(step.take(kSharedSpace)), is_volatile(step.take("volatile")) {
        step.take("global local const");
        step.take("weak");
        if (const auto order = step.take_one_of("relaxed acquire release acq_rel sc")) {
            is_ordered = true;
            acquires = *order != 0 && *order != 2;
            releases = *order >= 2;
        }
        if (const auto width = step.take_one_of("cta gpu sys gl")) scope = *width < 3 ? Scope(*width) : Scope::Device;
    }
};

void fence_if(Step& step, bool is_wanted, Scope scope) {
    if (is_wanted) step.call("__clinic_device_fence", {step.builder.getInt8(static_cast<std::uint8_t>(scope))});
}

Value* atomic(Step& step, Value* address, AtomicOp op, Type type, Scope scope, Value* operand, Value* extra) {
    const unsigned bits = abi::ptx::bits_of(type);
    const bool is_signed = abi::ptx::is_signed(type);
    AtomicType as = bits == 8 ? AtomicType::U8 : AtomicType::U16;
    if (bits == 32) as = type == Type::F32 ? AtomicType::F32 : is_signed ? AtomicType::I32 : AtomicType::U32;
    if (bits == 64) as = type == Type::F64 ? AtomicType::F64 : is_signed ? AtomicType::I64 : AtomicType::U64;
    const auto byte = [&](auto value) { return step.builder.getInt8(static_cast<std::uint8_t>(value)); };
    return step.call("__clinic_device_atomic", {address, operand, extra, byte(op), byte(as), byte(scope)}, 64);
}

void translate_load_or_store(Step& step) {
    Builder& builder = step.builder;
    const bool stores = step.opcode == "st";
    const Manner manner(step);
    step.ignore(kCacheHints);
    step.take("v2 v4");
    const NamedType named = step.take_type();
    const std::vector<Operand> registers = step.members(stores ? 1 : 0);
    llvm::Type* element = builder.getIntNTy(named.bits());
    const std::uint64_t bytes = named.bits() / 8 * registers.size();
    if (!llvm::isPowerOf2_64(bytes)) throw NotUnderstood();
    const llvm::Align alignment(bytes);
    Value* memory = step.address(stores ? 0 : 1, manner.is_shared);

    // A vector moves as one access, through a copy in which each element is written or not by itself.
    const bool is_staged = registers.size() > 1 && !manner.is_ordered && !manner.is_volatile;
    Value* elements = memory;
    if (is_staged) {
        elements = new_local(*builder.GetInsertBlock()->getParent(), llvm::ArrayType::get(element, registers.size()));
        if (!stores) builder.CreateMemCpy(elements, {}, memory, alignment, bytes);
    }
    fence_if(step, manner.releases, manner.scope);
    for (const auto [index, held] : llvm::enumerate(registers)) {
        Value* place = builder.CreateConstGEP1_32(element, elements, index);
        Value* value = stores ? step.read(held, named.type) : builder.getInt64(0);
        if (manner.is_ordered) {
            value = atomic(step, place, stores ? AtomicOp::Store : AtomicOp::Load, named.type, manner.scope, value,
                           builder.getInt64(0));
        } else if (stores) {
            builder.CreateAlignedStore(builder.CreateTrunc(value, element), place, llvm::Align(named.bits() / 8),
                                       manner.is_volatile);
        } else {
            value = builder.CreateAlignedLoad(element, place, llvm::Align(named.bits() / 8), manner.is_volatile);
        }
        if (stores) continue;
        step.write(held, builder.CreateIntCast(builder.CreateTrunc(value, element), builder.getInt64Ty(),
                                               abi::ptx::is_signed(named.type)));
    }
    if (is_staged && stores) builder.CreateMemCpy(memory, alignment, elements, {}, bytes);
    fence_if(step, manner.acquires, manner.scope);
}

/// `atom`, and `red`, which gives no result.
void translate_atomic(Step& step) {
    const std::size_t first = step.opcode == "atom" ? 1 : 0;
    const Manner manner(step);
    // In the order of AtomicOp.
    const auto op = step.take_one_of("add sub exch min max inc dec cas and or xor");
    step.ignore("L2::");
    const Type type = step.take_type().type;
    if (!op || (!abi::ptx::is_integer(type) && type != Type::F32 && type != Type::F64)) throw NotUnderstood();
    const bool swaps = AtomicOp(*op) == AtomicOp::Cas;
    fence_if(step, manner.releases, manner.scope);
    Value* old =
        atomic(step, step.address(first, manner.is_shared), AtomicOp(*op), type, manner.scope,
               step.read(first + (swaps ? 2 : 1), type), swaps ? step.read(first + 1) : step.builder.getInt64(0));
    fence_if(step, manner.acquires, manner.scope);
    if (first != 0) step.write(step.operand(0), old);
}

void translate_copy(Step& step) {
    Builder& builder = step.builder;
    const auto count = [&](std::size_t index) { return builder.CreateZExt(step.read32(index), builder.getInt64Ty()); };
    const bool is_shared = step.take(kSharedSpace);
    if (!step.take("async")) throw NotUnderstood();
    if (const auto form = step.take_one_of("commit_group wait_all wait_group")) {
        if (*form != 2) step.call("__clinic_device_commit_copies", {});
        if (*form != 0) step.call("__clinic_device_await_copies", {*form == 2 ? count(0) : builder.getInt64(0)});
    } else if (step.take("mbarrier") && step.take("arrive") && step.take("b64")) {
        step.call("__clinic_device_phase_add_copies",
                  {step.address(0, is_shared), builder.getInt32(step.take("noinc"))});
    } else {
        const std::size_t operands = step.operand_count() - (step.take("L2::cache_hint") ? 1 : 0);
        step.ignore(kCacheHints);
        if (!is_shared || !step.take("global")) throw NotUnderstood();
        Value* source_bytes = count(operands > 3 ? 3 : 2);
        // In its place may stand a predicate that says to copy nothing.
        if (operands > 3 && step.is_predicate(step.operand(3)))
            source_bytes = builder.CreateSelect(step.test(step.operand(3)), builder.getInt64(0), count(2));
        step.call("__clinic_device_copy_async",
                  {step.address(0, true), step.address(1, false), count(2), source_bytes});
    }
}

void translate_barrier_object(Step& step) {
    using __clinic::BarrierWord;
    Builder& builder = step.builder;
    const Manner manner(step);
    step.take_type();
    if (const auto form = step.take_one_of("init inval")) {
        Value* word = builder.getInt64(0);
        if (*form == 0) {
            word = builder.CreateMul(builder.CreateAnd(step.read(1), BarrierWord::kMostArrivals),
                                     builder.getInt64(BarrierWord::kOneExpected + 1));
            word = builder.CreateOr(word, BarrierWord::kMark);
        }
        builder.CreateStore(word, step.address(0, manner.is_shared));
    } else if (const auto drops = step.take_one_of("arrive arrive_drop")) {
        step.take("noComplete");
        Value* count = step.operand_count() > 2 ? step.read32(2) : builder.getInt32(1);
        step.write(
            step.operand(0),
            step.call("__clinic_device_phase_arrive",
                      {step.address(1, manner.is_shared), count, *drops != 0 ? count : builder.getInt32(0)}, 64));
    } else if (step.take("test_wait try_wait")) {
        Value* odd =
            builder.CreateIsNotNull(builder.CreateAnd(step.read(2), step.take("parity") ? 1 : BarrierWord::kParity));
        step.write(step.operand(0),
                   step.call("__clinic_device_phase_test",
                             {step.address(1, manner.is_shared), builder.CreateZExt(odd, builder.getInt32Ty())}, 32));
    } else {
        throw NotUnderstood();
    }
}

/// `cvta` and `isspacep`. A pointer is the same number in every space, unless it was cut to 32 bits.
void translate_space(Step& step) {
    Builder& builder = step.builder;
    const auto space = step.take_one_of("global shared const local shared::cta");
    if (!space) throw NotUnderstood();
    const unsigned number = *space == 4 ? 1 : *space;
    Value* value = step.read(1);
    if (step.opcode == "isspacep") {
        value = step.call("__clinic_device_address_space", {builder.CreateIntToPtr(value, builder.getPtrTy())}, 32);
        value = builder.CreateICmpEQ(value, builder.getInt32(number));
    } else if (step.take_type(); !step.take("to") && number == 1) {
        value = step.shared_pointer(value);
    }
    step.write(step.operand(0), value);
}

}  // namespace

bool translate_access(Step& step) {
    const std::string& opcode = step.opcode;
    if (support::is_listed(opcode, "ld ldu st")) {
        translate_load_or_store(step);
    } else if (opcode == "atom" || opcode == "red") {
        translate_atomic(step);
    } else if (opcode == "fence" || opcode == "membar") {
        fence_if(step, true, Manner(step).scope);
    } else if (opcode == "cp") {
        translate_copy(step);
    } else if (opcode == "mbarrier") {
        translate_barrier_object(step);
    } else if (opcode == "cvta" || opcode == "isspacep") {
        translate_space(step);
    } else if (support::is_listed(opcode, "prefetch prefetchu createpolicy")) {
        step.ignore("global local L1 L2 fractional b64");
        if (opcode == "createpolicy") step.write(step.operand(0), step.builder.getInt64(0));
    } else {
        return false;
    }
    return true;
}

}  // namespace clinic::compiler::ptx
