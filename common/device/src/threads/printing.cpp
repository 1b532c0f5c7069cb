// printf and assert in device code. Their text reaches the host only when it waits.
#include "threads/printing.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <span>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "limits.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

using abi::Printed;

constexpr std::size_t kLongestHeldOutput = std::size_t{8} << 20;

std::string held_output;

std::size_t size_of(Printed type) { return type == Printed::Integer32 ? 4 : 8; }

/// A GPU packs the arguments by their own types and unpacks them by the format, so one misfit can shift the rest.
class PackedArguments {
public:
    explicit PackedArguments(std::span<const abi::PrintArgument> arguments) : arguments_(arguments) {
        for (const abi::PrintArgument& argument : arguments) {
            bytes_.resize(round_up(bytes_.size(), size_of(argument.type)));
            bytes_.append(reinterpret_cast<const char*>(&argument.bits), size_of(argument.type));
        }
    }

    Bits take(std::string_view text, Printed wanted) {
        Bits bits = 0;
        offset_ = round_up(offset_, size_of(wanted));
        if (offset_ < bytes_.size()) bytes_.copy(reinterpret_cast<char*>(&bits), size_of(wanted), offset_);
        offset_ += size_of(wanted);
        Conversion& conversion =
            conversions.emplace_back(Conversion{.text = text, .wanted = wanted, .is_garbled = true});
        if (taken_ == arguments_.size()) return bits;
        const abi::PrintArgument& argument = arguments_[taken_++];
        conversion.given = argument.type;
        const bool is_narrowed =
            wanted == Printed::Integer32 && static_cast<Bits>(static_cast<int>(bits)) == argument.bits;
        conversion.is_garbled = argument.type == Printed::Structure ||
                                (wanted == Printed::Real) != (argument.type == Printed::Real) ||
                                (bits != argument.bits && !is_narrowed);
        return bits;
    }

    /// The argument is there, and the GPU does not read it.
    void pass_over(std::string_view text) {
        conversions.push_back({.text = text, .is_unknown = true});
        taken_ = std::min(taken_ + 1, arguments_.size());
    }

    std::vector<Conversion> conversions;

private:
    std::span<const abi::PrintArgument> arguments_;
    std::string bytes_;
    std::size_t offset_ = 0;
    std::size_t taken_ = 0;
};

template <class Value>
std::string formatted(const std::string& conversion, Value value) {
    std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
    std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
    return text;
}

std::string formatted_string(const std::string& conversion, const char* text) {
    if (text == nullptr) return "(null)";
    // With a precision, the string need not end.
    const std::size_t dot = conversion.find('.');
    const std::size_t most = dot == std::string::npos ? SIZE_MAX : std::strtoul(&conversion[dot + 1], nullptr, 10);
    const std::size_t bytes = std::min(string_bytes(text), most);
    if (bytes != 0) touch(address_of(text), bytes, AccessKind::Read);
    return formatted(conversion, text);
}

/// `text` runs from the % to the letter.
std::string convert(std::string_view text, PackedArguments& arguments) {
    const char letter = text.back();
    if (letter == '%') return "%";
    // A GPU does not know the sizes z, j and t.
    if (std::strchr("diouxXcfFeEgGaAsp", letter) == nullptr) {
        arguments.pass_over(text);
        return std::string(text);
    }
    std::string conversion;
    for (const char character : text) {
        conversion += character == '*' ? std::to_string(static_cast<int>(arguments.take("*", Printed::Integer32)))
                                       : std::string(1, character);
    }
    if (std::strchr("fFeEgGaA", letter) != nullptr)
        return formatted(conversion, std::bit_cast<double>(arguments.take(text, Printed::Real)));
    if (letter == 'p') return formatted(conversion, pointer_to(arguments.take(text, Printed::Pointer)));
    if (letter == 's') {
        const char* string = pointer_to<char>(arguments.take(text, Printed::Pointer));
        Conversion& taken = arguments.conversions.back();
        taken.is_garbled |= taken.given != Printed::Pointer && string != nullptr;
        return formatted_string(conversion, taken.is_garbled ? nullptr : string);
    }
    if (text.find('l') != std::string_view::npos)
        return formatted(conversion, arguments.take(text, Printed::Integer64));
    return formatted(conversion, static_cast<unsigned>(arguments.take(text, Printed::Integer32)));
}

}  // namespace

void flush_device_output() {
    if (held_output.empty()) return;
    std::fwrite(held_output.data(), 1, held_output.size(), stdout);
    held_output.clear();
}

}  // namespace clinic::device

using namespace clinic::device;

/// Gives the number of arguments that the format asks for, and not the number of characters.
extern "C" int __clinic_device_printf(const char* format, const clinic::abi::PrintArgument* given, std::size_t count) {
    if (format == nullptr) return -1;
    if (schedule != Schedule::Usual) return static_cast<int>(count);
    printf_was_used = true;
    touch(address_of(format), string_bytes(format), AccessKind::Read);
    PackedArguments arguments({given, count});
    std::string text;
    for (const char* percent = nullptr; (percent = std::strchr(format, '%')) != nullptr;) {
        const char* letter = percent + 1 + std::strspn(percent + 1, "-+ #0123456789.*hl");
        if (*letter == '\0') break;
        text.append(format, percent);
        text += convert({percent, letter + 1}, arguments);
        format = letter + 1;
    }
    held_output += text += format;
    events.printed(text, arguments.conversions);
    if (held_output.size() > kLongestHeldOutput) flush_device_output();
    // The lanes of a warp print one statement together, before any goes on to the next.
    take_turns(address_of(__builtin_frame_address(0)));
    return static_cast<int>(arguments.conversions.size());
}

extern "C" void __clinic_device_assert(const char* condition, const char* file, unsigned line, const char* function) {
    if (schedule != Schedule::Usual) abandon_kernel(cudaErrorAssert);
    const uint3 block = running_thread->block->index;
    const uint3 thread = running_thread->index;
    std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line,
                 function, block.x, block.y, block.z, thread.x, thread.y, thread.z, condition);
    events.kernel_failed(cudaErrorAssert, fmt::format("the assertion `{}` is false", condition));
    abandon_kernel(cudaErrorAssert);
}

void __clinic_device_trap() {
    events.kernel_failed(cudaErrorLaunchFailure, "it calls __trap");
    abandon_kernel(cudaErrorLaunchFailure);
}
