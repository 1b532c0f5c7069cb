if(NOT TARGET clinic-server)
    clinic_skipped_test(server/all "npm, and -DCLINIC_SERVER=ON")
    return()
endif()

# `.ci/run web` lints and type-checks in this folder too.
clinic_web_folder(page-tests FOLDERS "${CMAKE_CURRENT_SOURCE_DIR}" tests "${PROJECT_SOURCE_DIR}/bench/class-server" bench
    "${PROJECT_SOURCE_DIR}/tests/pictures" pictures)
add_dependencies(page-tests clinic-server clinic-teacher)

find_program(CLINIC_NODE node REQUIRED)
find_program(CLINIC_CHROMIUM chromium)
find_program(CLINIC_NGINX nginx PATHS /usr/sbin)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.test.mjs)
foreach(script IN LISTS scripts)
    get_filename_component(topic "${script}" NAME_WE)
    if(topic MATCHES "_page$" AND NOT CLINIC_CHROMIUM)
        clinic_skipped_test(server/${topic} chromium)
        continue()
    elseif(topic STREQUAL "proxy" AND NOT CLINIC_NGINX)
        clinic_skipped_test(server/${topic} nginx)
        continue()
    endif()
    add_test(NAME server/${topic} COMMAND "${CLINIC_NODE}" tests/${script}
        WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/web/page-tests")
    set(environment CLINIC=$<TARGET_FILE:clinic> CLINIC_SOURCE=${PROJECT_SOURCE_DIR} CLINIC_NVCC=none
        CLINIC_NGINX=${CLINIC_NGINX} ${CLINIC_TEST_ENVIRONMENT})
    set_tests_properties(server/${topic} PROPERTIES LABELS server ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
