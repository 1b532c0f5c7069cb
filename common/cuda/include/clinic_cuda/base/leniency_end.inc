// Ends what leniency_begin.inc began.
#pragma clang attribute __as_nvcc_does.pop
