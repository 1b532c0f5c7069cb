// Counts each account's followers, from a list of who follows whom.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 256;

__global__ void count_links(const int* followed, int* followers, int links) {
    const int link = blockIdx.x * blockDim.x + threadIdx.x;
    if (link < links) followers[followed[link]] += 1;
}

// `followed` holds, for each link, the account that it points to.
void count_followers(const int* followed, int* followers, int links, int accounts) {
    int *dev_followed = nullptr, *dev_followers = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_followed, links * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_followers, accounts * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_followed, followed, links * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(dev_followers, 0, accounts * sizeof(int)));
    count_links<<<(links + kBlock - 1) / kBlock, kBlock>>>(dev_followed, dev_followers, links);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(followers, dev_followers, accounts * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_followed));
    CUDA_CHECK(cudaFree(dev_followers));
}

int main() {
    const int links = 10000, accounts = 10;
    std::vector<int> followed(links), followers(accounts);
    for (int link = 0; link < links; ++link) followed[link] = link % accounts;
    count_followers(followed.data(), followers.data(), links, accounts);

    int total = 0;
    for (int count : followers) total += count;
    std::printf("%d followers in all, expected %d\n", total, links);
    return total == links ? 0 : 1;
}
