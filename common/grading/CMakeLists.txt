set(teachers_libraries
    archive::archive csv::csv kainjow::mustache pugixml::pugixml sodium::sodium utf8proc::utf8proc)
foreach(library IN LISTS teachers_libraries ITEMS seccomp::seccomp)
    if(NOT TARGET ${library})
        if(CLINIC_SUPPLY_TEACHER)
            message(NOTICE "clinic: the teacher's commands need ${library}. cmake/Dependencies.cmake has its package.")
        endif()
        return()
    endif()
endforeach()

clinic_part(grading USES workbook
    LIBRARIES fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus elfutils::elf Threads::Threads
    ${teachers_libraries})
# An exported autograder carries these libraries, which are all in headers.
target_compile_definitions(clinic_grading PRIVATE
    CLINIC_CARRIED_HEADERS="${CLINIC_toml_INCLUDE_DIR}/toml++:${CLINIC_cli11_INCLUDE_DIR}/CLI:${CLINIC_json_INCLUDE_DIR}/nlohmann")
add_dependencies(clinic_grading clinic-sandbox)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data" grading)
