// Predicts each viewer's score for each film, with a tiled matrix product.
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

constexpr int kTile = 16;
constexpr float kBias = 3;

// `tastes` is viewers by traits, and `profiles` is traits by films.
__global__ void predict(const float* tastes, const float* profiles, float* scores, int viewers, int traits, int films) {
    __shared__ float taste[kTile][kTile], profile[kTile][kTile];
    const int x = threadIdx.x, y = threadIdx.y;
    const int viewer = blockIdx.y * kTile + y, film = blockIdx.x * kTile + x;
    float sum = 0;
    for (int first = 0; first < traits; first += kTile) {
        // Cells outside the matrix are multiplied too, so they must be zero.
        taste[y][x] = viewer < viewers && first + x < traits ? tastes[viewer * traits + first + x] : 0;
        profile[y][x] = first + y < traits && film < films ? profiles[(first + y) * films + film] : 0;
        __syncthreads();
        for (int k = 0; k < kTile; ++k) sum += taste[y][k] * profile[k][x];
        __syncthreads();
    }
    if (viewer < viewers && film < films) scores[viewer * films + film] = sum + kBias;
}

void score_films(const float* tastes, const float* profiles, float* scores, int viewers, int traits, int films) {
    float* dev_tastes = device_array(viewers * traits, tastes);
    float* dev_profiles = device_array(traits * films, profiles);
    float* dev_scores = device_array<float>(viewers * films);
    const dim3 grid((films + kTile - 1) / kTile, (viewers + kTile - 1) / kTile);
    predict<<<grid, dim3(kTile, kTile)>>>(dev_tastes, dev_profiles, dev_scores, viewers, traits, films);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(scores, dev_scores, viewers * films * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_tastes));
    CUDA_CHECK(cudaFree(dev_profiles));
    CUDA_CHECK(cudaFree(dev_scores));
}

int main() {
    const int viewers = 32, traits = 20, films = 48;
    const std::vector<float> tastes(viewers * traits, 0.5f), profiles(traits * films, 0.25f);
    std::vector<float> scores(viewers * films);
    score_films(tastes.data(), profiles.data(), scores.data(), viewers, traits, films);

    const float expected = traits * 0.125f + kBias;
    std::printf("the first score is %g, and should be %g\n", scores[0], expected);
    int wrong = 0;
    for (float score : scores) wrong += score != expected;
    std::printf("%d of %d scores are wrong\n", wrong, viewers * films);
    return wrong == 0 ? 0 : 1;
}
