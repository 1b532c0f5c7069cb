// Finds the lowest and the highest price of each day's trading, in cents.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 64;

// One block for each day.
__global__ void daily_range(const int* prices, int* low, int* high, int trades) {
    extern __shared__ int lows[];
    extern __shared__ int highs[];
    const int t = threadIdx.x;
    lows[t] = INT_MAX;
    highs[t] = INT_MIN;
    for (int trade = t; trade < trades; trade += kBlock) {
        const int price = prices[blockIdx.x * trades + trade];
        lows[t] = min(lows[t], price);
        highs[t] = max(highs[t], price);
    }
    __syncthreads();
    for (int stride = kBlock / 2; stride > 0; stride /= 2) {
        if (t < stride) {
            lows[t] = min(lows[t], lows[t + stride]);
            highs[t] = max(highs[t], highs[t + stride]);
        }
        __syncthreads();
    }
    if (t == 0) {
        low[blockIdx.x] = lows[0];
        high[blockIdx.x] = highs[0];
    }
}

void price_ranges(const int* prices, int* low, int* high, int days, int trades) {
    int *dev_prices = nullptr, *dev_low = nullptr, *dev_high = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_prices, sizeof(int) * days * trades));
    CUDA_CHECK(cudaMalloc(&dev_low, days * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_high, days * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_prices, prices, sizeof(int) * days * trades, cudaMemcpyHostToDevice));
    daily_range<<<days, kBlock, 2 * kBlock * sizeof(int)>>>(dev_prices, dev_low, dev_high, trades);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(low, dev_low, days * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(high, dev_high, days * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_prices));
    CUDA_CHECK(cudaFree(dev_low));
    CUDA_CHECK(cudaFree(dev_high));
}

int main() {
    const int trades = 200;
    std::vector<int> prices(trades);
    for (int i = 0; i < trades; ++i) prices[i] = 1000 + i * 37 % trades;
    int low = 0, high = 0;
    price_ranges(prices.data(), &low, &high, 1, trades);
    std::printf("low %d, high %d; expected 1000 and 1199\n", low, high);
    return low == 1000 && high == 1199 ? 0 : 1;
}
