clinic_part(toolchain USES support report LIBRARIES fmt::fmt elfutils::dw expat::expat ${CMAKE_DL_LIBS})

set_property(SOURCE src/installation.cpp PROPERTY COMPILE_DEFINITIONS CLINIC_CLANG="${CLINIC_CLANG}")
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data/cuda_names.txt" cuda_names.txt)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/data/supply.sh" supply/supply.sh)
clinic_data("${PROJECT_SOURCE_DIR}/cmake/unpack-packages.sh" supply/unpack-packages.sh)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/gpu" gpu)

add_executable(clinic-nvcc tools/clinic_nvcc.cpp)
target_link_libraries(clinic-nvcc PRIVATE clinic_toolchain)
add_dependencies(clinic-nvcc clinic_runtime clinic-compile)
install(TARGETS clinic-nvcc RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

configure_file(cmake/KernelClinicConfig.cmake "${PROJECT_BINARY_DIR}/lib/cmake/KernelClinic/KernelClinicConfig.cmake"
    COPYONLY)
install(FILES cmake/KernelClinicConfig.cmake DESTINATION lib/cmake/KernelClinic)
