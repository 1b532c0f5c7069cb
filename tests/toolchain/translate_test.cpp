#include "translate/translate.hpp"

#include <algorithm>

#include "clinic/harness/harness.hpp"
#include "inspect/object_file.hpp"

using namespace clinic;
using toolchain::translate;

namespace {

/// With runs of spaces made one.
std::string translated(std::string_view source) {
    std::string text = translate(source).text;
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    return text;
}

}  // namespace

TEST_CASE("a launch becomes a comma expression on its first line") {
    CHECK(translated("a.k<T>\n<<<g,\nb>>>(x);") == "(::__clinic::Launch(g, b), a.k<T>\n \n (x));");
    CHECK_CONTAINS(translated("if (c) (*k)<<<1, 2>>>();"), "if (c) (::__clinic::Launch(1, 2), (*k)");
    CHECK_CONTAINS(translated("return ::k<<<1, 2>>>();"), "return (::__clinic::Launch(1, 2), ::k");
}

TEST_CASE("chevrons that are no launch stay") {
    for (const char* text : {"s = \"k<<<1, 2>>>()\";", "operator<<<int>(a, b);", "s = R\"x(\")k<<<1, 2>>>())x\";"}) {
        CHECK(translated(text) == text);
    }
}

TEST_CASE("only an atomic whose result is thrown away is marked") {
    const auto is_marked = [](const std::string& statement) {
        return harness::contains(translated("__device__ int f(); __device__ void g() {" + statement + "}"),
                                 "__clinic_discard");
    };
    CHECK(is_marked("atomicAdd(p, 1);"));
    CHECK(is_marked("if (c) atomicExch_block(&p[i], 1);"));
    CHECK_FALSE(is_marked("x = (int)atomicAdd(p, 1);"));
    CHECK_FALSE(is_marked("for (; atomicCAS(p, 0, 1);) {}"));
    CHECK_FALSE(is_marked("atomicAdd(p, atomicInc(q, 9));"));
    CHECK_FALSE(is_marked("atomicAdd(p, f());"));
}

TEST_CASE("only a plain array in device code moves") {
    const auto moves = [](const std::string& function) {
        return harness::contains(translated(function), "LocalArray");
    };
    CHECK(moves("__device__ void f() { float a[4]; }"));
    CHECK(moves("__global__ void f() { for (;;) { ns::Box<int, 2> x, a[4] = {}; } }"));
    CHECK_FALSE(moves("void f() { float a[4]; }"));
    CHECK_FALSE(moves("__device__ void f() { static int a[4]; const int b[1] = {}; int (*c)[4]; return d[1]; }"));
    CHECK_FALSE(moves("__device__ void f() { struct S { int a[4]; }; switch (n) { int b[4]; } }"));
    CHECK(moves("__device__ void f() { int a[4], *p = a; }"));
}

TEST_CASE("no line moves in any program of the corpus") {
    for (const auto& file : harness::files_in(harness::source_path("tests/corpus/syntax"), ".cu")) {
        const std::string source = support::read_file(file).value_or("");
        const std::string text = translate(source).text;
        INFO(file);
        CHECK(text != source);
        CHECK(std::count(text.begin(), text.end(), '\n') == std::count(source.begin(), source.end(), '\n'));
    }
}

TEST_CASE("a program that is cut short anywhere is still translated") {
    const std::string source = support::read_file(harness::source_path("tests/corpus/syntax/storage.cu")).value_or("");
    for (std::size_t length = 1; length < source.size(); length += 41) {
        const toolchain::Translation cut = translate(source.substr(0, length));
        CHECK((cut.problem || !cut.text.empty()));
    }
}

TEST_CASE("symbols are named as the user wrote them") {
    using toolchain::qualified_name;
    CHECK(qualified_name("_ZSt3minIiERKT_S2_S2_") == "std::min");
    CHECK(qualified_name("_ZN12_GLOBAL__N_16hiddenEv") == "hidden");
    CHECK(qualified_name("_ZNSt5arrayIiLm2EEixEm") == "std::array::operator[]");
    CHECK(qualified_name("_ZZ4mainENKUlvE_clEv") == "main::lambda::operator()");
    CHECK(toolchain::plain_name("_ZN4PartD2Ev") == "Part");
}
