// Adds an echo to a long sound, a chunk at a time.
#include <algorithm>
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
constexpr int kChunk = 512;
constexpr int kDelay = 100;
constexpr int kStrength = 50;

// `buffer` holds the kDelay samples that came before the chunk, and then the chunk.
__global__ void mix_in_echo(const int* buffer, int* output, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) output[i] = buffer[kDelay + i] + buffer[i] * kStrength / 100;
}

struct Lane {
    int* staging;  // Pinned. It carries a chunk up, and its result down.
    int* buffer;
    int* output;
    cudaStream_t stream;
    cudaEvent_t filled, done;
    int* destination;  // Where the result that is on its way belongs, if there is one.
    int count;
};

Lane make_lane() {
    Lane lane{};
    CUDA_CHECK(cudaMallocHost(&lane.staging, kChunk * sizeof(int)));
    lane.buffer = device_array<int>(kDelay + kChunk);
    lane.output = device_array<int>(kChunk);
    CUDA_CHECK(cudaStreamCreate(&lane.stream));
    CUDA_CHECK(cudaEventCreate(&lane.filled));
    CUDA_CHECK(cudaEventCreate(&lane.done));
    return lane;
}

void free_lane(const Lane& lane) {
    CUDA_CHECK(cudaEventDestroy(lane.filled));
    CUDA_CHECK(cudaEventDestroy(lane.done));
    CUDA_CHECK(cudaStreamDestroy(lane.stream));
    CUDA_CHECK(cudaFreeHost(lane.staging));
    CUDA_CHECK(cudaFree(lane.buffer));
    CUDA_CHECK(cudaFree(lane.output));
}

void queue_copy(int* to, const int* from, int count, const Lane& lane) {
    CUDA_CHECK(cudaMemcpyAsync(to, from, count * sizeof(int), cudaMemcpyDefault, lane.stream));
}

// The buffer is kDelay longer than the chunk.
const int* history_in(const Lane& lane) { return lane.buffer + kChunk; }

// Waits for the lane's result, and hands it over.
void finish(Lane& lane) {
    if (lane.destination == nullptr) return;
    CUDA_CHECK(cudaEventSynchronize(lane.done));
    std::copy_n(lane.staging, lane.count, lane.destination);
    lane.destination = nullptr;
}

void queue_history(const Lane& lane, const Lane* previous) {
    if (previous == nullptr) {
        CUDA_CHECK(cudaMemsetAsync(lane.buffer, 0, kDelay * sizeof(int), lane.stream));
        return;
    }
    // This also keeps the upload back until the other lane has taken its history from this buffer.
    CUDA_CHECK(cudaStreamWaitEvent(lane.stream, previous->filled));
    queue_copy(lane.buffer, history_in(*previous), kDelay, lane);
}

void start(Lane& lane, const Lane* previous, const int* samples, int* destination, int count) {
    std::copy_n(samples, count, lane.staging);
    queue_history(lane, previous);
    queue_copy(lane.buffer + kDelay, lane.staging, count, lane);
    CUDA_CHECK(cudaEventRecord(lane.filled, lane.stream));
    mix_in_echo<<<(count + kBlock - 1) / kBlock, kBlock, 0, lane.stream>>>(lane.buffer, lane.output, count);
    CUDA_CHECK(cudaGetLastError());
    queue_copy(lane.staging, lane.output, count, lane);
    CUDA_CHECK(cudaEventRecord(lane.done, lane.stream));
    lane.destination = destination;
    lane.count = count;
}

void add_echo(const int* sound, int* echoed, int n) {
    Lane lanes[2] = {make_lane(), make_lane()};
    const Lane* previous = nullptr;
    for (int first = 0; first < n; first += kChunk) {
        Lane& lane = lanes[first / kChunk % 2];
        finish(lane);
        start(lane, previous, sound + first, echoed + first, std::min(kChunk, n - first));
        previous = &lane;
    }
    for (Lane& lane : lanes) finish(lane);
    for (const Lane& lane : lanes) free_lane(lane);
}

int wrong_samples(int n) {
    std::vector<int> sound(n), echoed(n);
    for (int i = 0; i < n; ++i) sound[i] = i * 37 % 2001 - 1000;
    add_echo(sound.data(), echoed.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += echoed[i] != sound[i] + (i < kDelay ? 0 : sound[i - kDelay] * kStrength / 100);
    std::printf("%d of %d samples are wrong\n", wrong, n);
    return wrong;
}

int main() {
    int wrong = 0;
    for (int n : {500, 5000}) wrong += wrong_samples(n);
    return wrong == 0 ? 0 : 1;
}
