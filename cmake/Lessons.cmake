# Each lesson's two programs as nvcc targets, <id>-bug and <id>-fix, and its tests.
option(CLINIC_NVCC_TARGETS "Build the lessons' programs with nvcc, where the CUDA Toolkit is found" ON)

set(with_nvcc OFF)
if(CLINIC_NVCC_TARGETS AND NOT "$ENV{CLINIC_NVCC}" STREQUAL "none")
    find_program(CLINIC_NVCC_PROGRAM NAMES $ENV{CLINIC_NVCC} nvcc PATHS /usr/local/cuda/bin /opt/cuda/bin)
    if(CLINIC_NVCC_PROGRAM AND NOT DEFINED ENV{CUDACXX})
        set(ENV{CUDACXX} "${CLINIC_NVCC_PROGRAM}")
    endif()
    include(CheckLanguage)
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        # The oldest that CUDA 13 knows. Newer cards run it too.
        set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The GPUs to build the lessons' programs for")
        enable_language(CUDA)
        find_package(CUDAToolkit QUIET)
        set(with_nvcc ON)
    endif()
endif()

function(clinic_lesson_program target source)
    add_executable(${target} "${source}")
    get_filename_component(folder "${source}" DIRECTORY)
    string(REGEX REPLACE "^solutions/" "lessons/" folder "${folder}")
    file(STRINGS "${folder}/lesson.toml" libraries REGEX "^libraries *=")
    string(REGEX MATCHALL "\"[^\"]+\"" libraries "${libraries}")
    foreach(library IN LISTS libraries)
        string(REPLACE "\"" "" library "${library}")
        if(TARGET CUDA::${library})
            target_link_libraries(${target} PRIVATE CUDA::${library})
        else()
            # Some installations of the toolkit leave its libraries out.
            set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
    endforeach()
    file(STRINGS "${source}" launches_from_device REGEX "-rdc=true")
    if(launches_from_device)
        set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    endif()
    # As the lessons say to build them: with none of the project's own options.
    set_target_properties(${target} PROPERTIES
        CUDA_STANDARD 17 POSITION_INDEPENDENT_CODE OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/programs")
endfunction()

# It runs only under the test preset of that name, since an exercise fails until someone mends it.
function(clinic_lesson_test preset id source)
    add_test(NAME ${preset}/${id} CONFIGURATIONS ${preset} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMAND clinic check ${id} --file "${source}" --catch2)
    set_tests_properties(${preset}/${id} PROPERTIES LABELS ${preset})
endfunction()

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/lessons" lessons/*/*/lesson.toml)
foreach(manifest IN LISTS manifests)
    get_filename_component(place "${manifest}" DIRECTORY)
    string(REGEX REPLACE "^.*/([0-9]+-)?" "" id "${place}")
    file(STRINGS "lessons/${manifest}" file REGEX "^file *=" LIMIT_COUNT 1)
    string(REGEX REPLACE "^file *= *[\"']([^\"']*).*" "\\1" file "${file}")

    if(with_nvcc)
        clinic_lesson_program(${id}-bug "lessons/${place}/${file}")
        clinic_lesson_program(${id}-fix "solutions/${place}/${file}")
    endif()
    if(BUILD_TESTING)
        clinic_lesson_test(exercises ${id} "lessons/${place}/${file}")
        clinic_lesson_test(solutions ${id} "solutions/${place}/${file}")
        add_test(NAME verify/${id} COMMAND clinic verify ${id})
        set_tests_properties(verify/${id} PROPERTIES LABELS lessons)
        # nvcc has its say through the targets above.
        set_tests_properties(exercises/${id} solutions/${id} verify/${id} PROPERTIES
            ENVIRONMENT "${CLINIC_TEST_ENVIRONMENT};CLINIC_NVCC=none")
    endif()
endforeach()
