// The types of a launch's shape.
#pragma once

#include "clinic_cuda/base/spaces.h"

struct uint3 {
    unsigned int x, y, z;
};

struct dim3 {
    unsigned int x, y, z;

    CLINIC_BOTH constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1) : x(vx), y(vy), z(vz) {}
    CLINIC_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    CLINIC_BOTH constexpr operator uint3() const { return uint3{x, y, z}; }
};
