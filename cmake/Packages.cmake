# `cpack` makes a .deb and a tarball. Both find their files from the program's own place, and never write there.
install(TARGETS clinic_runtime LIBRARY DESTINATION lib)
install(FILES README.md LICENSE DESTINATION share/doc/kernel-clinic)

# A Clang that was unpacked into the build folder travels with the installed copy. It finds its headers in ../lib.
file(REAL_PATH "${CLINIC_CLANG}" clang_program)
cmake_path(IS_PREFIX CLINIC_SUPPLIED "${CLINIC_CLANG}" is_clang_supplied)
if(is_clang_supplied)
    get_filename_component(clang_libraries "${clang_program}/../../lib" ABSOLUTE)
    install(PROGRAMS "${clang_program}" DESTINATION libexec RENAME clang++)
    install(DIRECTORY "${clang_libraries}/clang/${CLINIC_CLANG_VERSION}/include" DESTINATION lib/clang/${CLINIC_CLANG_VERSION})
endif()

# So do those of the unpacked libraries that something loads.
configure_file(cmake/InstallLibraries.cmake.in InstallLibraries.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/InstallLibraries.cmake")

set(CPACK_PACKAGE_NAME kernel-clinic)
set(CPACK_PACKAGE_CONTACT "The Kernel Clinic contributors")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "kernel-clinic-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_GENERATOR TGZ)
find_program(CLINIC_DPKG dpkg)
if(CLINIC_DPKG)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, clang-${CLINIC_CLANG_VERSION}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, gdb, patch, libblas3, libomp-${CLINIC_CLANG_VERSION}-dev")
include(CPack)
