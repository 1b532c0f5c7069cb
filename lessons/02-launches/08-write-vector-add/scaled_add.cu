// c = kFirst * a + kSecond * b
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr float kFirst = 2;
constexpr float kSecond = 3;

// Write your kernel here.

void scaled_add(const float* a, const float* b, float* c, int n) {
    // Allocate, upload, launch, download and free.
}

int main() {
    const int n = 1000;
    std::vector<float> a(n), b(n, 1), c(n);
    for (int i = 0; i < n; ++i) a[i] = i;
    scaled_add(a.data(), b.data(), c.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += c[i] != kFirst * i + kSecond;
    std::printf("%d of %d results are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
