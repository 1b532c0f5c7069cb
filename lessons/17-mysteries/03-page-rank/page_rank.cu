// Ranks the pages of a web site by the links between them.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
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
constexpr int kWarp = 32;
constexpr float kFollow = 85;
constexpr float kStart = 10;

using Degree = unsigned char;

struct Link {
    int from, to;
};

// The links that lead to each page, in the CSR format, and the number that leave it.
struct Site {
    std::vector<int> starts, sources;
    std::vector<Degree> degrees;
};

Site index_links(const Link* links, int link_count, int pages) {
    Site site{std::vector<int>(pages + 1), std::vector<int>(link_count), std::vector<Degree>(pages)};
    for (int i = 0; i < link_count; ++i) {
        ++site.starts[links[i].to + 1];
        ++site.degrees[links[i].from];
    }
    std::partial_sum(site.starts.begin(), site.starts.end(), site.starts.begin());
    std::vector<int> next = site.starts;
    for (int i = 0; i < link_count; ++i) site.sources[next[links[i].to]++] = links[i].from;
    return site;
}

__device__ float warp_sum(float value) {
    for (int stride = kWarp / 2; stride > 0; stride /= 2) value += __shfl_down_sync(0xffffffff, value, stride);
    return value;
}

// What each page gives to each of its links. Pages with no links put their rank in the pool.
__global__ void share_out(const float* ranks, const Degree* degrees, float* shares, float* pool, int pages) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float pooled = 0;
    if (i < pages) {
        shares[i] = degrees[i] == 0 ? 0 : ranks[i] / degrees[i];
        if (degrees[i] == 0) pooled = ranks[i];
    }
    pooled = warp_sum(pooled);
    if (threadIdx.x % kWarp == 0) atomicAdd(pool, pooled);
}

__global__ void collect(const int* starts, const int* sources, const float* shares, const float* pool, float* ranks,
                        int pages) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pages) return;
    float received = *pool / pages;
    for (int link = starts[i]; link < starts[i + 1]; ++link) received += shares[sources[link]];
    ranks[i] = (kFollow * received + (100 - kFollow) * kStart) / 100;
}

__global__ void fill(float* values, int n, float value) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = value;
}

void rank_pages(const Link* links, int link_count, float* ranks, int pages, int rounds) {
    const Site site = index_links(links, link_count, pages);
    int* dev_starts = device_array(pages + 1, site.starts.data());
    int* dev_sources = device_array(link_count, site.sources.data());
    Degree* dev_degrees = device_array(pages, site.degrees.data());
    float* dev_ranks = device_array<float>(pages);
    float* dev_shares = device_array<float>(pages);
    float* dev_pool = device_array<float>(1);

    const int blocks = (pages + kBlock - 1) / kBlock;
    fill<<<blocks, kBlock>>>(dev_ranks, pages, kStart);
    for (int round = 0; round < rounds; ++round) {
        CUDA_CHECK(cudaMemset(dev_pool, 0, sizeof(float)));
        share_out<<<blocks, kBlock>>>(dev_ranks, dev_degrees, dev_shares, dev_pool, pages);
        collect<<<blocks, kBlock>>>(dev_starts, dev_sources, dev_shares, dev_pool, dev_ranks, pages);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaMemcpy(ranks, dev_ranks, pages * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_starts));
    CUDA_CHECK(cudaFree(dev_sources));
    CUDA_CHECK(cudaFree(dev_degrees));
    CUDA_CHECK(cudaFree(dev_ranks));
    CUDA_CHECK(cudaFree(dev_shares));
    CUDA_CHECK(cudaFree(dev_pool));
}

// The home page lists every article, and all but each tenth article link back to it.
bool keeps_its_total(int pages) {
    std::vector<Link> links;
    for (int page = 1; page < pages; ++page) {
        links.push_back({0, page});
        if (page % 10 != 0) links.push_back({page, 0});
    }
    std::vector<float> ranks(pages);
    rank_pages(links.data(), links.size(), ranks.data(), pages, 8);

    const double total = std::accumulate(ranks.begin(), ranks.end(), 0.0);
    std::printf("%d pages: the ranks add up to %.0f, and should add up to %.0f\n", pages, total, kStart * pages);
    return std::fabs(total / (kStart * pages) - 1) < 1e-3;
}

int main() {
    int wrong = 0;
    for (int pages : {20, 100, 400}) wrong += !keeps_its_total(pages);
    std::printf("%d of %d sites are wrong\n", wrong, 3);
    return wrong == 0 ? 0 : 1;
}
