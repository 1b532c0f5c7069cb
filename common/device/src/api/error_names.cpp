#include "cuda_runtime_api.h"

namespace {

struct ErrorWords {
    cudaError_t error;
    const char* name;
    const char* text;
};

constexpr ErrorWords kErrorWords[] = {
#define CLINIC_ERROR(name, code, text) {name, #name, text},
#include "clinic_cuda/api/errors.def"
#undef CLINIC_ERROR
};

ErrorWords words_for(cudaError_t error) {
    for (const ErrorWords& words : kErrorWords) {
        if (words.error == error) return words;
    }
    return {error, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return words_for(error).name; }

const char* cudaGetErrorString(cudaError_t error) { return words_for(error).text; }
