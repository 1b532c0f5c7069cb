clinic_part(workbook USES runner report LIBRARIES fmt::fmt tomlplusplus::tomlplusplus Threads::Threads)
# A lesson's test joins code that was compiled here, so it gets the same compiler and Catch2 where it can.
target_compile_definitions(clinic_workbook PRIVATE
    CLINIC_BUILT_WITH="${CMAKE_CXX_COMPILER}" CLINIC_CATCH_MAJOR="${CLINIC_CATCH_VERSION}"
    CLINIC_VERSION="${PROJECT_VERSION}")

foreach(folder lessons solutions docs)
    clinic_data("${PROJECT_SOURCE_DIR}/${folder}" workbook/${folder})
endforeach()
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/template" template)

option(CLINIC_PACKAGE_TESTS "Install the lessons' tests ready built, so that no first check waits for one" OFF)
if(CLINIC_PACKAGE_TESTS)
    add_executable(clinic-build-tests tools/build_tests.cpp)
    clinic_compile_as_part(clinic-build-tests)
    target_link_libraries(clinic-build-tests PRIVATE clinic_workbook)
    set(built "${PROJECT_BINARY_DIR}/built-tests")
    # It runs at every build, and its cache knows what has changed.
    add_custom_target(built-tests ALL
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${built}"
        COMMAND "${CMAKE_COMMAND}" -E env "CLINIC_CACHE=${PROJECT_BINARY_DIR}/test-cache"
            $<TARGET_FILE:clinic-build-tests> "${built}"
        VERBATIM)
    install(DIRECTORY "${built}" DESTINATION share/kernel-clinic)
endif()
