clinic_part(support LIBRARIES fmt::fmt)

# A conda environment has its own iconv.h, whose functions are not the C library's.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <iconv.h>\nint main() { iconv_open(\"\", \"\"); }" CLINIC_ICONV_LINKS_ALONE)
if(NOT CLINIC_ICONV_LINKS_ALONE)
    target_link_libraries(clinic_support PRIVATE iconv)
endif()
