// Every shape of a kernel's parameter list must reach the kernel's body.
#include <cstdio>
#include <type_traits>

namespace shapes {
template <class T, int N>
struct Pack {
    T item[N];
    using Item = T;
};
struct Point {
    int x, y;
};
}  // namespace shapes
using shapes::Point;
__device__ int total;
__device__ int negated(int v) { return -v; }
__device__ int (*operation)(int) = negated;

__global__ void unnamed(int, unsigned long, const Point, struct shapes::Point*, float[], int (*)(int), int value) {
    total += value;
}
__global__ void arrays(int flat[], int rows[][2], int (*same)[2]) { total += flat[0] + rows[1][0] + same[1][1]; }
__global__ void qualified(const int* __restrict__ const a, volatile unsigned b, const __grid_constant__ Point p) {
    total += *a + b + p.y;
}
__global__ void templates(shapes::Pack<int, (1 << 1)> a, shapes::Pack<shapes::Pack<int, 1>, 1> b = {{{{5}}}}) {
    total += a.item[1] + b.item[0].item[0];
}
template <class P>
__global__ void dependent(P, typename P::Item item, decltype(item) more) {
    total += item + more;
}
template <class... Rest>
__global__ void unnamed_pack(int first, Rest...) {
    total += first + sizeof...(Rest);
}
template <class T>
__global__ typename std::enable_if<std::is_integral<T>::value>::type chosen(T value) {
    total += value;
}
__global__ auto trailing(int Point::*member, Point p) -> void { total += p.*member; }
__global__ void callback(int (*function)(int), [[maybe_unused]] bool unused) { total += function(-9); }
template <int N>
__global__ void __launch_bounds__(N * 2) bounded() {
    total += N;
}
template __global__ void bounded<3>();
template <>
__global__ void bounded<4>() {
    total += 40;
}
__global__ void declared_first(int value = 11);
__global__ void declared_first(int value) { total += value; }

int main() {
    const int host[4] = {1, 2, 3, 4};
    int* cells;
    int (*function)(int);
    cudaMalloc(&cells, sizeof host);
    cudaMemcpy(cells, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemcpyFromSymbol(&function, operation, sizeof function);
    unnamed<<<1, 1>>>(0, 0, {}, nullptr, nullptr, nullptr, 1);
    arrays<<<1, 1>>>(cells, (int(*)[2])cells, (int(*)[2])cells);
    qualified<<<1, 1>>>(cells, 2, {3, 4});
    templates<<<1, 1>>>({{1, 2}});
    dependent<<<1, 1>>>(shapes::Pack<int, 1>{}, 6, 7);
    unnamed_pack<<<1, 1>>>(8, 'a', 1.0);
    chosen<<<1, 1>>>(10);
    trailing<<<1, 1>>>(&Point::y, {1, 12});
    callback<<<1, 1>>>(function, true);
    bounded<3><<<1, 1>>>();
    bounded<4><<<1, 1>>>();
    declared_first<<<1, 1>>>();
    int sum = 0;
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    cudaFree(cells);
    std::puts(sum == 1 + 8 + 7 + 7 + 13 + 10 + 10 + 12 + 9 + 3 + 40 + 11 ? "OK" : "WRONG");
}
