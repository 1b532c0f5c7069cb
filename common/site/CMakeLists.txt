# Only the site and its tests need this part, so it is left out where md4c's HTML renderer is missing.
find_library(CLINIC_MD4C_HTML md4c-html)
find_path(CLINIC_MD4C_HTML_HEADERS md4c-html.h)
if(NOT CLINIC_MD4C_HTML OR NOT CLINIC_MD4C_HTML_HEADERS)
    return()
endif()

clinic_part(site USES workbook LIBRARIES fmt::fmt "${CLINIC_MD4C_HTML}" md4c::parser)
add_executable(clinic-site main.cpp)
clinic_compile_as_part(clinic-site)
target_link_libraries(clinic-site PRIVATE clinic_site)
