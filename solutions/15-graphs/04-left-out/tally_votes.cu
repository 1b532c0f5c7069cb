// Counts the votes in each round of a contest, with a graph.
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
constexpr int kSingers = 8;

__global__ void count_votes(const int* ballots, int* counts, int voters) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < voters) atomicAdd(&counts[ballots[i]], 1);
}

void tally_rounds(const int* ballots, int* counts, int rounds, int voters) {
    int* dev_ballots = device_array<int>(voters);
    int* dev_counts = device_array<int>(kSingers);
    const size_t ballot_bytes = voters * sizeof(int), count_bytes = kSingers * sizeof(int);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    CUDA_CHECK(cudaMemsetAsync(dev_counts, 0, count_bytes, stream));  // Only this stream is being captured.
    count_votes<<<(voters + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_ballots, dev_counts, voters);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    CUDA_CHECK(cudaDeviceSynchronize());

    for (int round = 0; round < rounds; ++round) {
        CUDA_CHECK(
            cudaMemcpyAsync(dev_ballots, ballots + round * voters, ballot_bytes, cudaMemcpyHostToDevice, stream));
        CUDA_CHECK(cudaGraphLaunch(replay, stream));
        CUDA_CHECK(cudaMemcpyAsync(counts + round * kSingers, dev_counts, count_bytes, cudaMemcpyDeviceToHost, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
    }
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(dev_ballots));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    const int rounds = 3, voters = 100;
    const std::vector<int> ballots(rounds * voters, 0);
    int counts[rounds * kSingers];
    tally_rounds(ballots.data(), counts, rounds, voters);

    int wrong = 0;
    for (int round = 0; round < rounds; ++round) {
        std::printf("round %d: %d votes from %d voters\n", round, counts[round * kSingers], voters);
        wrong += counts[round * kSingers] != voters;
    }
    std::printf("%d of %d rounds are wrong\n", wrong, rounds);
    return wrong == 0 ? 0 : 1;
}
