clinic_tests(checks NEEDS clinic-nvcc)
