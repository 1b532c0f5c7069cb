// usage: interpreter BLOCKS FILE_OF_STEPS. Prints the turn that each Lock step got, which gives their order.
#include <cstdio>
#include <vector>

#include "step.h"

template <class T>
__device__ void touch(Action action, char* address, int number) {
    // Each step writes its own bytes, since stores of one value are no race.
    const T value = static_cast<T>(0x0101010101010101 * (number + 1));
    if (action == Action::Write) *reinterpret_cast<T*>(address) = value;
    if (action == Action::Read && *reinterpret_cast<T*>(address) == value) __trap();
}

#define SCOPED(name, ...)                                      \
    (step.scope == Reach::Block    ? name##_block(__VA_ARGS__) \
     : step.scope == Reach::Device ? name(__VA_ARGS__)         \
                                   : name##_system(__VA_ARGS__))

// The lock's value is odd while it is held, and counts the turns.
__device__ void synchronise(const Step& step, int* flags, int& turn) {
    if (step.action == Action::Signal) SCOPED(atomicExch, &flags[step.offset], 1);
    while (step.action == Action::Await && SCOPED(atomicAdd, &flags[step.offset], 0) == 0) {
    }
    if (step.action == Action::Unlock) SCOPED(atomicExch, flags, turn + 2);
    if (step.action != Action::Lock) return;
    for (int seen; (seen = SCOPED(atomicCAS, flags, turn, turn + 1)) != turn;) turn = (seen + 1) / 2 * 2;
}

// The checker keeps fewer records for a kernel that has no fences or no warp operations, so each form is tried.
template <bool Fences, bool Warps>
__global__ void interpret(const Step* steps, int count, char* global, int* flags, int* tickets) {
    __shared__ __align__(8) char shared[kDataBytes];
    if (threadIdx.x < kDataBytes) shared[threadIdx.x] = 0;
    __syncthreads();
    int turn = 0;
    for (int number = 0; number < count; ++number) {
        const Step step = steps[number];
        if (step.block != blockIdx.x) continue;
        if constexpr (Warps) {
            const bool takes_part = threadIdx.x / 32 == step.thread && (step.mask >> threadIdx.x % 32 & 1) != 0;
            if (step.action == Action::SyncWarp && takes_part) __syncwarp(step.mask);
        }
        if (step.thread != kEveryThread && step.thread != threadIdx.x) continue;
        char* address = (step.shared ? shared : global) + step.offset;
        if constexpr (Fences) {
            if (step.action == Action::Fence) SCOPED(__threadfence);
        }
        if (step.action == Action::Barrier) __syncthreads();
        if (step.action == Action::Atomic) atomicOr(reinterpret_cast<int*>(address), 0);
        if (step.action == Action::BlockAtomic) atomicOr_block(reinterpret_cast<int*>(address), 0);
        synchronise(step, flags, turn);
        if (step.action == Action::Lock) tickets[number] = turn;
        if (step.size == 1) touch<unsigned char>(step.action, address, number);
        if (step.size == 2) touch<unsigned short>(step.action, address, number);
        if (step.size == 4) touch<unsigned>(step.action, address, number);
        if (step.size == 8) touch<unsigned long long>(step.action, address, number);
    }
}

template <class T>
T* managed_zeros(size_t count) {
    T* memory;
    cudaMallocManaged(&memory, count * sizeof(T));
    memset(memory, 0, count * sizeof(T));
    return memory;
}

int main(int, char** argv) {
    constexpr int kMostSteps = 100;
    Step* steps = managed_zeros<Step>(kMostSteps);
    const int count = static_cast<int>(fread(steps, sizeof(Step), kMostSteps, fopen(argv[2], "rb")));
    bool fences = false;
    bool warps = false;
    for (int number = 0; number < count; ++number) {
        fences |= steps[number].action == Action::Fence;
        warps |= steps[number].action == Action::SyncWarp;
    }
    const auto kernel = fences ? (warps ? interpret<true, true> : interpret<true, false>)
                               : (warps ? interpret<false, true> : interpret<false, false>);
    int* tickets = managed_zeros<int>(kMostSteps);
    kernel<<<atoi(argv[1]), kThreadsPerBlock>>>(steps, count, managed_zeros<char>(kDataBytes),
                                                managed_zeros<int>(kFlags), tickets);
    cudaDeviceSynchronize();
    for (int number = 0; number < count; ++number) printf("%d ", tickets[number]);
    return cudaDeviceReset();
}
