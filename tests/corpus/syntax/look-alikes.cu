// Correct code that resembles what nvcc refuses.
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <new>
#include <utility>

struct Part {
    int value;
    __host__ __device__ Part() : value{1} {}
    __host__ __device__ Part(const Part& other) : value(other.value) {}
    __host__ __device__ Part& operator=(const Part& other) {
        value = other.value;
        return *this;
    }
    __host__ __device__ ~Part() {}
    __host__ __device__ operator int() const { return value; }
    __host__ __device__ bool operator<(const Part& other) const { return value < other.value; }
    __device__ int twice() const;
};
__device__ int Part::twice() const { return 2 * value; }

struct Implicit {
    Part part;
    int extra = 2;
};
struct Defaulted {
    Part part;
    Defaulted() = default;
    Defaulted(const Defaulted&) = default;
};
struct DeviceOnly {
    __device__ DeviceOnly() {}
    int value;
};
struct HoldsDeviceOnly {
    DeviceOnly inner;
};
struct Inherits : Part {
    using Part::Part;
};
struct Left {
    __device__ virtual int left() { return 1; }
};
struct Right {
    __device__ virtual int right() { return 2; }
};
struct Joined : Left, Right {
    __device__ int right() override { return 3; }
};

const float kHalf = 0.5f;
constexpr int kSteps[3] = {1, 2, 3};
constexpr struct { int low, high; } kRange{1, 9};
enum Colour { Red, Green };
int host_counter = 0;
__device__ DeviceOnly resting;
__device__ const int kTable[3] = {4, 5, 6};
__device__ int* table_end = nullptr;

[[nodiscard]] __device__ inline int with_attribute() { return 1; }
__device__ [[nodiscard]] static int attribute_after() { return 1; }
template <class T>
__host__ __device__ constexpr T squared(T x) {
    return x * x;
}
template <>
__host__ __device__ constexpr char squared<char>(char) {
    return 0;
}
__device__ auto trailing(int x) -> int { return x; }
float* __device__ keyword_last(float* p) { return p; }
template <class T>
__host__ __device__ int calls_either(T action) {
    return action();
}
namespace {
__device__ __noinline__ int hidden() {
    static int calls = 0;
    return ++calls;
}
}  // namespace

__global__ void everything(int* out, int i) {
    Implicit a;
    Implicit b = a;
    a = b;
    Defaulted c, d(c);
    HoldsDeviceOnly holder;
    Inherits inherits;
    Joined joined;
    Right* right = &joined;
    struct Local {
        __device__ int get() { return 1; }
    };
    static const int kLocalTable[3] = {7, 8, 9};
    const int constants[3] = {1, 2, 3};
    constexpr int step = kSteps[1];
    Part moved = std::move(a.part);
    alignas(Part) char room[sizeof(Part)];
    int sum = *new (room) Part + std::forward<Part>(moved).twice() + d.part + inherits + (moved < b.part);
    for (int v : {1, 2}) sum += v;
    sum += right->right() + Local().get() + kLocalTable[i] + constants[i] + kTable[i] + step + kRange.high + Green;
    sum += std::abs(-i) + std::sqrt(4.0f * i) + std::pow(2.0, i) + std::isnan(kHalf * i) + std::floor(kHalf * i);
    sum += sizeof host_counter + with_attribute() + attribute_after() + squared(i) + trailing(i) + hidden();
    sum += calls_either([&] { return threadIdx.x + [=](auto x) { return x + i; }(1); });
    *out = sum + (keyword_last(nullptr) != nullptr) + (table_end != nullptr);
}

template <class Action>
__global__ void apply(Action action) {
    action(threadIdx.x);
}

int main() {
    int* out;
    int host[2];
    cudaMalloc(&out, sizeof host);
    everything<<<1, 1>>>(out, 1);
    apply<<<1, 1>>>([=] __device__(int i) {
        out[1] = i + blockDim.x;
        __syncthreads();
    });
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(out);
    Implicit on_host;
    host_counter += calls_either([] { return rand() * 0; }) + squared(on_host.extra);
    std::puts(host[0] == 55 && host[1] == 1 && host_counter == 4 ? "OK" : "WRONG");
}
