// Places depots among homes, so that deliveries are short.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kBlock = 128;
constexpr int kMostDepots = 16;
constexpr int kEastCost = 2;
constexpr int kNorthCost = 3;

// Both coordinates are from 0 to 999.
struct Point {
    int x, y;
};

struct Sum {
    int x, y, count;
};

int blocks_for(int n) { return (n + kBlock - 1) / kBlock; }

__device__ int trip_cost(Point from, Point to) {
    const int dx = to.x - from.x, dy = to.y - from.y;
    return kEastCost * dx * dx + kNorthCost * dy * dy;
}

__global__ void choose_depots(const Point* homes, const Point* depots, int* choices, int n, int k) {
    __shared__ Point nearby[kMostDepots];
    if (threadIdx.x < k) nearby[threadIdx.x] = depots[threadIdx.x];
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int best = 0;
    for (int depot = 1; depot < k; ++depot) {
        if (trip_cost(nearby[depot], homes[i]) < trip_cost(nearby[best], homes[i])) best = depot;
    }
    choices[i] = best;
}

__device__ void add_to(Sum& sum, Sum more) {
    atomicAdd(&sum.x, more.x);
    atomicAdd(&sum.y, more.y);
    atomicAdd(&sum.count, more.count);
}

__global__ void add_up_homes(const Point* homes, const int* choices, Sum* sums, int n, int k) {
    __shared__ Sum own[kMostDepots];
    const int t = threadIdx.x;
    if (t < k) own[t] = {0, 0, 0};
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + t;
    if (i < n) add_to(own[choices[i]], {homes[i].x, homes[i].y, 1});
    __syncthreads();
    if (t < k) add_to(sums[t], own[t]);
}

__global__ void move_depots(Point* depots, const Sum* sums) {
    const Sum sum = sums[threadIdx.x];
    if (sum.count > 0) depots[threadIdx.x] = {sum.x / sum.count, sum.y / sum.count};
}

__global__ void add_up_costs(const Point* homes, const Point* depots, const int* choices, unsigned long long* total,
                             int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(total, static_cast<unsigned long long>(trip_cost(depots[choices[i]], homes[i])));
}

struct Plan {
    Point* homes;
    Point* depots;
    int* choices;
    Sum* sums;
    int n, k;
};

void choose(const Plan& plan) {
    choose_depots<<<blocks_for(plan.n), kBlock>>>(plan.homes, plan.depots, plan.choices, plan.n, plan.k);
    CUDA_CHECK(cudaGetLastError());
}

void one_round(const Plan& plan) {
    choose(plan);
    CUDA_CHECK(cudaMemset(plan.sums, 0, plan.k * sizeof(Sum)));  // A sum is larger than a point.
    add_up_homes<<<blocks_for(plan.n), kBlock>>>(plan.homes, plan.choices, plan.sums, plan.n, plan.k);
    move_depots<<<1, plan.k>>>(plan.depots, plan.sums);
    CUDA_CHECK(cudaGetLastError());
}

unsigned long long total_cost(const Plan& plan) {
    unsigned long long total = 0;
    unsigned long long* dev_total = device_array(1, &total);
    choose(plan);
    add_up_costs<<<blocks_for(plan.n), kBlock>>>(plan.homes, plan.depots, plan.choices, dev_total, plan.n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&total, dev_total, sizeof(total), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_total));
    return total;
}

// `depots` holds the first guesses, and receives the result.
unsigned long long plan_depots(const Point* homes, Point* depots, int n, int k, int rounds) {
    const std::vector<Sum> zeros(k);
    const Plan plan{
        device_array(n, homes), device_array(k, depots), device_array<int>(n), device_array(k, zeros.data()), n, k};
    for (int round = 0; round < rounds; ++round) one_round(plan);
    const unsigned long long cost = total_cost(plan);
    CUDA_CHECK(cudaMemcpy(depots, plan.depots, k * sizeof(Point), cudaMemcpyDeviceToHost));
    for (void* array : std::vector<void*>{plan.homes, plan.depots, plan.choices, plan.sums})
        CUDA_CHECK(cudaFree(array));
    return cost;
}

int main() {
    // Three villages along a road, each 41 homes long, and guesses that are too far west.
    const int k = 3, centres[k] = {100, 400, 700};
    std::vector<Point> homes;
    for (int copy = 0; copy < 4; ++copy) {
        for (int centre : centres) {
            for (int dx = -20; dx <= 20; ++dx) homes.push_back({centre + dx, 500});
        }
    }
    Point depots[k] = {{0, 500}, {300, 500}, {500, 500}};
    plan_depots(homes.data(), depots, homes.size(), k, 6);

    int wrong = 0;
    for (int depot = 0; depot < k; ++depot) {
        std::printf("depot %d is at %d, and its village at %d\n", depot, depots[depot].x, centres[depot]);
        wrong += depots[depot].x != centres[depot];
    }
    std::printf("%d of %d depots are wrong\n", wrong, k);
    return wrong == 0 ? 0 : 1;
}
