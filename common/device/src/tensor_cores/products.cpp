// WMMA's mma_sync and PTX's mma.sync. An element of the result is undefined if anything in its row of A or its column
// of B is, so a kernel may leave the padding of its tiles unwritten as long as it drops what comes of it.
#include <algorithm>

#include "clinic/device/events.hpp"
#include "memory/call_access.hpp"
#include "tensor_cores/dot_product.hpp"
#include "threads/warp_task.hpp"

namespace clinic::device {
namespace {

using Fragment = std::array<LabelledBits, kLargestFragment>;

struct ProductTask : WarpTask {
    __clinic::Product product{};
    Fragment a{};
    Fragment b{};
    Fragment sum{};

    FragmentLayout layout(Role role) const {
        return {role, role == Role::A ? product.a : product.b, product.m, product.n, product.k};
    }
};

/// The rows of A, or the columns of B.
struct Factor {
    std::array<FactorLine, kLongestSide> lines;
    std::array<abi::Label, kLongestSide> labels{};

    Factor(WarpTask::Lanes lanes, Role role) {
        const auto& first = static_cast<const ProductTask&>(*lanes[0]);
        const FragmentLayout layout = first.layout(role);
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            const auto& task = static_cast<const ProductTask&>(*lanes[lane]);
            for (unsigned index = 0; index < layout.count(); ++index) {
                const auto [row, column] = layout.place(lane, index);
                const bool is_a = role == Role::A;
                const LabelledBits& value = (is_a ? task.a : task.b)[index];
                const unsigned line = is_a ? row : column;
                lines[line].set(is_a ? column : row, is_a ? first.product.a : first.product.b, value.bits);
                labels[line] = std::max(labels[line], value.label);
            }
        }
    }
};

void multiply(WarpTask::Lanes lanes) {
    const Factor a(lanes, Role::A);
    const Factor b(lanes, Role::B);
    const auto& first = static_cast<const ProductTask&>(*lanes[0]);
    const FragmentLayout layout = first.layout(Role::Sum);
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        for (unsigned index = 0; index < layout.count(); ++index) {
            const auto [row, column] = layout.place(lane, index);
            LabelledBits& sum = static_cast<ProductTask&>(*lanes[lane]).sum[index];
            sum = {dot_product(first.product, a.lines[row], b.lines[column], sum.bits),
                   std::max({sum.label, a.labels[row], b.labels[column]})};
        }
    }
}

}  // namespace
}  // namespace clinic::device

void __clinic_device_matrix_product(void* d, const void* a, const void* b, const void* c, __clinic::Bits packed) {
    using namespace clinic::device;
    const auto product = std::bit_cast<__clinic::Product>(packed);
    ProductTask task{{product.form < __clinic::ProductForm::Ptx ? "`mma_sync`" : "`mma.sync`", users_call(), multiply},
                     product};
    const auto part = [&](Fragment& fragment, Role role) {
        return std::span(fragment).first(task.layout(role).count());
    };
    load_values(task.pc, address_of(a), bytes_of(product.a), part(task.a, Role::A));
    load_values(task.pc, address_of(b), bytes_of(product.b), part(task.b, Role::B));
    load_values(task.pc, address_of(c), bytes_of(product.c), part(task.sum, Role::Sum));
    join_warp(task);
    store_values(task.pc, address_of(d), bytes_of(product.d), part(task.sum, Role::Sum));
}
