clinic_part(runner USES toolchain report LIBRARIES fmt::fmt Threads::Threads)

# Linked into the learner's program. With no debug information, no finding can point into it.
add_library(clinic_stub STATIC stub/call_server.cpp)
target_include_directories(clinic_stub PRIVATE include)
target_compile_options(clinic_stub PRIVATE -Wall -Wextra -O1 -g0 -fno-exceptions -fno-sanitize=all)
set_target_properties(clinic_stub PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS clinic_stub ARCHIVE DESTINATION lib)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/stub/call_stub.h" call_stub.h)

# Starts untrusted programs and the compiler that reads them. Only `grade` needs it.
add_executable(clinic-sandbox sandbox/main.cpp sandbox/confinement.cpp sandbox/overseer.cpp sandbox/system_calls.cpp)
clinic_compile_as_part(clinic-sandbox)
set_target_properties(clinic-sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS clinic-sandbox RUNTIME DESTINATION lib)
