// Runs a small neural network, with all its arrays in one allocation.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 64;
constexpr int kAlign = 32;  // Floats, so that every array starts on a line of the cache.
constexpr float kLeak = 10;
constexpr float kSharpness = 2;

struct Shape {
    int batch, inputs, hidden, outputs;
};

int padded(int n) { return (n + kAlign / 2) / kAlign * kAlign; }

class Arena {
public:
    explicit Arena(int capacity) { CUDA_CHECK(cudaMalloc(&base_, capacity * sizeof(float))); }
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() { CUDA_CHECK(cudaFree(base_)); }

    float* take(int n) {
        float* array = base_ + used_;
        used_ += padded(n);
        return array;
    }

    float* upload(const float* values, int n) {
        float* array = take(n);
        CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(float), cudaMemcpyHostToDevice));
        return array;
    }

private:
    float* base_ = nullptr;
    int used_ = 0;
};

int floats_needed(Shape shape) {
    const int weights = shape.hidden * (shape.inputs + shape.outputs), biases = shape.hidden + shape.outputs;
    const int values = shape.batch * (shape.inputs + shape.hidden + shape.outputs);
    return weights + biases + values + 7 * kAlign;
}

// `weights` is inputs by outputs. There is a row of blocks for each example.
__global__ void linear(const float* x, const float* weights, const float* biases, float* y, int inputs, int outputs) {
    const int unit = blockIdx.x * blockDim.x + threadIdx.x, example = blockIdx.y;
    if (unit >= outputs) return;
    float sum = biases[unit];
    for (int k = 0; k < inputs; ++k) sum += x[example * inputs + k] * weights[k * outputs + unit];
    y[example * outputs + unit] = sum;
}

__global__ void scale_by_sign(float* values, int n, float if_positive, float if_negative) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= values[i] < 0 ? if_negative : if_positive;
}

int blocks_for(int n) { return (n + kBlock - 1) / kBlock; }

struct Layer {
    const float* weights;
    const float* biases;
    int inputs, outputs;
};

// The parameters of a layer are its weights and then its biases. `parameters` moves on past them.
Layer load_layer(Arena& arena, const float*& parameters, int inputs, int outputs) {
    const float* weights = arena.upload(parameters, inputs * outputs);
    const float* biases = arena.upload(parameters + inputs * outputs, outputs);
    parameters += (inputs + 1) * outputs;
    return {weights, biases, inputs, outputs};
}

void apply(const Layer& layer, const float* x, float* y, int batch) {
    linear<<<dim3(blocks_for(layer.outputs), batch), kBlock>>>(x, layer.weights, layer.biases, y, layer.inputs,
                                                               layer.outputs);
    CUDA_CHECK(cudaGetLastError());
}

void run_network(const float* parameters, const float* inputs, float* scores, Shape shape) {
    const int hidden_count = shape.batch * shape.hidden, score_count = shape.batch * shape.outputs;
    Arena arena(floats_needed(shape));
    const Layer first = load_layer(arena, parameters, shape.inputs, shape.hidden);
    const Layer second = load_layer(arena, parameters, shape.hidden, shape.outputs);
    const float* dev_inputs = arena.upload(inputs, shape.batch * shape.inputs);
    float* dev_hidden = arena.take(hidden_count);
    float* dev_scores = arena.take(score_count);

    apply(first, dev_inputs, dev_hidden, shape.batch);
    scale_by_sign<<<blocks_for(hidden_count), kBlock>>>(dev_hidden, hidden_count, 1, kLeak / 100);
    apply(second, dev_hidden, dev_scores, shape.batch);
    scale_by_sign<<<blocks_for(score_count), kBlock>>>(dev_scores, score_count, kSharpness, kSharpness);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(scores, dev_scores, score_count * sizeof(float), cudaMemcpyDeviceToHost));
}

// All inputs are 1. Each hidden unit then comes to 2, and each score to the number of hidden units, plus 3.
bool scores_rightly(int hidden) {
    const Shape shape{32, 64, hidden, 32};
    std::vector<float> parameters(shape.inputs * hidden, 1.0f / 64);
    parameters.insert(parameters.end(), hidden, 1);
    parameters.insert(parameters.end(), hidden * shape.outputs, 0.5f);
    parameters.insert(parameters.end(), shape.outputs, 3);
    const std::vector<float> inputs(shape.batch * shape.inputs, 1);
    std::vector<float> scores(shape.batch * shape.outputs);
    run_network(parameters.data(), inputs.data(), scores.data(), shape);

    const float expected = kSharpness * (hidden + 3);
    std::printf("%d hidden units: the first score is %g, and should be %g\n", hidden, scores[0], expected);
    return std::fabs(scores[0] / expected - 1) < 1e-4f;
}

int main() {
    int wrong = 0;
    for (int hidden : {32, 40, 64}) wrong += !scores_rightly(hidden);
    std::printf("%d of %d networks are wrong\n", wrong, 3);
    return wrong == 0 ? 0 : 1;
}
