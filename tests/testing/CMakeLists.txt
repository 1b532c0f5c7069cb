clinic_tests(testing)
