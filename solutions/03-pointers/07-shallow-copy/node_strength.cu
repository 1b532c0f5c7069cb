// Computes the strength of each node in a network: the total weight of its links.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

// The links of node i are those from first_link[i] up to, but not including, first_link[i + 1].
struct Graph {
    int nodes;
    const int* first_link;
    const int* weights;
};

__global__ void add_weights(const Graph* graph, int* strength) {
    const int node = blockIdx.x * blockDim.x + threadIdx.x;
    if (node >= graph->nodes) return;
    int sum = 0;
    for (int link = graph->first_link[node]; link < graph->first_link[node + 1]; ++link) sum += graph->weights[link];
    strength[node] = sum;
}

template <class T>
T* upload(const T* values, int count) {
    T* dev_values;
    CUDA_CHECK(cudaMalloc(&dev_values, count * sizeof(T)));
    CUDA_CHECK(cudaMemcpy(dev_values, values, count * sizeof(T), cudaMemcpyHostToDevice));
    return dev_values;
}

void node_strength(const int* first_link, int nodes, const int* weights, int* strength) {
    // Copying a struct copies its pointers as they are, so they must already be device addresses.
    int* dev_first_link = upload(first_link, nodes + 1);
    int* dev_weights = upload(weights, first_link[nodes]);
    const Graph graph = {nodes, dev_first_link, dev_weights};
    Graph* dev_graph = upload(&graph, 1);
    int* dev_strength;
    CUDA_CHECK(cudaMalloc(&dev_strength, nodes * sizeof(int)));

    add_weights<<<(nodes + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_graph, dev_strength);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(strength, dev_strength, nodes * sizeof(int), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_first_link));
    CUDA_CHECK(cudaFree(dev_weights));
    CUDA_CHECK(cudaFree(dev_graph));
    CUDA_CHECK(cudaFree(dev_strength));
}

int main() {
    const int first_link[] = {0, 2, 2, 5};
    const int weights[] = {7, 1, 4, 4, 2};
    int strength[3] = {};
    node_strength(first_link, 3, weights, strength);

    std::printf("The strengths are %d, %d, %d and should be 8, 0, 10\n", strength[0], strength[1], strength[2]);
    return strength[0] == 8 && strength[1] == 0 && strength[2] == 10 ? 0 : 1;
}
