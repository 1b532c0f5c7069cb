clinic_part(runner USES toolchain report LIBRARIES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Linked into the learner's program. With no debug information, no finding can point into it.
add_library(clinic_stub STATIC stub/call_server.cpp)
target_include_directories(clinic_stub PRIVATE include)
target_compile_options(clinic_stub PRIVATE -Wall -Wextra -O1 -g0 -fno-exceptions)
set_target_properties(clinic_stub PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS clinic_stub ARCHIVE DESTINATION lib)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/stub/call_stub.h" call_stub.h)

# Starts untrusted programs and the compiler that reads them. Only `grade` needs it.
if(NOT TARGET seccomp::seccomp)
    return()
endif()
add_executable(clinic-sandbox sandbox/main.cpp sandbox/confinement.cpp sandbox/overseer.cpp sandbox/system_calls.cpp)
clinic_compile_as_part(clinic-sandbox)
target_link_libraries(clinic-sandbox PRIVATE seccomp::seccomp)
set_target_properties(clinic-sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# It starts twice for each call of a test, and loading the C++ library would be most of that time.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
    OUTPUT_VARIABLE static_library OUTPUT_STRIP_TRAILING_WHITESPACE)
if(IS_ABSOLUTE "${static_library}")
    target_link_options(clinic-sandbox PRIVATE -static-libstdc++ -static-libgcc)
endif()
install(TARGETS clinic-sandbox RUNTIME DESTINATION lib)
