add_library(clinic_harness STATIC harness/harness.cpp harness/skipping.cpp)
clinic_compile_as_part(clinic_harness)
target_include_directories(clinic_harness PUBLIC harness/include "${PROJECT_SOURCE_DIR}/common/testing/include")
target_link_libraries(clinic_harness PUBLIC clinic_report clinic_toolchain fmt::fmt clinic_catch_headers ${CMAKE_DL_LIBS})
target_compile_definitions(clinic_harness PRIVATE CLINIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CLINIC_SKIP_STATUS=77)

# Stands in for tests that cannot be built here, so that CTest lists them as skipped.
function(clinic_skipped_test name need)
    add_test(NAME ${name} COMMAND sh -c "echo 'Skipped, since it needs ${need}'; exit 77")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Builds the current folder's *_test.cpp, with any other .cpp there, into <name>_tests. Each *_test.cpp is one test of
# CTest, <name>/<file>, so that files run side by side.
#
#   USES       the parts whose public headers the tests include
#   PRIVATE    the parts whose src/ they may include too
#   LIBRARIES  outside libraries
#   NEEDS      other targets that must be built first; `clinic` always is
#   LABELS     for ctest -L
function(clinic_tests name)
    cmake_parse_arguments(TESTS "" "" "USES;PRIVATE;LIBRARIES;NEEDS;LABELS" ${ARGN})
    set(target ${name}_tests)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${target} ${sources})
    clinic_compile_as_part(${target})
    foreach(part IN LISTS TESTS_PRIVATE)
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/common/${part}/src")
    endforeach()
    list(APPEND TESTS_USES ${TESTS_PRIVATE})
    list(TRANSFORM TESTS_USES PREPEND clinic_)
    target_link_libraries(${target} PRIVATE ${TESTS_USES} ${TESTS_LIBRARIES} clinic_harness ${CLINIC_CATCH_ARCHIVES})
    add_dependencies(${target} clinic ${TESTS_NEEDS})

    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(stem "${source}" NAME_WE)
        string(REGEX REPLACE "_test$" "" topic "${stem}")
        add_test(NAME ${name}/${topic} COMMAND ${target} --filenames-as-tags --warn ${no_tests_warning} "[#${stem}]")
        set_tests_properties(${name}/${topic} PROPERTIES
            LABELS "engine;${TESTS_LABELS}" ENVIRONMENT "${CLINIC_TEST_ENVIRONMENT}" TIMEOUT 900 SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

# Without it, Catch2 2 passes a filter that matches nothing.
if(CLINIC_CATCH_VERSION EQUAL 2)
    set(no_tests_warning NoTests)
else()
    set(no_tests_warning UnmatchedTestSpec)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
