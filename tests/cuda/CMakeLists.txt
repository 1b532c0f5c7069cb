clinic_tests(cuda)
