// Host code that acts as if it ran on the device. Each marked line alone makes nvcc refuse the file.
__device__ int helper(int x) { return x; }
__device__ int declared_elsewhere(int x);
__device__ void worker(int*) {}
template <class T>
__global__ void fill(T* out) {
    *out = 1;
}
__global__ void clear(int* out) { *out = 0; }

int index_of_thread() {
    return threadIdx.x;  // refused: uses `threadIdx`
}

void wait_for_others() {
    __syncthreads();  // refused: calls `__syncthreads`
}

void count(int* total) {
    atomicAdd(total, 1);  // refused: calls `atomicAdd`
}

void stage() {
    __shared__ int tile[4];  // refused: __shared__
}

int far_away() {
    return declared_elsewhere(1);  // refused: calls `declared_elsewhere`
}

__host__ __device__ int either(int x) {
    x += helper(x);  // refused: __CUDA_ARCH__
    return x;
}

__global__ void forgetful();
void forgetful() {}  // refused: defined without

void unmarked(int* out) { *out = 1; }

__global__ void parent(int* out) {
    clear(out);  // refused: called like an ordinary function
}

int main() {
    int* out = nullptr;
    void (*pointer)(int*) = clear;
    pointer<<<1, 1>>>(out);
    fill(out);                // refused: called like an ordinary function
    unmarked<<<1, 1>>>(out);  // refused: not a kernel
    worker<<<1, 1>>>(out);    // refused: not a kernel
    return either(0);
}
