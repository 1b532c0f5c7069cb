clinic_tests(testing PRIVATE testing)
