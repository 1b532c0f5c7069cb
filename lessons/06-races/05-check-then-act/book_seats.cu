// Gives each seat of a concert to one of the customers who asked for it.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 128;
constexpr int kFree = -1;

__global__ void claim(const int* wanted, int* owner, int* booked, int customers) {
    const int customer = blockIdx.x * blockDim.x + threadIdx.x;
    if (customer >= customers) return;
    const int seat = wanted[customer];
    if (owner[seat] == kFree) {
        atomicExch(&owner[seat], customer);
        booked[customer] = 1;
    } else {
        booked[customer] = 0;
    }
}

// `owner` holds a customer or kFree for each seat, and is updated. `booked` receives 1 or 0 for each customer.
void book_seats(const int* wanted, int* owner, int* booked, int customers, int seats) {
    int *dev_wanted = nullptr, *dev_owner = nullptr, *dev_booked = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_wanted, customers * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_owner, seats * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&dev_booked, customers * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_wanted, wanted, customers * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_owner, owner, seats * sizeof(int), cudaMemcpyHostToDevice));
    claim<<<(customers + kBlock - 1) / kBlock, kBlock>>>(dev_wanted, dev_owner, dev_booked, customers);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(owner, dev_owner, seats * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(booked, dev_booked, customers * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_wanted));
    CUDA_CHECK(cudaFree(dev_owner));
    CUDA_CHECK(cudaFree(dev_booked));
}

int main() {
    const int customers = 1000, seats = 50;
    std::vector<int> wanted(customers), booked(customers), owner(seats, kFree);
    for (int customer = 0; customer < customers; ++customer) wanted[customer] = customer % seats;
    book_seats(wanted.data(), owner.data(), booked.data(), customers, seats);

    int tickets = 0;
    for (int ticket : booked) tickets += ticket;
    std::printf("%d tickets were sold for %d seats\n", tickets, seats);
    return tickets == seats ? 0 : 1;
}
