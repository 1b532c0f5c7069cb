foreach(group programs solutions bugs)
    add_test(NAME gpu/${group} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/on-gpu" $<TARGET_FILE:clinic> ${group})
    set_tests_properties(gpu/${group} PROPERTIES
        LABELS gpu SKIP_RETURN_CODE 77 ENVIRONMENT "${CLINIC_TEST_ENVIRONMENT}" TIMEOUT 7200)
endforeach()

add_test(NAME gpu/recording COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/record-lessons" --check)
set_tests_properties(gpu/recording PROPERTIES LABELS engine)
