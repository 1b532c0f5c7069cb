# The target `docs` builds the site into <build>/site from the README, the manual, the lessons and the public headers.
find_program(CLINIC_DOXYGEN doxygen)
find_path(CLINIC_THEME_FOLDER doxygen-awesome.css PATHS /usr /usr/local PATH_SUFFIXES share/doxygen-awesome-css)
if(NOT CLINIC_DOXYGEN OR NOT CLINIC_THEME_FOLDER OR NOT TARGET clinic-site)
    add_custom_target(docs
        COMMAND "${CMAKE_COMMAND}" -E echo
            "Install doxygen, doxygen-awesome-css and libmd4c-html0-dev, then configure again."
        COMMAND "${CMAKE_COMMAND}" -E false)
    return()
endif()

file(GLOB public_folders common/*/include)
# Those headers have NVIDIA's names, which NVIDIA documents.
list(FILTER public_folders EXCLUDE REGEX "/common/cuda/include$")
list(TRANSFORM public_folders REPLACE "(.+)" "\"\\1\"")
list(JOIN public_folders " " public_folders)
configure_file(cmake/Doxyfile.in Doxyfile @ONLY)
add_custom_target(docs
    COMMAND clinic-site "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
    COMMAND "${CLINIC_DOXYGEN}" Doxyfile
    COMMENT "Building ${PROJECT_BINARY_DIR}/site/index.html" VERBATIM)
