// Thrust's algorithms are kernels, and are checked as kernels.
#include "clinic/harness/harness.hpp"

using namespace clinic;

namespace {

/// `body` starts on line 20, inside main.
harness::Ran run_thrust(const std::string& body) {
    return harness::run_source(R"(#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/merge.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <algorithm>
#include <list>
#include <numeric>
#include <vector>
__global__ void fill(int* values) { values[threadIdx.x] = 1; }
__global__ void sort_own(int* v) { thrust::sort(thrust::device, v + 4 * threadIdx.x, v + 4 * threadIdx.x + 4); }
int main() {
    thrust::device_vector<int> values(1000, 1);
    int* raw = thrust::raw_pointer_cast(values.data());
)" + body + "\n}");
}

}  // namespace

TEST_CASE("Thrust's algorithms agree with the standard library's, at awkward sizes") {
    if (!harness::needs_cccl()) return;
    const harness::Ran ran = run_thrust(R"(
    for (const int n : {0, 1, 2, 16, 17, 255, 256, 257, 4097}) {
        std::vector<int> in(n), want(n);
        for (int i = 0; i < n; ++i) in[i] = i * 7919 % 101;
        const std::list<int> listed(in.begin(), in.end());
        thrust::device_vector<int> d(listed.begin(), listed.end()), out(n), both(2 * n);
        const auto expect = [&](const char* what, const thrust::host_vector<long>& got) {
            if (!std::equal(want.begin(), want.end(), got.begin())) printf("%s %d\n", what, n);
        };
        if (thrust::reduce(d.begin(), d.end(), 5) != std::accumulate(in.begin(), in.end(), 5)) printf("reduce %d\n", n);
        thrust::exclusive_scan(d.begin(), d.end(), out.begin(), 3);
        std::exclusive_scan(in.begin(), in.end(), want.begin(), 3);
        expect("scan", out);
        thrust::sequence(out.begin(), out.end());
        thrust::stable_sort_by_key(d.begin(), d.end(), out.begin());
        std::iota(want.begin(), want.end(), 0);
        std::stable_sort(want.begin(), want.end(), [&](int a, int b) { return in[a] < in[b]; });
        expect("sort", out);
        if (thrust::merge(d.begin(), d.end(), d.begin(), d.end(), both.begin()) != both.end()) printf("merge %d\n", n);
        if (thrust::set_union(d.begin(), d.end(), d.begin(), d.end(), out.begin()) != out.end()) printf("union %d\n", n);
    }
    thrust::tabulate(values.begin(), values.end(), [] __device__(int) { return 255 - threadIdx.x; });
    sort_own<<<1, 8>>>(raw);
    printf("%d %d\n", int(values[0]), int(values[3]));)");
    INFO(ran.errors);
    CHECK(ran.output == "252 255\n");
    CHECK(ran.findings().empty());
}

TEST_CASE("a mistake with Thrust is reported at the learner's line") {
    if (!harness::needs_cccl()) return;
    const auto [body, finding] = GENERATE(table<std::string, std::string>({
        {"thrust::for_each(values.begin(), values.begin() + 9, [=] __device__(int v) { raw[999] += v; });", "race:20"},
        {"thrust::sort(raw, raw + 1000);", "wrong-memory-space:20"},
        {"std::vector<int> h(9); thrust::sort(thrust::device, h.data(), h.data() + 9);", "wrong-memory-space:20"},
        {"thrust::reduce(values.begin(), values.end() + 1);", "out-of-bounds:20"},
        {"cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking); fill<<<1, 8, 0, s>>>(raw); "
         "thrust::fill(thrust::cuda::par.on(0), raw, raw + 8, 2);",
         "missing-sync:20"},
    }));
    const harness::Ran ran = run_thrust(body);
    INFO(body << '\n' << ran.errors);
    CHECK(ran.findings() == harness::Words{finding});
    CHECK_FALSE(harness::contains(ran.errors, "m_storage"));
}

TEST_CASE("an operator that is not associative gives another result, as on a GPU") {
    if (!harness::needs_cccl()) return;
    const harness::Ran ran =
        run_thrust("return thrust::reduce(values.begin(), values.end(), 0, thrust::minus<int>()) != -1000;");
    CHECK(ran.report.exit_code == 1);
}

TEST_CASE("a failure of CUDA's inside Thrust is thrown as Thrust's own error") {
    if (!harness::needs_cccl()) return;
    const auto ran = harness::run_source(R"(#include <thrust/device_vector.h>
        #include <thrust/reduce.h>
        __global__ void fail() { __trap(); }
        int main() {
            const thrust::device_vector<int> values(10, 1);
            fail<<<1, 1>>>();
            try {
                thrust::reduce(values.begin(), values.end());
            } catch (const thrust::system_error& error) {
                printf("%s", error.code().category().name());
                fflush(stdout);
                _Exit(0);
            }
        })");
    INFO(ran.errors);
    CHECK(ran.output == "cuda");
}
