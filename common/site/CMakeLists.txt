# Only the site and the server need this part, so it is left out where their libraries are missing.
if(NOT TARGET md4c::html OR NOT TARGET pugixml::pugixml)
    return()
endif()

clinic_part(site USES workbook LIBRARIES fmt::fmt md4c::html md4c::parser pugixml::pugixml)
add_executable(clinic-site main.cpp)
clinic_compile_as_part(clinic-site)
target_link_libraries(clinic-site PRIVATE clinic_site)
