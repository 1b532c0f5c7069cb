// Finds the cost of every recipe at every shop, in cents.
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

constexpr int kSide = 16;

__global__ void total_costs(const int* amounts, const int* prices, int* costs, int recipes, int ingredients,
                            int shops) {
    const int shop = blockIdx.x * kSide + threadIdx.x;
    const int recipe = blockIdx.y * kSide + threadIdx.y;
    if (recipe >= recipes || shop >= shops) return;
    int cost = 0;
    for (int k = 0; k < ingredients; ++k) {
        cost += amounts[recipe * ingredients + k] * prices[k * ingredients + shop];
    }
    costs[recipe * shops + shop] = cost;
}

void price_recipes(const int* amounts, const int* prices, int* costs, int recipes, int ingredients, int shops) {
    int* dev_amounts = device_array(recipes * ingredients, amounts);
    int* dev_prices = device_array(ingredients * shops, prices);
    int* dev_costs = device_array<int>(recipes * shops);
    const dim3 grid((shops + kSide - 1) / kSide, (recipes + kSide - 1) / kSide);
    total_costs<<<grid, dim3(kSide, kSide)>>>(dev_amounts, dev_prices, dev_costs, recipes, ingredients, shops);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(costs, dev_costs, recipes * shops * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_amounts));
    CUDA_CHECK(cudaFree(dev_prices));
    CUDA_CHECK(cudaFree(dev_costs));
}

int main() {
    const int amounts[] = {2, 1, 0, 1, 0, 3};  // Flour, eggs and apples, for pancakes and for a pie.
    const int prices[] = {50, 55, 60, 45, 20, 25, 20, 30, 40, 30, 35, 50};
    const int expected[] = {120, 135, 140, 120, 170, 145, 165, 195};
    int costs[8];
    price_recipes(amounts, prices, costs, 2, 3, 4);

    int wrong = 0;
    for (int i = 0; i < 8; ++i) wrong += costs[i] != expected[i];
    std::printf("%d of %d costs are wrong\n", wrong, 8);
    return wrong == 0 ? 0 : 1;
}
