# find_package(KernelClinic) gives one function. It needs neither CMake's CUDA language nor the CUDA Toolkit.

get_filename_component(KernelClinic_NVCC "${CMAKE_CURRENT_LIST_DIR}/../../../bin/clinic-nvcc" ABSOLUTE)
if(NOT EXISTS "${KernelClinic_NVCC}")
    set(KernelClinic_FOUND FALSE)
    set(KernelClinic_NOT_FOUND_MESSAGE "${KernelClinic_NVCC} is missing. Build or install Kernel Clinic again.")
    return()
endif()
set_property(GLOBAL PROPERTY KernelClinic_NVCC "${KernelClinic_NVCC}")

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Builds <name> for the checking CPU back end. Name it in add_test like any executable: it fails on an error.
#
#   SOURCES              .cu, .cpp and .c files
#   DEFINITIONS          NAME or NAME=value
#   INCLUDE_DIRECTORIES  where to look for headers
#   LIBRARIES            as for -l
#   OPTIONS              any other options of nvcc
function(clinic_checked_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 CHECKED "" "" "SOURCES;DEFINITIONS;INCLUDE_DIRECTORIES;LIBRARIES;OPTIONS")
    if(NOT CHECKED_SOURCES OR CHECKED_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: clinic_checked_executable(<name> SOURCES <file>... [DEFINITIONS ...] "
            "[INCLUDE_DIRECTORIES ...] [LIBRARIES ...] [OPTIONS ...])")
    endif()
    get_property(nvcc GLOBAL PROPERTY KernelClinic_NVCC)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/checked")
    # CMake would take a file with the target's very name for the target.
    set(program "${folder}/${name}-checked")
    list(TRANSFORM CHECKED_DEFINITIONS PREPEND -D)
    list(TRANSFORM CHECKED_LIBRARIES PREPEND -l)
    foreach(directory IN LISTS CHECKED_INCLUDE_DIRECTORIES)
        get_filename_component(directory "${directory}" ABSOLUTE)
        list(APPEND CHECKED_OPTIONS "-I${directory}")
    endforeach()

    set(objects "")
    foreach(source IN LISTS CHECKED_SOURCES)
        get_filename_component(source "${source}" ABSOLUTE)
        list(LENGTH objects number)
        set(object "${folder}/${name}.objects/${number}.o")
        add_custom_command(OUTPUT "${object}"
            COMMAND "${nvcc}" -dc ${CHECKED_DEFINITIONS} ${CHECKED_OPTIONS} -MD -MF "${object}.d" "${source}" -o "${object}"
            DEPENDS "${source}" "${nvcc}" DEPFILE "${object}.d" COMMENT "Compiling ${source} with checks" VERBATIM)
        list(APPEND objects "${object}")
    endforeach()
    add_custom_command(OUTPUT "${program}"
        COMMAND "${nvcc}" ${objects} ${CHECKED_OPTIONS} ${CHECKED_LIBRARIES} -o "${program}"
        DEPENDS ${objects} COMMENT "Linking ${name} with checks" VERBATIM)

    add_custom_target(${name}_build ALL DEPENDS "${program}")
    add_executable(${name} IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${program}")
    add_dependencies(${name} ${name}_build)
endfunction()

cmake_policy(POP)
