// Finds the cheapest fare between every two airports, with one change of plane.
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

constexpr int kNoFlight = 1000000;

__global__ void join_flights(const int* fares, int* trips, int n, size_t tile_bytes) {
    extern __shared__ int region[];
    int* outward = region;
    int* onward = region + tile_bytes / sizeof(int);  // Pointers count elements.
    const int side = blockDim.x, x = threadIdx.x, y = threadIdx.y;
    const int from = blockIdx.y * side + y, to = blockIdx.x * side + x;
    int best = kNoFlight;
    for (int first = 0; first < n; first += side) {
        outward[y * side + x] = from < n && first + x < n ? fares[from * n + first + x] : kNoFlight;
        onward[y * side + x] = first + y < n && to < n ? fares[(first + y) * n + to] : kNoFlight;
        __syncthreads();
        for (int via = 0; via < side; ++via) best = min(best, outward[y * side + via] + onward[via * side + x]);
        __syncthreads();
    }
    if (from < n && to < n) trips[from * n + to] = best;
}

void cheapest_trips(const int* fares, int* trips, int n, int side) {
    int* dev_fares = device_array(n * n, fares);
    int* dev_trips = device_array<int>(n * n);
    const int tiles = (n + side - 1) / side;
    const size_t tile_bytes = side * side * sizeof(int);
    join_flights<<<dim3(tiles, tiles), dim3(side, side), 2 * tile_bytes>>>(dev_fares, dev_trips, n, tile_bytes);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(trips, dev_trips, n * n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_fares));
    CUDA_CHECK(cudaFree(dev_trips));
}

int main() {
    const int n = 40;
    std::vector<int> fares(n * n), trips(n * n);
    for (int i = 0; i < n * n; ++i) fares[i] = 50 + 10 * std::abs(i / n - i % n);
    cheapest_trips(fares.data(), trips.data(), n, 16);

    int wrong = 0;
    for (int i = 0; i < n * n; ++i) wrong += trips[i] != fares[i] + 50;
    std::printf("%d of %d trips are wrong\n", wrong, n * n);
    return wrong == 0 ? 0 : 1;
}
