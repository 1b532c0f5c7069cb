// PTX for the tensor cores. The runtime takes a lane's registers as an array.
#include <bit>

#include "clinic_cuda/base/tensor_cores.h"
#include "passes/ptx/step.hpp"

namespace clinic::compiler::ptx {
namespace {

using __clinic::Element;

class RegisterArray {
public:
    RegisterArray(Step& step, std::size_t operand, unsigned bits = 32)
        : step_(step),
          registers_(step.members(operand)),
          element_(step.builder.getIntNTy(bits)),
          array_(new_local(*step.builder.GetInsertBlock()->getParent(),
                           llvm::ArrayType::get(element_, registers_.size()))) {}

    Value* array() const { return array_; }
    std::size_t size() const { return registers_.size(); }

    Value* filled(Type type = Type::U32) const {
        for (const auto [index, held] : llvm::enumerate(registers_))
            step_.builder.CreateStore(step_.builder.CreateTrunc(step_.read(held, type), element_), at(index));
        return array_;
    }

    void write_to(const std::vector<Operand>& targets) const {
        for (const auto [index, held] : llvm::enumerate(targets))
            step_.write(held, step_.builder.CreateLoad(element_, at(index)));
    }

private:
    Value* at(std::size_t index) const { return step_.builder.CreateConstGEP1_32(element_, array_, index); }

    Step& step_;
    std::vector<Operand> registers_;
    llvm::Type* element_;
    Value* array_;
};

Element element_of(Type type) {
    static const std::map<Type, Element> kElements{{Type::F16, Element::F16},   {Type::Bf16, Element::Bf16},
                                                   {Type::Tf32, Element::Tf32}, {Type::F32, Element::F32},
                                                   {Type::F64, Element::F64},   {Type::S8, Element::S8},
                                                   {Type::U8, Element::U8},     {Type::S32, Element::S32},
                                                   {Type::E4m3, Element::E4m3}, {Type::E5m2, Element::E5m2}};
    if (!kElements.contains(type)) throw NotUnderstood();
    return kElements.at(type);
}

void translate_product(Step& step) {
    constexpr std::array<std::array<unsigned char, 2>, 6> kRowsAndDepths{
        {{8, 4}, {8, 16}, {16, 4}, {16, 8}, {16, 16}, {16, 32}}};
    const auto shape = step.take_one_of("m8n8k4 m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32");
    if (!shape || step.take_one_of("row col") != 0 || step.take_one_of("row col") != 1) throw NotUnderstood();
    const auto [m, k] = kRowsAndDepths[*shape];
    const std::array types{step.take_type().type, step.take_type().type, step.take_type().type, step.take_type().type};
    // With halves, this shape is four products at once.
    if (*shape == 0 && types[1] != Type::F64) throw NotUnderstood();
    const std::array<unsigned, 4> elements{m * 8U, 1U * m * k, k * 8U, m * 8U};
    const unsigned bits = types[0] == Type::F64 ? 64 : 32;
    const RegisterArray result(step, 0, bits);
    llvm::SmallVector<Value*> arguments{result.array()};
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (step.members(index).size() * bits * 32 != std::size_t{elements[index]} * abi::ptx::bits_of(types[index]))
            throw NotUnderstood();
        if (index > 0) arguments.push_back(RegisterArray(step, index, bits).filled(types[index]));
    }
    using enum __clinic::ProductForm;
    const __clinic::Product product{m,
                                    8,
                                    k,
                                    element_of(types[1]),
                                    element_of(types[2]),
                                    element_of(types[3]),
                                    element_of(types[0]),
                                    step.take("satfinite") ? SaturatingPtx : Ptx};
    arguments.push_back(step.builder.getInt64(std::bit_cast<std::uint64_t>(product)));
    step.call("__clinic_device_matrix_product", arguments);
    result.write_to(step.members(0));
}

void translate_rows(Step& step, __clinic::RowMove move) {
    using enum __clinic::RowMove;
    Builder& builder = step.builder;
    const bool is_shared = step.take("shared shared::cta");
    const RegisterArray registers(step, move == Load ? 0 : 1);
    if (!step.take("m8n8") || !step.take("b16") || registers.size() != 1U << step.take_one_of("x1 x2 x4").value_or(0))
        throw NotUnderstood();
    Value* row = move == Transpose ? llvm::Constant::getNullValue(builder.getPtrTy())
                                   : step.address(move == Load ? 1 : 0, is_shared);
    step.call("__clinic_device_matrix_rows",
              {builder.getInt32(static_cast<unsigned>(move)), move == Load ? registers.array() : registers.filled(),
               row, builder.getInt32(registers.size()), builder.getInt32(step.take("trans"))});
    if (move != Store) registers.write_to(step.members(0));
}

}  // namespace

bool translate_matrices(Step& step) {
    using enum __clinic::RowMove;
    const std::string& opcode = step.opcode;
    if ((opcode != "mma" && !opcode.ends_with("matrix")) || !step.take("sync") || !step.take("aligned")) return false;
    if (opcode == "mma") {
        translate_product(step);
    } else {
        translate_rows(step, opcode == "ldmatrix" ? Load : opcode == "stmatrix" ? Store : Transpose);
    }
    return true;
}

}  // namespace clinic::compiler::ptx
