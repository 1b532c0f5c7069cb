#include <cstdio>

constexpr int kBonus = 7;

__global__ void add(int* scores, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) scores[i] += kBonus;
}

void add_bonus(int* scores, int n) {
    int* dev_scores;
    const size_t bytes = n * sizeof(int);
    cudaMalloc(&dev_scores, bytes);
    cudaMemcpy(dev_scores, scores, bytes, cudaMemcpyHostToDevice);
    add<<<(n + 127) / 128, 128>>>(dev_scores, n);
    cudaMemcpy(scores, dev_scores, bytes, cudaMemcpyDeviceToHost);
    cudaFree(dev_scores);
}

int main() {
    int scores[] = {1, 2, 3};
    add_bonus(scores, 3);
    std::printf("%d %d %d\n", scores[0], scores[1], scores[2]);
}
