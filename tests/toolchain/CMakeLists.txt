clinic_tests(toolchain PRIVATE toolchain NEEDS clinic-nvcc)
