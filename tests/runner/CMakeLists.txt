clinic_tests(runner USES runner)
