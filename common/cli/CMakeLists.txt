# Commands register themselves, so their objects are linked whole.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp src/commands/*.cpp src/live/*.cpp)
add_library(clinic_cli OBJECT ${sources})
clinic_compile_as_part(clinic_cli)
target_include_directories(clinic_cli PUBLIC src)
target_link_libraries(clinic_cli PUBLIC clinic_workbook fmt::fmt PRIVATE CLI11::CLI11 md4c::parser)
# CLI11 takes as long to compile as all the rest, so it gets a core of its own.
set_source_files_properties(src/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(clinic_cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_executable(clinic)
target_link_libraries(clinic PRIVATE clinic_cli)
add_dependencies(clinic clinic_stub clinic-test-host)
add_dependencies(clinic clinic_runtime clinic-compile)
install(TARGETS clinic RUNTIME DESTINATION bin)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data/first_finding.gdb" first_finding.gdb)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data/completion.bash" completion.bash)
install(FILES data/completion.bash DESTINATION share/bash-completion/completions RENAME clinic)

# What only a teacher needs is a second program, so that a learner never waits for it to be built. Each file in
# commands/teacher/ is named after its command, which is how ./clinic knows when to build it.
file(GLOB teacher_sources CONFIGURE_DEPENDS src/commands/teacher/*.cpp)
if(TARGET clinic_grading)
    add_executable(clinic-teacher ${teacher_sources})
    clinic_compile_as_part(clinic-teacher)
    target_link_libraries(clinic-teacher PRIVATE clinic_cli clinic_grading)
    add_dependencies(clinic-teacher clinic)
    install(TARGETS clinic-teacher RUNTIME DESTINATION bin)
endif()

# So is the server a program of its own.
if(TARGET clinic_server)
    add_executable(clinic-server src/commands/server/serve.cpp)
    clinic_compile_as_part(clinic-server)
    target_link_libraries(clinic-server PRIVATE clinic_cli clinic_server)
    add_dependencies(clinic-server clinic)
    install(TARGETS clinic-server RUNTIME DESTINATION bin)
endif()
