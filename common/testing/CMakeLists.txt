clinic_part(testing USES runner report LIBRARIES fmt::fmt clinic_catch_headers)

# A lesson's test is a small shared object, compiled when it is first needed. This program loads it, and lends it all
# of Catch2 and of this part, so neither is ever compiled or linked again.
add_executable(clinic-test-host host/main.cpp host/listener.cpp)
target_include_directories(clinic-test-host PRIVATE src)
target_link_libraries(clinic-test-host PRIVATE
    -Wl,--whole-archive clinic_testing ${CLINIC_CATCH_ARCHIVES} -Wl,--no-whole-archive clinic_catch_headers
    ${CMAKE_DL_LIBS})
target_link_options(clinic-test-host PRIVATE -Wl,--wrap=main)
set_target_properties(clinic-test-host PROPERTIES
    ENABLE_EXPORTS ON UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS clinic-test-host RUNTIME DESTINATION lib)

clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/include/clinic/testing" testing/clinic/testing)
clinic_data("${PROJECT_SOURCE_DIR}/common/report/include/clinic/report" testing/clinic/report)
clinic_data("${PROJECT_SOURCE_DIR}/common/runner/include/clinic/runner/wire.hpp" testing/clinic/runner/wire.hpp)
clinic_data("${CLINIC_catch_INCLUDE_DIR}/catch2" testing/catch2)
