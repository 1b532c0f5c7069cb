// Execution spaces. The translator turns CUDA's keywords into these attributes, and our own headers use them directly.
//
// Alignment is the one attribute that every kind of function and variable accepts and that survives into the object
// file, where each has its own section. So the toolchain reads a symbol's space from its section's alignment.
#pragma once

#define CLINIC_BOTH __attribute__((aligned(64)))
#define CLINIC_DEVICE __attribute__((aligned(128)))
#define CLINIC_KERNEL __attribute__((aligned(256)))
#define CLINIC_DEVICE_VARIABLE __attribute__((aligned(512)))
#define CLINIC_CONSTANT_VARIABLE __attribute__((aligned(1024)))
#define CLINIC_MANAGED_VARIABLE __attribute__((aligned(2048)))

// For thin wrappers of the runtime's entry points, so that the return address lies in the user's own function.
#define CLINIC_INLINE inline __attribute__((always_inline, artificial))

// Const keeps the compiler from reporting each read; the runtime changes the values between threads.
#define CLINIC_PER_THREAD extern __thread __attribute__((tls_model("initial-exec"))) const
