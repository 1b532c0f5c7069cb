// cuRAND's generators on the host.
#include "clinic_cuda/libraries/random.h"

#include <cmath>
#include <map>
#include <memory>
#include <random>

#include "call.hpp"
#include "curand.h"
#include "libraries/operands.hpp"

struct curandGenerator_st {
    bool on_host = false;
    cudaStream_t stream = nullptr;
    unsigned long long seed = 0;
    unsigned long long offset = 0;
    unsigned long long drawn = 0;
};

using namespace clinic::device;

namespace {

std::map<curandGenerator_t, std::unique_ptr<curandGenerator_st>> generators;

template <class Body>
curandStatus_t with_generator(const char* call, curandGenerator_t handle, Body body) {
    const cudaError_t error = api(call, [&] {
        require(generators.contains(handle), "its generator was never created, or was destroyed",
                cudaErrorInvalidResourceHandle);
        body(*handle);
    });
    switch (error) {
        case cudaSuccess: return CURAND_STATUS_SUCCESS;
        case cudaErrorInvalidResourceHandle: return CURAND_STATUS_NOT_INITIALIZED;
        case cudaErrorInvalidValue: return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
        default: return CURAND_STATUS_LAUNCH_FAILURE;
    }
}

curandStatus_t create_generator(const char* call, curandGenerator_t* handle, curandRngType_t type, bool on_host) {
    if (type >= CURAND_RNG_QUASI_DEFAULT) __clinic_unsupported("cuRAND's quasirandom generators");
    const cudaError_t error = api(call, [&] {
        auto generator = std::make_unique<curandGenerator_st>(curandGenerator_st{on_host});
        output(handle) = generator.get();
        generators[*handle] = std::move(generator);
    });
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

enum class Count { Any, Even };

template <class T, class Shape>
curandStatus_t generate(const char* call, curandGenerator_t handle, T* out, std::size_t count, Count rule,
                        Shape shape) {
    return with_generator(call, handle, [&](curandGenerator_st& generator) {
        require(rule == Count::Any || count % 2 == 0, "it makes normal numbers in pairs, so the count must be even");
        const auto fill = [=, key = __clinic_math_random_key(generator.seed, 0),
                           first = generator.offset + generator.drawn] {
            for (std::size_t i = 0; i < count; ++i)
                out[i] = static_cast<T>(shape(__clinic_math_random_bits(key, first + i)));
        };
        generator.drawn += count;
        if (generator.on_host) return fill();
        queue_library_work(generator.stream, {{"output", address_of(out), sizeof(T), count, 1, count, Use::Write}},
                           fill);
    });
}

}  // namespace

unsigned __clinic_math_poisson(unsigned long long bits, double mean) {
    std::minstd_rand engine(bits);
    return mean > 0 ? std::poisson_distribution<unsigned>(mean)(engine) : 0;
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator("curandCreateGenerator", generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
    return create_generator("curandCreateGeneratorHost", generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    return with_generator("curandDestroyGenerator", generator, [](auto& known) { generators.erase(&known); });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    return with_generator("curandSetStream", generator, [&](auto& known) { known.stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    return with_generator("curandSetPseudoRandomGeneratorSeed", generator, [&](auto& known) {
        known.seed = seed;
        known.drawn = 0;
    });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return with_generator("curandSetGeneratorOffset", generator, [&](auto& known) {
        known.offset = offset;
        known.drawn = 0;
    });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t /*order*/) {
    return with_generator("curandSetGeneratorOrdering", generator, [](auto& /*known*/) {});
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    return with_generator("curandGenerateSeeds", generator, [](auto& /*known*/) {});
}

#define CLINIC_GENERATE(name, T, rule, result, ...)                                                                  \
    curandStatus_t name(curandGenerator_t generator, T* out, size_t count __VA_OPT__(, ) __VA_ARGS__) {              \
        return generate(#name, generator, out, count, Count::rule, [=](unsigned long long bits) { return result; }); \
    }
#define CLINIC_GENERATE_REALS(suffix, T)                                                                               \
    CLINIC_GENERATE(curandGenerateUniform##suffix, T, Any, __clinic_math_uniform_##T(bits))                            \
    CLINIC_GENERATE(curandGenerateNormal##suffix, T, Even, mean + deviation * __clinic_math_normal(bits), T mean,      \
                    T deviation)                                                                                       \
    CLINIC_GENERATE(curandGenerateLogNormal##suffix, T, Even, std::exp(mean + deviation * __clinic_math_normal(bits)), \
                    T mean, T deviation)
CLINIC_GENERATE(curandGenerate, unsigned, Any, bits)
CLINIC_GENERATE(curandGeneratePoisson, unsigned, Any, __clinic_math_poisson(bits, mean), double mean)
CLINIC_GENERATE_REALS(, float)
CLINIC_GENERATE_REALS(Double, double)
