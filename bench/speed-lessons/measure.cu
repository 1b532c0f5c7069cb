// Times one speed lesson's program at a realistic size on a real GPU. run.sh builds it once for each program, with
// PROGRAM naming the file and a macro choosing the lesson.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace {

cudaEvent_t uploaded, computed;

// The programs are timed unchanged: their kernel runs between their last upload and their download.
cudaError_t marked_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    if (kind == cudaMemcpyDeviceToHost) cudaEventRecord(computed);
    const cudaError_t status = cudaMemcpy(to, from, bytes, kind);
    if (kind == cudaMemcpyHostToDevice) cudaEventRecord(uploaded);
    return status;
}

// An allocation after the last upload is no part of the kernel's time.
template <class T>
cudaError_t marked_allocation(T** pointer, size_t bytes) {
    const cudaError_t status = cudaMalloc(pointer, bytes);
    cudaEventRecord(uploaded);
    return status;
}

}  // namespace

#define cudaMalloc marked_allocation
#define cudaMemcpy marked_copy
#define main lesson_main
#include PROGRAM
#undef main
#undef cudaMemcpy
#undef cudaMalloc

namespace {

constexpr int kSide = 8192;
[[maybe_unused]] constexpr int kElements = kSide * kSide;
constexpr int kRuns = 9;

// Pinned, so that an upload has really ended when its call returns.
template <class T>
T* random_array(int n, int limit) {
    T* values = nullptr;
    CUDA_CHECK(cudaMallocHost(&values, n * sizeof(T)));
    std::generate_n(values, n, [limit] { return std::rand() % limit; });
    return values;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

template <class Job>
void print_times(Job job) {
    job();
    std::vector<double> between_copies, whole_call;
    for (int run = 0; run < kRuns; ++run) {
        const auto start = std::chrono::steady_clock::now();
        job();
        whole_call.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        float milliseconds = 0;
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, uploaded, computed));
        between_copies.push_back(milliseconds);
    }
    std::printf("%.3f\t%.3f\n", median(between_copies), median(whole_call));
}

}  // namespace

int main() {
    CUDA_CHECK(cudaEventCreate(&uploaded));
    CUDA_CHECK(cudaEventCreate(&computed));
    // A program whose copies are all asynchronous records neither.
    CUDA_CHECK(cudaEventRecord(uploaded));
    CUDA_CHECK(cudaEventRecord(computed));
#if defined(UNCOALESCED)
    float *photo = random_array<float>(kElements, 1000), *dark = random_array<float>(kElements, 10);
    print_times([&] { subtract_dark_frame(photo, dark, kSide, kSide); });
#elif defined(BANK_CONFLICTS)
    int *image = random_array<int>(kElements, 256), *turned = random_array<int>(kElements, 1);
    print_times([&] { rotate_clockwise(image, turned, kSide, kSide); });
#elif defined(ATOMIC_CONTENTION)
    int *degrees = random_array<int>(kElements, 360), *counts = random_array<int>(kDirections, 1);
    print_times([&] { count_directions(degrees, counts, kElements); });
#elif defined(NEEDLESS_COPIES)
    const int cells = 1 << 22;
    int* road = random_array<int>(cells, 2);
    print_times([&] { run_traffic(road, cells, 200); });
#elif defined(ARRAY_OF_STRUCTS)
    const int n = 1 << 24;
    const auto* workers = reinterpret_cast<Worker*>(random_array<int>(n * sizeof(Worker) / sizeof(int), 100));
    int* pay = random_array<int>(n, 1);
    print_times([&] { weekly_pay(workers, pay, n); });
#elif defined(UNFUSED_KERNELS)
    float* pixels = random_array<float>(kElements, 1000);
    print_times([&] { develop(pixels, kElements, 0, 2); });
#elif defined(TINY_LAUNCHES)
    const int width = 1024;
    float *pixels = random_array<float>(width * kSide, 256), *gains = random_array<float>(kSide, 2);
    print_times([&] { even_out(pixels, gains, width, kSide); });
#elif defined(ALLOCATION_IN_A_LOOP)
    const int cells = 1 << 22;
    float* ink = random_array<float>(cells, 10);
    print_times([&] { spread_ink(ink, cells, 200); });
#elif defined(NO_OVERLAP)
    unsigned* words = random_array<unsigned>(kElements, 1000);
    print_times([&] { scramble_pinned(words, kElements, kElements / 16, 7); });
#elif defined(DIVERGENT_SUM)
    int *steps = random_array<int>(kElements, 200), *totals = random_array<int>(kElements / kSpell, 1);
    print_times([&] { steps_in_spells(steps, totals, kElements); });
#elif defined(LOW_OCCUPANCY)
    int *winds = random_array<int>(kElements, 150), *peaks = random_array<int>(kElements, 1);
    print_times([&] { peak_winds(winds, peaks, kElements); });
#endif
}
