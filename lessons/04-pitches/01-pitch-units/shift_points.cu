// Moves a list of points. Each point is one row of a 2D array, with x and y as its columns.
#include <cstdio>

constexpr int kColumns = 2;
constexpr int kBlockSize = 64;

__global__ void translate(float* points, size_t pitch, int count, float dx, float dy) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    float* row = reinterpret_cast<float*>(reinterpret_cast<char*>(points) + i * pitch);
    row[0] += dx;
    row[1] += dy;
}

void shift_points(float* points, int count, float dx, float dy) {
    const size_t width = kColumns * sizeof(float);
    const size_t host_pitch = kColumns;
    float* dev_points;
    size_t dev_pitch;
    cudaMallocPitch(&dev_points, &dev_pitch, width, count);

    cudaMemcpy2D(dev_points, dev_pitch, points, host_pitch, width, count, cudaMemcpyHostToDevice);
    translate<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_points, dev_pitch, count, dx, dy);
    cudaMemcpy2D(points, host_pitch, dev_points, dev_pitch, width, count, cudaMemcpyDeviceToHost);

    cudaFree(dev_points);
}

int main() {
    constexpr int kPoints = 31;
    float points[kPoints * kColumns];
    for (int i = 0; i < kPoints; ++i) {
        points[kColumns * i] = i;
        points[kColumns * i + 1] = 2 * i;
    }
    shift_points(points, kPoints, 100, 200);

    int wrong = 0;
    for (int i = 0; i < kPoints; ++i) {
        if (points[kColumns * i] != i + 100 || points[kColumns * i + 1] != 2 * i + 200) ++wrong;
    }
    std::printf("Point 1 is (%g, %g) and should be (101, 202)\n", points[2], points[3]);
    std::printf("%d of %d points are wrong\n", wrong, kPoints);
    return wrong == 0 ? 0 : 1;
}
