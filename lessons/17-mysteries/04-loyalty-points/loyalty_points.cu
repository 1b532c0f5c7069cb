// Adds up each customer's loyalty points in a hash table.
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

constexpr int kBlock = 128;
constexpr int kPerVisit = 10;
constexpr int kPerPound = 2;
constexpr unsigned kFree = 0xffffffff;

struct Receipt {
    unsigned customer;
    int pounds;
};

struct Table {
    unsigned* customers;
    int* points;
    int size;
};

int blocks_for(int n) { return (n + kBlock - 1) / kBlock; }

// Searches stay short while at least half of the slots are free.
int table_size(int entries) { return 2 * entries; }

Table make_table(int entries) {
    const int size = table_size(entries);
    const Table table{device_array<unsigned>(size), device_array<int>(size), size};
    CUDA_CHECK(cudaMemset(table.customers, 0xff, size * sizeof(unsigned)));
    CUDA_CHECK(cudaMemset(table.points, 0, size * sizeof(int)));
    return table;
}

void free_table(const Table& table) {
    CUDA_CHECK(cudaFree(table.customers));
    CUDA_CHECK(cudaFree(table.points));
}

// Spreads similar numbers far apart.
__device__ unsigned scrambled(unsigned number) {
    number *= 2654435761u;
    return number ^ number >> 15;
}

__device__ int slot_of(const Table& table, unsigned customer, int attempt) {
    return (scrambled(customer) + attempt) & (table.size - 1);
}

// The customer's slot, which is claimed if they have none yet.
__device__ int claim(const Table& table, unsigned customer) {
    for (int attempt = 0; attempt < table.size; ++attempt) {
        const int slot = slot_of(table, customer, attempt);
        const unsigned owner = atomicCAS(&table.customers[slot], kFree, customer);
        if (owner == kFree || owner == customer) return slot;
    }
    return -1;
}

__device__ int find(const Table& table, unsigned customer) {
    for (int attempt = 0; attempt < table.size; ++attempt) {
        const int slot = slot_of(table, customer, attempt);
        if (table.customers[slot] == customer) return slot;
        if (table.customers[slot] == kFree) break;
    }
    return -1;
}

__global__ void record(Table table, const Receipt* receipts, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int slot = claim(table, receipts[i].customer);
    if (slot >= 0) atomicAdd(&table.points[slot], kPerVisit + kPerPound * receipts[i].pounds);
}

__global__ void look_up(Table table, const unsigned* asked, int* points, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int slot = find(table, asked[i]);
    points[i] = slot >= 0 ? table.points[slot] : 0;
}

void award_points(const Receipt* receipts, int n, const unsigned* asked, int* points, int customers) {
    Receipt* dev_receipts = device_array(n, receipts);
    unsigned* dev_asked = device_array(customers, asked);
    int* dev_points = device_array<int>(customers);
    const Table table = make_table(n);
    record<<<blocks_for(n), kBlock>>>(table, dev_receipts, n);
    look_up<<<blocks_for(customers), kBlock>>>(table, dev_asked, dev_points, customers);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(points, dev_points, customers * sizeof(int), cudaMemcpyDeviceToHost));
    free_table(table);
    CUDA_CHECK(cudaFree(dev_receipts));
    CUDA_CHECK(cudaFree(dev_asked));
    CUDA_CHECK(cudaFree(dev_points));
}

// Each customer comes twice, and spends five pounds each time.
int wrong_totals(int n) {
    const int customers = n / 2;
    std::vector<unsigned> asked(customers);
    std::vector<Receipt> receipts(n);
    for (int i = 0; i < customers; ++i) asked[i] = 7000000 + 13 * i;
    for (int i = 0; i < n; ++i) receipts[i] = {asked[i % customers], 5};
    std::vector<int> points(customers);
    award_points(receipts.data(), n, asked.data(), points.data(), customers);

    int wrong = 0;
    for (int total : points) wrong += total != 2 * (kPerVisit + 5 * kPerPound);
    std::printf("%d receipts: %d of %d totals are wrong\n", n, wrong, customers);
    return wrong;
}

int main() {
    int wrong = 0;
    for (int n : {256, 300}) wrong += wrong_totals(n);
    return wrong == 0 ? 0 : 1;
}
