// Hints for the caches and the optimiser. Loads and stores that carry one are ordinary accesses here.
#pragma once

#include "clinic_cuda/base/spaces.h"

namespace __clinic {
template <class T>
struct NotDeduced {
    using Type = T;
};
}  // namespace __clinic

#define CLINIC_LOAD(name)                           \
    template <class T>                              \
    CLINIC_DEVICE_INLINE T name(const T* address) { \
        return *address;                            \
    }
CLINIC_LOAD(__ldg)
CLINIC_LOAD(__ldca)
CLINIC_LOAD(__ldcg)
CLINIC_LOAD(__ldcs)
CLINIC_LOAD(__ldlu)
CLINIC_LOAD(__ldcv)
#undef CLINIC_LOAD

#define CLINIC_STORE(name)                                                                     \
    template <class T>                                                                         \
    CLINIC_DEVICE_INLINE void name(T* address, typename __clinic::NotDeduced<T>::Type value) { \
        *address = value;                                                                      \
    }
CLINIC_STORE(__stwb)
CLINIC_STORE(__stcg)
CLINIC_STORE(__stcs)
CLINIC_STORE(__stwt)
#undef CLINIC_STORE
