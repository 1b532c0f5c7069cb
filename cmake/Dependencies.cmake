# The libraries that the parts use, each as an imported target. One that the machine lacks is put in the build folder,
# with no need of root: unpacked from the system's own package where there is apt, else from its makers' release.
option(CLINIC_SUPPLY_LIBRARIES "Put missing libraries in the build folder" ON)
option(CLINIC_SUPPLY_TEACHER "Do so too for those that only a teacher needs" ON)

find_package(Threads REQUIRED)

set(CLINIC_SUPPLIED "${PROJECT_BINARY_DIR}/libraries")
list(APPEND CMAKE_PREFIX_PATH "${CLINIC_SUPPLIED}/usr")

# Declares the library <name>.
#
#   TARGET    the imported target to make
#   HEADERS   any one of these shows that it is there
#   BINARY    the name to link, unless it is all in headers
#   APT, DNF, PACMAN   its packages
#   RELEASE   the address of a source release, for a library that needs no build system of its own
#   SHA256    the hash of that download
#   OPTIONAL  only a teacher needs it
macro(clinic_library name)
    cmake_parse_arguments(${name} "OPTIONAL" "TARGET;BINARY;APT;DNF;PACMAN;RELEASE;SHA256" "HEADERS" ${ARGN})
    list(APPEND clinic_libraries ${name})
endmacro()

