clinic_tests(support USES support)
