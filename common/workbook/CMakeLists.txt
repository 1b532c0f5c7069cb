clinic_part(workbook USES runner report LIBRARIES fmt::fmt tomlplusplus::tomlplusplus Threads::Threads)
# A lesson's test joins code that was compiled here, so it gets the same compiler and Catch2 where it can.
target_compile_definitions(clinic_workbook PRIVATE
    CLINIC_BUILT_WITH="${CMAKE_CXX_COMPILER}" CLINIC_CATCH_MAJOR="${CLINIC_CATCH_VERSION}"
    CLINIC_VERSION="${PROJECT_VERSION}")

foreach(folder lessons solutions docs)
    clinic_data("${PROJECT_SOURCE_DIR}/${folder}" workbook/${folder})
endforeach()
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/template" template)
