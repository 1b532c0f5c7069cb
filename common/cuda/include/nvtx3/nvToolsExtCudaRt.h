// Another name under which programs include NVTX.
#pragma once

#include "nvtx3/nvToolsExt.h"
