clinic_tests(checks PRIVATE checks NEEDS clinic-nvcc)
