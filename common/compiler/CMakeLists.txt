# The tables that compiled programs and the runtime share. They need no LLVM.
add_library(clinic_abi INTERFACE)
target_include_directories(clinic_abi INTERFACE include)
target_compile_definitions(clinic_abi INTERFACE CLINIC_VERSION="${PROJECT_VERSION}")

# A program of its own, since it reads untrusted sources and a grader runs it in the sandbox.
file(GLOB front CONFIGURE_DEPENDS src/*.cpp src/front/*.cpp)
file(GLOB_RECURSE passes CONFIGURE_DEPENDS src/passes/*.cpp)
add_executable(clinic-compile ${front} ${passes})
clinic_compile_as_part(clinic-compile)
target_include_directories(clinic-compile PRIVATE src)
target_link_libraries(clinic-compile PRIVATE clinic_abi clinic_cuda clinic_support clinic_report clang::libraries fmt::fmt
    Threads::Threads)
target_compile_options(clinic-compile PRIVATE -fno-rtti -DNDEBUG)
# Clang's and LLVM's headers take longer to read than our code, so each set is read once.
set_source_files_properties(${front} PROPERTIES UNITY_GROUP front)
set_source_files_properties(${passes} PROPERTIES UNITY_GROUP passes)
set_target_properties(clinic-compile PROPERTIES
    UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS clinic-compile RUNTIME DESTINATION lib)
