clinic_part(device HOT USES cuda LIBRARIES fmt::fmt boost::context elfutils::elf Threads::Threads ${CMAKE_DL_LIBS})
# Findings are placed by walking frame pointers from here up into the user's code.
target_compile_options(clinic_device PUBLIC -fno-omit-frame-pointer -fno-semantic-interposition -ftls-model=initial-exec)

# The runtime API's functions do little themselves, so a quick first build matters more than their speed.
file(GLOB cold_sources CONFIGURE_DEPENDS src/api/*.cpp src/library/*.cpp)
get_target_property(hot_sources clinic_device SOURCES)
list(REMOVE_ITEM hot_sources ${cold_sources})
add_library(clinic_device_api OBJECT ${cold_sources})
clinic_compile_as_part(clinic_device_api)
set_target_properties(clinic_device_api PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(clinic_device_api PRIVATE include src)
target_link_libraries(clinic_device_api PRIVATE clinic_cuda fmt::fmt)
target_compile_options(clinic_device_api PRIVATE -O0 -fno-omit-frame-pointer)
set_property(TARGET clinic_device PROPERTY SOURCES ${hot_sources} $<TARGET_OBJECTS:clinic_device_api>)
