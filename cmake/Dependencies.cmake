# The libraries that the parts use, each as an imported target.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

function(clinic_find_library target header name)
    find_path(CLINIC_${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(CLINIC_${name}_LIBRARY ${name} REQUIRED)
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION "${CLINIC_${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${CLINIC_${name}_INCLUDE_DIR}")
endfunction()

clinic_find_library(elfutils::dw elfutils/libdwfl.h dw)
clinic_find_library(elfutils::elf gelf.h elf)
clinic_find_library(boost::context boost/context/detail/fcontext.hpp boost_context)
