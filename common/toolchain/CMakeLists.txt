clinic_part(toolchain USES report LIBRARIES fmt::fmt elfutils::dw elfutils::elf)

# A build tree gets the layout of an installed copy, so that one rule finds the files in both.
set(data "${PROJECT_BINARY_DIR}/share/kernel-clinic")
file(MAKE_DIRECTORY "${data}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/common/cuda/include" "${data}/include" SYMBOLIC)
