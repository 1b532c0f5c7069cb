cmake_minimum_required(VERSION 3.22)
project(SampleCourse LANGUAGES NONE)

find_package(KernelClinic REQUIRED)
enable_testing()

clinic_checked_executable(histogram
    SOURCES main.cpp histogram.cu bins.cu reference.c
    INCLUDE_DIRECTORIES include)
add_test(NAME histogram COMMAND histogram)
