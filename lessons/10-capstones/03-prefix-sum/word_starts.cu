// Lists where each word of a text starts. A prefix sum gives every word its place in the list.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kTile = 128;
constexpr unsigned kAllLanes = 0xffffffff;

int tiles_for(int n) { return (n + kTile - 1) / kTile; }

template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

__global__ void mark(const char* text, int* flags, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const bool starts_word = text[i] != ' ' && (i == 0 || text[i - 1] == ' ');
    if (starts_word) flags[i] = 1;
}

// Stage 1. A flag is 1 where a word starts, and 0 elsewhere.
void mark_starts(const char* text, int* flags, int n) {
    char* dev_text = device_array(n, text);
    int* dev_flags = device_array<int>(n);
    mark<<<tiles_for(n), kTile>>>(dev_text, dev_flags, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(flags, dev_flags, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_text));
    CUDA_CHECK(cudaFree(dev_flags));
}

// After the round with a given stride, each element holds the sum of the last 2 * stride values.
__global__ void scan_in_block(const int* values, int* sums, int* totals, int n) {
    __shared__ int tile[kTile];
    const int t = threadIdx.x;
    const int i = blockIdx.x * kTile + t;
    tile[t] = i < n ? values[i] : 0;
    __syncthreads();
    for (int stride = 1; stride < kTile; stride *= 2) {
        if (t >= stride) tile[t] += tile[t - stride];
        __syncthreads();
    }
    if (i < n) sums[i] = tile[t];
    if (t == kTile - 1) totals[blockIdx.x] = tile[t];
}

// Stage 2. Running sums that start again in each tile, and the total of each tile.
void scan_tiles(const int* values, int* sums, int* totals, int n) {
    const int tiles = tiles_for(n);
    int* dev_values = device_array(n, values);
    int* dev_sums = device_array<int>(n);
    int* dev_totals = device_array<int>(tiles);
    scan_in_block<<<tiles, kTile>>>(dev_values, dev_sums, dev_totals, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sums, dev_sums, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(totals, dev_totals, tiles * sizeof(int), cudaMemcpyDeviceToHost));
    for (int* array : {dev_values, dev_sums, dev_totals}) CUDA_CHECK(cudaFree(array));
}

// One warp works through the totals, 32 at a time.
__global__ void scan_in_warp(const int* totals, int* offsets, int tiles) {
    const int lane = threadIdx.x;
    int carry = 0;
    for (int first = 0; first < tiles; first += 32) {
        const int i = first + lane;
        const int own = i < tiles ? totals[i] : 0;
        int sum = own;
        for (int stride = 1; stride < 32; stride *= 2) {
            const int lower = __shfl_up_sync(kAllLanes, sum, stride);
            if (lane >= stride) sum += lower;
        }
        if (i < tiles) offsets[i] = carry + sum - own;
        carry = __shfl_sync(kAllLanes, sum, 31);
    }
}

// Stage 3. A tile's offset is the sum of the totals before it.
void scan_totals(const int* totals, int* offsets, int tiles) {
    int* dev_totals = device_array(tiles, totals);
    int* dev_offsets = device_array<int>(tiles);
    scan_in_warp<<<1, 32>>>(dev_totals, dev_offsets, tiles);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(offsets, dev_offsets, tiles * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_totals));
    CUDA_CHECK(cudaFree(dev_offsets));
}

__global__ void shift_tiles(int* sums, const int* offsets) {
    const int i = blockIdx.x * kTile + threadIdx.x;
    sums[i] += offsets[blockIdx.x];
}

// Stage 4. Adds each tile's offset to its sums, which then run through the whole array.
void add_offsets(int* sums, const int* offsets, int n) {
    int* dev_sums = device_array(n, sums);
    int* dev_offsets = device_array(tiles_for(n), offsets);
    shift_tiles<<<tiles_for(n), kTile>>>(dev_sums, dev_offsets);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(sums, dev_sums, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_sums));
    CUDA_CHECK(cudaFree(dev_offsets));
}

__global__ void scatter(const int* flags, const int* sums, int* starts, int n, int words) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || flags[i] == 0) return;
    const int place = sums[i] - 1;
    if (place >= 0 && place < words) starts[place] = i;
}

// Stage 5. The sum at the start of a word is that word's number, counted from 1.
void collect_starts(const int* flags, const int* sums, int* starts, int n, int words) {
    int* dev_flags = device_array(n, flags);
    int* dev_sums = device_array(n, sums);
    int* dev_starts = device_array<int>(words);
    scatter<<<tiles_for(n), kTile>>>(dev_flags, dev_sums, dev_starts, n, words);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(starts, dev_starts, words, cudaMemcpyDeviceToHost));
    for (int* array : {dev_flags, dev_sums, dev_starts}) CUDA_CHECK(cudaFree(array));
}

std::vector<int> word_starts(const std::string& text) {
    const int n = text.size();
    if (n == 0) return {};
    std::vector<int> flags(n), sums(n), totals(tiles_for(n)), offsets(tiles_for(n));
    mark_starts(text.data(), flags.data(), n);
    scan_tiles(flags.data(), sums.data(), totals.data(), n);
    scan_totals(totals.data(), offsets.data(), tiles_for(n));
    add_offsets(sums.data(), offsets.data(), n);

    const int words = sums.back();
    if (words <= 0 || words > n) return {};
    std::vector<int> starts(words);
    collect_starts(flags.data(), sums.data(), starts.data(), n, words);
    return starts;
}

bool try_text(int repeats) {
    std::string text;
    std::vector<int> expected;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (const char* word : {"many", "hands", "make", "light", "work"}) {
            expected.push_back(text.size());
            text += word;
            text += ' ';
        }
    }
    const std::vector<int> starts = word_starts(text);

    size_t right = 0;
    while (right < starts.size() && right < expected.size() && starts[right] == expected[right]) ++right;
    std::printf("%zu words found, expected %zu; the first %zu are right\n", starts.size(), expected.size(), right);
    return starts == expected;
}

int main() {
    const bool short_text = try_text(4);
    const bool long_text = try_text(1000);
    return short_text && long_text ? 0 : 1;
}
