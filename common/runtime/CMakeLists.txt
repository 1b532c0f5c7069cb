clinic_part(runtime SHARED HOT LIBRARIES clinic_checks fmt::fmt)

# Nothing here calls the runtime API, so the linker must be told to keep all of it. The library binds its own symbols
# and exports few, or the user's instrumented copy of std::vector would replace ours.
target_link_libraries(clinic_runtime PRIVATE -Wl,--whole-archive clinic_device -Wl,--no-whole-archive)
target_link_options(clinic_runtime PRIVATE
    "LINKER:-Bsymbolic" "LINKER:--no-undefined" "LINKER:--wrap=__cxa_atexit,--wrap=__cxa_thread_atexit"
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(clinic_runtime PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_compile_options(clinic_runtime PRIVATE -momit-leaf-frame-pointer)
