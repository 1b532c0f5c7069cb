if(NOT CLINIC_SERVER)
    return()
endif()
find_program(CLINIC_NPM npm)
if(NOT CLINIC_NPM OR NOT TARGET clinic_grading)
    message(FATAL_ERROR "The server needs Node.js with npm, and the teacher's libraries. Install them "
        "(sudo apt-get install nodejs npm libarchive-dev), or configure with -DCLINIC_SERVER=OFF.")
endif()

clinic_part(server USES workbook grading site
    LIBRARIES fmt::fmt nlohmann_json::nlohmann_json microhttpd::microhttpd sqlite::cpp sqlite::sqlite sodium::sodium
    Threads::Threads)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data/playground.cu" playground.cu)
clinic_data("${PROJECT_SOURCE_DIR}/deploy/kernel-clinic@.service" deploy/kernel-clinic@.service)
clinic_data("${PROJECT_SOURCE_DIR}/deploy/nginx.conf" deploy/nginx.conf)

# Makes the target <name>: the folder web/<name> of the build tree, with a copy of the page's sources and npm's
# packages. Node looks for packages above a source, and they do not belong in the checkout.
#
#   NPM      options for `npm ci`
#   FOLDERS  more folders to copy, as pairs of a source and its name there
#   SCRIPT   of package.json, to run afterwards
function(clinic_web_folder name)
    cmake_parse_arguments(WEB "" "SCRIPT" "NPM;FOLDERS" ${ARGN})
    set(web "${PROJECT_SOURCE_DIR}/common/server/web")
    set(folder "${PROJECT_BINARY_DIR}/web/${name}")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${folder}/.installed" DEPENDS "${web}/package.json" "${web}/package-lock.json"
        COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" .
        COMMAND "${CLINIC_NPM}" ci --ignore-scripts --no-audit --no-fund ${WEB_NPM}
        COMMAND "${CMAKE_COMMAND}" -E touch .installed
        WORKING_DIRECTORY "${folder}" VERBATIM)

    set(pairs "${web}" . "${PROJECT_SOURCE_DIR}/common/report/data" report ${WEB_FOLDERS})
    while(pairs)
        list(POP_FRONT pairs source copy)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS "${source}/*")
        list(APPEND inputs ${files})
        list(APPEND steps COMMAND "${CMAKE_COMMAND}" -E copy_directory "${source}" "${copy}")
    endwhile()
    if(WEB_SCRIPT)
        list(APPEND steps COMMAND "${CLINIC_NPM}" run ${WEB_SCRIPT})
    endif()
    add_custom_command(OUTPUT "${folder}/.built" DEPENDS "${folder}/.installed" ${inputs}
        COMMAND "${CMAKE_COMMAND}" -E rm -rf src ${steps}
        COMMAND "${CMAKE_COMMAND}" -E touch .built
        WORKING_DIRECTORY "${folder}" VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${folder}/.built")
endfunction()

clinic_web_folder(page NPM --omit=dev SCRIPT build)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/web/page/dist")
clinic_data("${PROJECT_BINARY_DIR}/web/page/dist" web)
add_dependencies(clinic_server page)
