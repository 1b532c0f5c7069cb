// Goes before a .cu file, and lets the compiler see each declaration as it is parsed.
#pragma clang attribute __as_nvcc_does.push(__attribute__((__as_nvcc_does)), apply_to = any(function, variable))
