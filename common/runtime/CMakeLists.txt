clinic_part(runtime SHARED HOT LIBRARIES clinic_checks fmt::fmt)

# Nothing here calls the runtime API, so the linker must be told to keep all of it. The library binds its own symbols
# and exports few, or the user's instrumented copy of std::vector would replace ours.
target_link_libraries(clinic_runtime PRIVATE -Wl,--whole-archive clinic_device -Wl,--no-whole-archive)
target_link_options(clinic_runtime PRIVATE
    "LINKER:-Bsymbolic" "LINKER:--no-undefined" "LINKER:--wrap=__cxa_atexit,--wrap=__cxa_thread_atexit"
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(clinic_runtime PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_compile_options(clinic_runtime PRIVATE -momit-leaf-frame-pointer)

# Linked into the user's program. With no debug information, no finding can point into it.
add_library(clinic_hooks STATIC in_program/fast_hooks.cpp)
target_link_libraries(clinic_hooks PRIVATE clinic_checks)
target_include_directories(clinic_hooks PRIVATE src)
clinic_compile_as_part(clinic_hooks)
target_compile_options(clinic_hooks PRIVATE -O2 -g0 -momit-leaf-frame-pointer -falign-functions=64 -fno-exceptions
    -fno-sanitize=all -fno-lto)
set_target_properties(clinic_hooks PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_dependencies(clinic_runtime clinic_hooks)
install(TARGETS clinic_hooks ARCHIVE DESTINATION lib)
