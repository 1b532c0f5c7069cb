// Probes the device's printf where it could differ from the host's: formats, its result, and the order of lanes.
#include <cstdio>

__global__ void formats(const char* none, float zero) {
    printf("%s|%p|%5.2s|%c|%o|%#X|%+d|% d\n", none, (void*)0x10, "abc", 65, 8, 255, 3, 4);
    printf("%hd|%lu|%llx|%zu\n", short(-2), 1ul << 40, ~0ull, sizeof(double));
    printf("%f|%f|%g|%a|%.10e|%lf\n", 1 / zero, zero / zero, sqrtf(zero - 1), 0.75, 1.0f / 3, 2.5);
    printf("%f|%f|%f\n", logf(zero - 1), 1 / zero - 1 / zero, zero / double(zero));
    printf("returns %d\n", printf("%d%%%s\n", 1, ""));
}
__global__ void lanes() {
    printf("a%d ", threadIdx.x);
    printf("b%d ", threadIdx.x);
}
int main() {
    formats<<<1, 1>>>(nullptr, 0);
    lanes<<<1, 4>>>();
    cudaDeviceSynchronize();
    puts("");
    return 0;
}
