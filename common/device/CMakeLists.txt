clinic_part(device HOT USES cuda abi support LIBRARIES fmt::fmt boost::context elfutils::elf Threads::Threads ${CMAKE_DL_LIBS})
# Findings are placed by walking frame pointers from here up into the user's code.
target_compile_options(clinic_device PUBLIC -fno-omit-frame-pointer -fno-semantic-interposition -ftls-model=initial-exec)

# The runtime API's functions do little themselves.
clinic_cold_sources(device src/call.cpp src/api/*.cpp src/api/*/*.cpp src/graphs/*.cpp src/libraries/*.cpp src/ptx/*.cpp
    src/textures/*.cpp)

# The debugger learns the type of threadIdx from its definition.
set_source_files_properties(src/threads/builtins.cpp PROPERTIES COMPILE_OPTIONS -g SKIP_UNITY_BUILD_INCLUSION ON)
