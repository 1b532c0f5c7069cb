// Counts the people at each distance from person 0 in a network of friends.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <utility>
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

constexpr int kBlock = 64;

__global__ void spread(const int* starts, const int* friends, int* distance, const int* frontier, int size, int* next,
                       int* next_size, int round) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= size) return;
    const int person = frontier[i];
    for (int link = starts[person]; link < starts[person + 1]; ++link) {
        const int other = friends[link];
        if (atomicMin(&distance[other], round) >= round) next[atomicAdd(next_size, 1)] = other;
    }
}

// circles[r] becomes the number of people who are r + 1 steps away.
void count_circles(const int* starts, const int* friends, int* circles, int people, int rounds) {
    std::vector<int> distance(people, INT_MAX);
    distance[0] = 0;
    int* dev_starts = device_array(people + 1, starts);
    int* dev_friends = device_array(starts[people], friends);
    int* dev_distance = device_array(people, distance.data());
    int* dev_frontier = device_array<int>(people);
    int* dev_next = device_array<int>(people);
    int* dev_size = device_array<int>(1);
    CUDA_CHECK(cudaMemset(dev_frontier, 0, sizeof(int)));
    int size = 1;
    for (int round = 1; round <= rounds; ++round) {
        CUDA_CHECK(cudaMemset(dev_size, 0, sizeof(int)));
        spread<<<size / kBlock + 1, kBlock>>>(dev_starts, dev_friends, dev_distance, dev_frontier, size, dev_next,
                                              dev_size, round);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(&size, dev_size, sizeof(int), cudaMemcpyDeviceToHost));
        circles[round - 1] = size;
        std::swap(dev_frontier, dev_next);
    }
    for (int* array : {dev_starts, dev_friends, dev_distance, dev_frontier, dev_next, dev_size})
        CUDA_CHECK(cudaFree(array));
}

int main() {
    const int starts[] = {0, 2, 4, 6, 8}, friends[] = {1, 2, 0, 3, 0, 3, 1, 2};
    int circles[2];
    count_circles(starts, friends, circles, 4, 2);
    std::printf("%d and %d people, and it should be 2 and 1\n", circles[0], circles[1]);
    return circles[0] == 2 && circles[1] == 1 ? 0 : 1;
}
