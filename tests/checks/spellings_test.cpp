// A verdict must not depend on how a bug is written. Each bug here is one read, spelt in many seeded ways.
#include <fmt/core.h>

#include <random>

#include "checked_program.hpp"
#include "clinic/report/text.hpp"
#include "marked_source.hpp"

namespace clinic::harness {
namespace {

constexpr std::size_t kForms = 48;

constexpr std::string_view kHelpers = R"(#include <cstdlib>
#include <cstring>
#define AT(array, index) (array)[index]
#define TWICE(value) ((value) * 2)
struct Box { int value; };
struct View {
    int* data;
    __device__ int& operator[](int at) const { return data[at]; }
    __device__ int& operator()(int at) const { return data[at]; }
};
struct Number {
    int value;
    __device__ Number(const int& given) : value(given) {}
    __device__ operator int() const { return value; }
};
struct Base { __device__ virtual int get(const int& value) const = 0; };
struct Derived : Base { __device__ int get(const int& value) const override { return value; } };
__device__ int operator+(Box left, const int& right) { return left.value + right; }
__device__ int& element(int* array, int at) { return array[at]; }
template <class T> __device__ T& generic(T* array, int at) { return *(array + at); }
__device__ int by_value(int value) { return value; }
__device__ __noinline__ int by_pointer(const int* value) { return *value; }
__host__ __device__ int by_reference(const int& value) { return value; }
__device__ int unboxed(Box box) { return box.value; }
__device__ Box boxed(const int& value) { return {value}; }
__device__ int deep(const int& value, int levels) { return levels == 0 ? value : deep(value, levels - 1); }
__device__ int copied(const int& value) { int copy; memcpy(&copy, &value, sizeof copy); return copy; }
template <class... T> __device__ int sum(T&&... values) { return (values + ...); }
)";

/// The element `at` of `array`.
const Words kPlaces{"array[at]",
                    "*(array + at)",
                    "at[array]",
                    "*&array[at]",
                    "AT(array, at)",
                    "element(array, at)",
                    "generic(array, at)",
                    "View{array}[at]",
                    "View{array}(at)",
                    "((Box*)array)[at].value",
                    "(&array[1])[at - 1]",
                    "*(int*)((char*)array + 4 * at)",
                    "(t < 99 ? array[at] : array[0])"};

/// A number that depends on the place `{0}`.
const Words kReads{"{0}",
                   "by_value({0})",
                   "by_pointer(&({0}))",
                   "by_reference({0})",
                   "min(99, by_value({0}))",
                   "unboxed(*(Box*)&({0}))",
                   "boxed({0}).value",
                   "deep({0}, 3)",
                   "copied({0})",
                   "sum(1, {0}, 2)",
                   "int(Number({0}))",
                   "(Box{{1}} + ({0}))",
                   "TWICE({0})",
                   "(int)(float)({0})",
                   "-~({0})",
                   "static_cast<const Base&>(Derived()).get({0})",
                   "[&] {{ return {0}; }}()",
                   "[](auto& value) {{ return value; }}({0})",
                   "make_int2({0}, 1).x",
                   "(t, {0})",
                   "__float_as_int(__int_as_float({0}))",
                   "(&by_reference)({0})"};

/// Runs the statement `{0}` once.
const Words kFlows{"{0}",
                   "if (t < 99) {{ {0} }}",
                   "for (int once = 0; once < 1; ++once) {{ {0} }}",
                   "do {{ {0} }} while (false);",
                   "switch (t & 1) {{ case 0: default: {0} }}",
                   "goto there; out[t] = 0; there: {0}",
                   "[&] {{ {0} }}();",
                   "while (true) {{ {0} break; }}",
                   "for (const int once : {{1}}) {{ if (once) {0} }}"};

struct Bug {
    std::string kind;
    std::string start;  ///< Declares `array` and `at` in a kernel of 64 threads.
};

const std::vector<Bug> kBugs{
    {"race", "__shared__ int array[64]; array[t] = t; if (fixed) __syncthreads(); const int at = 63 - t;"},
    {"out-of-bounds", "int* array = in; const int at = fixed ? t : t + 1;"},
    {"out-of-bounds", "int array[4] = {1, 2, 3, 4}; const int at = t % (fixed ? 4 : 5);"},
    {"uninitialized",
     "__shared__ int array[64]; if (fixed || t < 60) array[t] = t; __syncthreads(); const int at = t;"},
    {"uninitialized", "int array[2]; array[0] = 1; if (fixed) array[1] = 2; const int at = 1;"},
    {"use-after-free", "int* array = fixed ? in : freed; const int at = t;"},
};

/// Every choice comes up before any comes up again.
Words dealt(Words choices, std::mt19937& random) {
    Words hand;
    while (hand.size() < kForms) {
        std::shuffle(choices.begin(), choices.end(), random);
        hand.insert(hand.end(), choices.begin(), choices.end());
    }
    return hand;
}

Words statements(std::mt19937& random) {
    const Words places = dealt(kPlaces, random);
    const Words reads = dealt(kReads, random);
    const Words flows = dealt(kFlows, random);
    Words all;
    for (std::size_t form = 0; form < kForms; ++form) {
        const std::string read = fmt::format(fmt::runtime(reads[form]), "(" + places[form] + ")");
        all.push_back(fmt::format(fmt::runtime(flows[form]), "out[t] = " + read + ";"));
    }
    return all;
}

std::string program_of(const Bug& bug, const Words& statements) {
    std::string text = "#include <initializer_list>\n" + std::string(kHelpers);
    std::string kernels;
    for (std::size_t form = 0; form < statements.size(); ++form) {
        text += fmt::format(
            "__global__ void form{}(int* in, int* freed, int* out, bool fixed) {{\n"
            "    const int t = threadIdx.x; {}\n    {}\n}}\n",
            form, bug.start, statements[form]);
        kernels += fmt::format("form{}, ", form);
    }
    return text + "void (*kernels[])(int*, int*, int*, bool) = {" + kernels + R"(};
int main(int count, char** words) {
    int *in, *freed, *out;
    for (int** buffer : {&in, &freed, &out}) {
        cudaMalloc(buffer, 256);
        cudaMemset(*buffer, 0, 256);
    }
    cudaFree(freed);
    kernels[atoi(words[1])]<<<1, 64>>>(in, freed, out, count > 2);
    cudaFree(in);
    cudaFree(out);
})";
}

}  // namespace

TEST_CASE("every spelling of a bug gets the same finding, and every spelling of its fix none") {
    std::mt19937 random(2026);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same forms on every run.
    for (const Bug& bug : kBugs) {
        const Words forms = statements(random);
        const support::TemporaryFolder folder;
        support::write_file(folder.path() / "forms.cu", program_of(bug, forms));
        const CheckedProgram program(folder.path() / "forms.cu");
        for (std::size_t form = 0; form < forms.size(); ++form) {
            const std::vector<report::Finding> errors = errors_of(program.run({std::to_string(form)}).seen.findings);
            const CheckedProgram::Run fixed = program.run({std::to_string(form), "fixed"});
            INFO(bug.start << '\n'
                           << forms[form] << '\n'
                           << report::render(errors) << report::render(fixed.seen.findings));
            CHECK((errors.size() == 1 && report::slug(errors.front().kind) == bug.kind));
            CHECK((fixed.seen.complete && fixed.seen.findings.empty()));
        }
    }
}

}  // namespace clinic::harness
