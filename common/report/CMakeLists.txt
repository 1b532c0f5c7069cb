clinic_part(report USES support LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)

# A page must stand alone, so its styles and its script are compiled in.
foreach(asset page.css page.js)
    file(READ data/${asset} text)
    file(CONFIGURE OUTPUT ${asset}.inc CONTENT "R\"asset(@text@)asset\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/${asset})
endforeach()
target_include_directories(clinic_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
