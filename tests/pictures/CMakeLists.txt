clinic_tests(pictures)
set_tests_properties(pictures/browser PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: Chromium")
