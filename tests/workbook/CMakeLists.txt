clinic_tests(workbook USES workbook)
