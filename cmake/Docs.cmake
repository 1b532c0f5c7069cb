# The target `docs` builds the site into <build>/site from the README, the manual, the lessons and the public headers.
find_program(CLINIC_DOXYGEN doxygen)
if(NOT CLINIC_DOXYGEN)
    add_custom_target(docs
        COMMAND "${CMAKE_COMMAND}" -E echo "Install doxygen and doxygen-awesome-css, then configure again."
        COMMAND "${CMAKE_COMMAND}" -E false)
    return()
endif()

find_file(CLINIC_DOXYGEN_THEME doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css)
set(theme "")
if(CLINIC_DOXYGEN_THEME)
    set(theme "\"${CLINIC_DOXYGEN_THEME}\"")
endif()
configure_file(cmake/Doxyfile.in Doxyfile @ONLY)
add_custom_target(docs COMMAND "${CLINIC_DOXYGEN}" "${PROJECT_BINARY_DIR}/Doxyfile"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Building ${PROJECT_BINARY_DIR}/site/index.html" VERBATIM)
