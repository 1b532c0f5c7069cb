# include/ holds the headers that programs name. They are made of the private ones in include/clinic_cuda.
add_library(clinic_cuda INTERFACE)
target_include_directories(clinic_cuda INTERFACE include)
clinic_data("${CMAKE_CURRENT_SOURCE_DIR}/include" include)

set(aliases "${PROJECT_BINARY_DIR}/share/kernel-clinic/include-aliases")
install(DIRECTORY "${aliases}" DESTINATION share/kernel-clinic)

# Writes headers that only include `header`, for the other names under which the CUDA Toolkit offers its contents.
function(header_aliases header)
    foreach(alias IN LISTS ARGN)
        file(CONFIGURE OUTPUT "${aliases}/${alias}" CONTENT "#include <${header}>\n")
    endforeach()
endfunction()

header_aliases(cuda_runtime.h
    builtin_types.h channel_descriptor.h common_functions.h cuda_device_runtime_api.h cuda_texture_types.h
    device_atomic_functions.h device_double_functions.h device_functions.h device_launch_parameters.h device_types.h
    driver_functions.h driver_types.h host_config.h host_defines.h math_functions.h sm_20_atomic_functions.h
    sm_20_intrinsics.h sm_30_intrinsics.h sm_32_atomic_functions.h sm_35_atomic_functions.h sm_60_atomic_functions.h
    surface_types.h texture_fetch_functions.h texture_indirect_functions.h texture_types.h vector_functions.h)
header_aliases(nvtx3/nvToolsExt.h nvToolsExt.h nvToolsExtCudaRt.h nvtx3/nvToolsExtCudaRt.h)
