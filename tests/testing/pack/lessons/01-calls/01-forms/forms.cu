#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Box {
    int width;
    float height;
};

static double widen(size_t count, float weight, const char offset) { return count * weight + offset; }

void scale_rows(float (*__restrict__ rows)[2], const float* const factors, int n) noexcept {
    for (int i = 0; i < n; ++i) rows[i][1] *= factors[i];
}

Box area(const Box& box, Box other, long& result) {
    result = box.width * other.width;
    return other;
}

namespace tools {
std::string reversed(const std::string& text) { return {text.rbegin(), text.rend()}; }
}  // namespace tools

std::vector<int> append_sum(std::vector<int> values, std::vector<int>& doubled) {
    int sum = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        sum += values[i];
        doubled[i] = 2 * values[i];
    }
    values.push_back(sum);
    return values;
}

bool is_odd(unsigned long long number) { return number % 2 == 1; }

cudaError_t allocate(size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    cudaFree(memory);
    return status;
}

void give_up() {
    fprintf(stderr, "giving up\n");
    exit(7);
}

int main() {
    printf("from main\n");
    return 4;
}

// Names that the stub uses too.
#define T 8
#define index 1
#define count(x) x
#define Size
