cmake_minimum_required(VERSION 3.22)
project(KernelClinic VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "A workbook of CUDA bugs, with a checker that needs no GPU")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Lets make compile a static library without waiting for those that it uses.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")

option(CLINIC_SERVER "Build `clinic serve`, whose page needs Node.js and npm" OFF)
option(BUILD_TESTING "Build the tests" ON)
# The tests keep their own cache, and read the lessons in English.
set(CLINIC_TEST_ENVIRONMENT "CLINIC_CACHE=${PROJECT_BINARY_DIR}/test-cache" CLINIC_LANG=en)

include(cmake/Dependencies.cmake)
include(cmake/Clang.cmake)
include(cmake/Parts.cmake)

# Built in this order, a first build ends with short jobs and keeps two cores busy.
foreach(part support report compiler toolchain runner testing workbook grading site server cli cuda device checks runtime)
    add_subdirectory(common/${part})
endforeach()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Lessons.cmake)
include(cmake/Docs.cmake)
include(cmake/Packages.cmake)
