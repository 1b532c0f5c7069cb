// Finds who made the highest bid in an auction.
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

struct Record {
    unsigned price, winner;
};

__global__ void compare_bids(const unsigned* bids, Record* record, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if (atomicMax(&record->price, bids[i]) < bids[i]) record->winner = i;
}

int highest_bidder(const unsigned* bids, int n) {
    Record record{};
    unsigned* dev_bids = device_array(n, bids);
    Record* dev_record = device_array(1, &record);
    compare_bids<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_bids, dev_record, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&record, dev_record, sizeof(Record), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_bids));
    CUDA_CHECK(cudaFree(dev_record));
    return record.winner;
}

int main() {
    const int n = 100000, richest = 61234;
    std::vector<unsigned> bids(n);
    for (int i = 0; i < n; ++i) bids[i] = 1 + (i + n - 1 - richest) % n;
    const int winner = highest_bidder(bids.data(), n);
    std::printf("bidder %d wins, and it should be %d\n", winner, richest);
    return winner == richest ? 0 : 1;
}
