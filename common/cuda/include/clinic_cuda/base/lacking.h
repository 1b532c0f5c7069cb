// Functions that CUDA has and we lack. A program may name them, and ends as `unsupported` when it calls one.
#pragma once

#ifdef __cplusplus
#include "clinic_cuda/base/entry_points.h"

#define CLINIC_LACKING(Result, name)          \
    template <class... Arguments>             \
    inline Result name(const Arguments&...) { \
        __clinic_unsupported("`" #name "`");  \
    }
#else
#define CLINIC_LACKING(Result, name)
#endif
