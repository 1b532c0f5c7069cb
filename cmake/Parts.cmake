option(CLINIC_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

# Makes the target clinic_<name> from the current folder's src/ and include/.
#
#   USES       the parts whose headers this one may include
#   LIBRARIES  outside libraries, hidden from the parts that use this one
#   SHARED     a shared library instead of a static one
#   HOT        optimised; the other parts wait on child processes, so a quick first build matters more
function(clinic_part name)
    cmake_parse_arguments(PART "SHARED;HOT" "" "USES;LIBRARIES" ${ARGN})
    set(target clinic_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
    if(PART_SHARED)
        add_library(${target} SHARED ${sources})
    else()
        add_library(${target} STATIC ${sources})
    endif()
    list(TRANSFORM PART_USES PREPEND clinic_)
    target_include_directories(${target} PUBLIC include PRIVATE src)
    target_link_libraries(${target} PUBLIC ${PART_USES} PRIVATE ${PART_LIBRARIES})
    clinic_compile_as_part(${target})
    target_compile_options(${target} PRIVATE $<$<BOOL:${PART_HOT}>:-O2>)
endfunction()

function(clinic_compile_as_part target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
        $<$<BOOL:${CLINIC_WARNINGS_AS_ERRORS}>:-Werror>)
    # At -O3, g++ 12 sees overlaps and unset members inside std::string that are not there.
    target_compile_options(${target} PRIVATE
        "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-restrict;-Wno-maybe-uninitialized>")
    # Most of a file's compile time goes on the standard headers, so files are compiled in batches.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endfunction()

# Builds some files of a HOT part unoptimised and in one batch, where a quick first build matters more than their speed.
function(clinic_cold_sources name)
    set(part clinic_${name})
    file(GLOB cold CONFIGURE_DEPENDS ${ARGN})
    get_target_property(hot ${part} SOURCES)
    list(REMOVE_ITEM hot ${cold})
    add_library(${part}_cold OBJECT ${cold})
    clinic_compile_as_part(${part}_cold)
    set_target_properties(${part}_cold PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${part}_cold PRIVATE include src)
    target_compile_definitions(${part}_cold PRIVATE $<TARGET_PROPERTY:${part},COMPILE_DEFINITIONS>)
    get_target_property(libraries ${part} LINK_LIBRARIES)
    target_link_libraries(${part}_cold PRIVATE ${libraries})
    target_compile_options(${part}_cold PRIVATE -O0 -fno-omit-frame-pointer -ftls-model=initial-exec)
    set_property(TARGET ${part} PROPERTY SOURCES ${hot} $<TARGET_OBJECTS:${part}_cold>)
endfunction()

# Makes a file or folder available as share/kernel-clinic/<name>: by a link in a build tree, by a copy when installed.
function(clinic_data source name)
    set(link "${PROJECT_BINARY_DIR}/share/kernel-clinic/${name}")
    get_filename_component(parent "${link}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${source}" "${link}" SYMBOLIC)
    if(IS_DIRECTORY "${source}")
        install(DIRECTORY "${source}/" DESTINATION "share/kernel-clinic/${name}")
    else()
        get_filename_component(destination "share/kernel-clinic/${name}" DIRECTORY)
        install(FILES "${source}" DESTINATION "${destination}")
    endif()
endfunction()
