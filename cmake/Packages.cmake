# `cpack` makes a .deb and a tarball. Both find their files from the program's own place, and never write there.
install(TARGETS clinic_runtime LIBRARY DESTINATION lib)
install(FILES README.md LICENSE DESTINATION share/doc/kernel-clinic)

# Libraries that were unpacked into the build folder travel with the installed copy.
file(GLOB supplied_libraries "${CLINIC_SUPPLIED}/usr/lib/*/*.so.*" "${CLINIC_SUPPLIED}/usr/lib/*/*-[0-9]*.so")
install(FILES ${supplied_libraries} DESTINATION lib)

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
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, gdb, patch")
include(CPack)
