// Probes the distributions of cuRAND on the host and in kernels. Only their moments are printed, coarsely.
#include <curand.h>
#include <curand_kernel.h>
#include <cstdio>

constexpr int THREADS = 256, EACH = 256, N = THREADS * EACH;
__global__ void seed(curandState* states) { curand_init(7, threadIdx.x, 0, &states[threadIdx.x]); }
__global__ void draw(curandState* states, float* out, int kind) {
    curandState state = states[threadIdx.x];
    for (int i = 0; i < EACH; i++)
        out[i * THREADS + threadIdx.x] = kind == 0   ? curand_uniform(&state)
                                         : kind == 1 ? 2 + curand_normal(&state)
                                         : kind == 2 ? curand_poisson(&state, 1.0)
                                                     : curand(&state) % 2 * 2;
    states[threadIdx.x] = state;
}
__global__ void positions() {
    curandStatePhilox4_32_10_t walked, jumped, other;
    curand_init(1, 2, 0, &walked);
    curand_init(1, 2, 4, &jumped);
    curand_init(1, 3, 4, &other);
    curand4(&walked);
    const unsigned fifth = curand(&walked);
    printf("an offset skips %d, sequences differ %d\n", fifth == curand(&jumped), fifth != curand(&other));
}
static float* values;
static void moments(const char* name) {
    cudaDeviceSynchronize();
    double sum = 0, squares = 0, neighbours = 0;
    for (int i = 0; i < N; i++) {
        sum += values[i];
        squares += values[i] * values[i];
        neighbours += values[i] * values[i ^ 1];
    }
    const double mean = sum / N, variance = squares / N - mean * mean;
    printf("%s: mean %.1f deviation %.1f independent %d\n", name, mean, sqrt(variance),
           fabs(neighbours / N - mean * mean) < 0.05 * variance);
}
int main() {
    curandState* states;
    cudaMalloc(&states, THREADS * sizeof *states);
    cudaMallocManaged(&values, N * sizeof(float));
    seed<<<1, THREADS>>>(states);
    const char* names[] = {"uniform", "normal", "poisson", "bits"};
    for (int kind = 0; kind < 4; kind++) {
        draw<<<1, THREADS>>>(states, values, kind);
        moments(names[kind]);
    }
    positions<<<1, 1>>>();
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetPseudoRandomGeneratorSeed(generator, 5);
    curandGenerateUniform(generator, values, N);
    moments("host uniform");
    curandGenerateNormal(generator, values, N, -3, 0.5f);
    moments("host normal");
    curandGenerateLogNormal(generator, values, N, 0.7f, 0.1f);
    moments("host log-normal");
    printf("destroy %d\n", int(curandDestroyGenerator(generator)));
    cudaFree(states);
    cudaFree(values);
    return 0;
}
