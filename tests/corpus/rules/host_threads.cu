#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "cases.h"

__global__ void produce(int* out) { *out = 7; }
__global__ void count(int* tally) { atomicAdd_system(tally, 1); }

int* result_on_its_way() {
    int* result;
    cudaMallocManaged(&result, sizeof(int));
    *result = 0;
    produce<<<1, 1>>>(result);
    return result;
}

void use(const int* result) {
    assert(*result >= 0);  // missing-sync
}

CASE(wait_of_another_thread) {
    const int* result = result_on_its_way();
    std::thread waiter(cudaDeviceSynchronize);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    use(result);
    waiter.join();
}

CASE(wait_passed_on_by_a_join) {
    const int* result = result_on_its_way();
    std::thread(cudaDeviceSynchronize).join();
    use(result);
}

CASE(wait_passed_on_by_a_start) {
    const int* result = result_on_its_way();
    std::promise<void> end;
    std::thread idle([&] { end.get_future().wait(); });
    cudaDeviceSynchronize();
    std::thread(use, result).join();
    end.set_value();
    idle.join();
}

template <class Tell, class Listen>
void pass_on(Tell tell, Listen listen) {
    const int* result = result_on_its_way();
    std::thread waiter([&] {
        cudaDeviceSynchronize();
        tell();
    });
    listen();
    use(result);
    waiter.join();
}

CASE(wait_passed_on_by_an_atomic) {
    std::atomic<bool> is_done = false;
    pass_on([&] { is_done = true; },
            [&] {
                while (!is_done) std::this_thread::yield();
            });
}

CASE(wait_passed_on_by_a_condition) {
    std::mutex mutex;
    std::condition_variable changed;
    bool is_done = false;
    pass_on([&] { std::lock_guard{mutex}, is_done = true, changed.notify_one(); },
            [&] {
                std::unique_lock lock(mutex);
                changed.wait(lock, [&] { return is_done; });
            });
}

CASE(wait_passed_on_by_a_future) {
    std::promise<void> done;
    std::future<void> awaited = done.get_future();
    pass_on([&] { done.set_value(); }, [&] { awaited.get(); });
}

CASE(wait_passed_on_by_a_callback) {
    const int* result = result_on_its_way();
    sem_t done;
    sem_init(&done, 0, 0);
    cudaLaunchHostFunc(
        nullptr, [](void* semaphore) { sem_post(static_cast<sem_t*>(semaphore)); }, &done);
    sem_wait(&done);
    use(result);
}

void launch_in_own_stream(int* out) {
    produce<<<1, 1, 0, cudaStreamPerThread>>>(out);  // missing-sync
}
CASE(own_streams_of_two_threads) {
    int* out = zeros();
    for (int i = 0; i < 2; ++i) std::thread(launch_in_own_stream, out).join();
}

CASE(own_streams_one_after_the_other) {
    int* out = zeros();
    for (int i = 0; i < 2; ++i)
        std::thread([&] { launch_in_own_stream(out), cudaStreamSynchronize(cudaStreamPerThread); }).join();
}

CASE(atomics_of_host_and_device) {
    int* tally = result_on_its_way();
    cudaDeviceSynchronize();
    count<<<1, 32>>>(tally);
    __atomic_fetch_add(tally, 1, __ATOMIC_RELAXED);
    for (int seen = *tally; !__sync_bool_compare_and_swap(tally, seen, seen + 1);) seen = *tally;
    while (__atomic_load_n(tally, __ATOMIC_ACQUIRE) != 7 + 2 + 32) {
    }
}

CASE(plain_update_among_the_devices_atomics) {
    int* tally = result_on_its_way();
    cudaDeviceSynchronize();
    count<<<1, 32>>>(tally);
    *tally += 1;  // missing-sync
}
