clinic_tests(report)
