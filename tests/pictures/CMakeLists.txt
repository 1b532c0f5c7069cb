clinic_tests(pictures)
