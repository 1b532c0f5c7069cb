clinic_part(checks HOT USES device report LIBRARIES fmt::fmt elfutils::dw)
# These mostly put findings into words.
clinic_cold_sources(checks src/api_errors.cpp src/checks.cpp src/threads/*.cpp src/*/*_finding.cpp src/counting/activity.cpp
    src/counting/trace.cpp    src/program/wording.cpp src/memory/bounds.cpp src/memory/buffer_pictures.cpp src/memory/copies.cpp
    src/memory/lifetime.cpp src/memory/memory_spaces.cpp src/memory/subscripts.cpp src/memory/alignment.cpp
    src/memory/private_memory.cpp src/streams/forgotten_waits.cpp src/values/printf_formats.cpp src/values/wrong_calls.cpp
    src/memory/host_heap.cpp)
set_target_properties(clinic_checks PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
