// Looks up the letters at chosen positions of a genome.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

__global__ void gather(const char* genome, const int* positions, char* bases, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) bases[i] = genome[positions[i]];
}

void look_up_bases(const char* genome, int length, const int* positions, char* bases, int count) {
    // A float cannot hold every whole number above 2^24; a size_t can.
    const size_t genome_size = length * sizeof(char);
    std::printf("Uploading %.1f MB\n", genome_size / 1e6);

    char *dev_genome, *dev_bases;
    int* dev_positions;
    CUDA_CHECK(cudaMalloc(&dev_genome, genome_size));
    CUDA_CHECK(cudaMalloc(&dev_positions, count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_bases, count * sizeof(char)));
    CUDA_CHECK(cudaMemcpy(dev_genome, genome, genome_size, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_positions, positions, count * sizeof(int), cudaMemcpyHostToDevice));

    gather<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_genome, dev_positions, dev_bases, count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(bases, dev_bases, count * sizeof(char), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_genome));
    CUDA_CHECK(cudaFree(dev_positions));
    CUDA_CHECK(cudaFree(dev_bases));
}

int main() {
    constexpr int kLength = 16777217;
    char* genome = new char[kLength];
    std::memset(genome, 'A', kLength);
    genome[0] = 'C';
    genome[kLength - 1] = 'T';

    const int positions[3] = {0, kLength / 2, kLength - 1};
    char bases[4] = {};
    look_up_bases(genome, kLength, positions, bases, 3);
    delete[] genome;

    std::printf("The first, middle and last letters are \"%s\" and should be \"CAT\"\n", bases);
    return std::strcmp(bases, "CAT") == 0 ? 0 : 1;
}
