add_test(NAME packaging/installed-copy
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/installed-copy.sh" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}")
add_test(NAME packaging/launcher COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/launcher.sh" "${PROJECT_SOURCE_DIR}")
add_test(NAME packaging/conda-compiler COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/conda-compiler.sh"
    "${CMAKE_COMMAND}" "${PROJECT_SOURCE_DIR}" "${CMAKE_CXX_COMPILER}")
set_tests_properties(packaging/installed-copy packaging/launcher packaging/conda-compiler PROPERTIES
    LABELS engine ENVIRONMENT "${CLINIC_TEST_ENVIRONMENT};CLINIC_NVCC=none")