clinic_library(fmt TARGET fmt::fmt HEADERS fmt/core.h BINARY fmt APT libfmt-dev DNF fmt-devel PACMAN fmt
    RELEASE https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz
    SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
clinic_library(json TARGET nlohmann_json::nlohmann_json HEADERS nlohmann/json.hpp
    APT nlohmann-json3-dev DNF json-devel PACMAN nlohmann-json
    RELEASE https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz
    SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
clinic_library(toml TARGET tomlplusplus::tomlplusplus HEADERS toml++/toml.h
    APT libtomlplusplus-dev DNF tomlplusplus-devel PACMAN tomlplusplus
    RELEASE https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
    SHA256 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
clinic_library(cli11 TARGET CLI11::CLI11 HEADERS CLI/App.hpp APT libcli11-dev DNF cli11-devel PACMAN cli11
    RELEASE https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
    SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
clinic_library(md4c TARGET md4c::parser HEADERS md4c.h BINARY md4c APT libmd4c-dev DNF md4c-devel PACMAN md4c
    RELEASE https://github.com/mity/md4c/archive/refs/tags/release-0.4.8.tar.gz
    SHA256 4a457df853425b6bb6e3457aa1d1a13bccec587a04c38c622b1013a0da41439f)
clinic_library(catch TARGET clinic_catch_headers HEADERS catch2/catch_test_macros.hpp catch2/catch.hpp
    APT catch2 DNF catch-devel PACMAN catch2
    RELEASE https://github.com/catchorg/Catch2/archive/refs/tags/v2.13.10.tar.gz
    SHA256 d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
clinic_library(dw TARGET elfutils::dw HEADERS elfutils/libdwfl.h BINARY dw
    APT libdw-dev DNF elfutils-devel PACMAN libelf)
clinic_library(elf TARGET elfutils::elf HEADERS gelf.h BINARY elf APT libelf-dev DNF elfutils-libelf-devel PACMAN libelf)
clinic_library(expat TARGET expat::expat HEADERS expat.h BINARY expat APT libexpat1-dev DNF expat-devel PACMAN expat)
clinic_library(context TARGET boost::context HEADERS boost/context/detail/fcontext.hpp BINARY boost_context
    APT libboost-context-dev DNF boost-devel PACMAN boost)
clinic_library(archive OPTIONAL TARGET archive::archive HEADERS archive_entry.h BINARY archive
    APT libarchive-dev DNF libarchive-devel PACMAN libarchive)
clinic_library(csv OPTIONAL TARGET csv::csv HEADERS csv.h BINARY csv APT libcsv-dev DNF libcsv-devel)
clinic_library(md4c_html OPTIONAL TARGET md4c::html HEADERS md4c-html.h BINARY md4c-html
    APT libmd4c-html0-dev DNF md4c-devel PACMAN md4c)
clinic_library(mustache OPTIONAL TARGET kainjow::mustache HEADERS kainjow/mustache.hpp mustache.hpp
    APT libkainjow-mustache-dev DNF mustache-devel)
clinic_library(pugixml OPTIONAL TARGET pugixml::pugixml HEADERS pugixml.hpp BINARY pugixml
    APT libpugixml-dev DNF pugixml-devel PACMAN pugixml)
clinic_library(seccomp OPTIONAL TARGET seccomp::seccomp HEADERS seccomp.h BINARY seccomp
    APT libseccomp-dev DNF libseccomp-devel PACMAN libseccomp)
clinic_library(sodium OPTIONAL TARGET sodium::sodium HEADERS sodium.h BINARY sodium
    APT libsodium-dev DNF libsodium-devel PACMAN libsodium)
clinic_library(utf8proc OPTIONAL TARGET utf8proc::utf8proc HEADERS utf8proc.h BINARY utf8proc
    APT libutf8proc-dev DNF utf8proc-devel PACMAN libutf8proc)
if(CLINIC_SERVER)
    clinic_library(http TARGET microhttpd::microhttpd HEADERS microhttpd.h BINARY microhttpd
        APT libmicrohttpd-dev DNF libmicrohttpd-devel PACMAN libmicrohttpd)
    clinic_library(sqlite TARGET sqlite::sqlite HEADERS sqlite3.h BINARY sqlite3
        APT libsqlite3-dev DNF sqlite-devel PACMAN sqlite)
    clinic_library(sqlitecpp TARGET sqlite::cpp HEADERS SQLiteCpp/Database.h BINARY SQLiteCpp
        APT libsqlitecpp-dev DNF sqlitecpp-devel PACMAN sqlitecpp)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/SupplyLibraries.cmake")
clinic_provide_libraries()

# From fmt 12.2 on, <fmt/core.h> leaves out fmt::format unless told otherwise.
target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)

# Linking toml++ saves compiling it, where the system has it built.
find_library(CLINIC_toml_LIBRARY tomlplusplus HINTS "${CLINIC_toml_INCLUDE_DIR}/.." NO_DEFAULT_PATH
    PATH_SUFFIXES lib lib64 "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
if(CLINIC_toml_LIBRARY)
    target_link_libraries(tomlplusplus::tomlplusplus INTERFACE "${CLINIC_toml_LIBRARY}")
    target_compile_definitions(tomlplusplus::tomlplusplus INTERFACE TOML_HEADER_ONLY=0 TOML_SHARED_LIB=1)
endif()

# CLINIC_CATCH_ARCHIVES is Catch2's implementation with its main, whichever version was found.
set(beside_catch HINTS "${CLINIC_catch_INCLUDE_DIR}/.." NO_DEFAULT_PATH
    PATH_SUFFIXES lib lib64 "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
if(EXISTS "${CLINIC_catch_INCLUDE_DIR}/catch2/catch_test_macros.hpp")
    set(CLINIC_CATCH_VERSION 3)
    find_library(CLINIC_catch_MAIN Catch2Main ${beside_catch} REQUIRED)
    find_library(CLINIC_catch_LIBRARY Catch2 ${beside_catch} REQUIRED)
    set(CLINIC_CATCH_ARCHIVES "${CLINIC_catch_MAIN}" "${CLINIC_catch_LIBRARY}")
else()
    set(CLINIC_CATCH_VERSION 2)
    find_library(CLINIC_catch_MAIN Catch2WithMain ${beside_catch})
    set(CLINIC_CATCH_ARCHIVES "${CLINIC_catch_MAIN}")
    if(NOT CLINIC_catch_MAIN)
        file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
        add_library(clinic_catch_main STATIC "${PROJECT_BINARY_DIR}/catch_main.cpp")
        target_link_libraries(clinic_catch_main PRIVATE clinic_catch_headers)
        set(CLINIC_CATCH_ARCHIVES clinic_catch_main)
    endif()
endif()
target_compile_definitions(clinic_catch_headers INTERFACE CLINIC_CATCH_VERSION=${CLINIC_CATCH_VERSION})
