// Programs include this by name, though cuda_runtime.h has all that is in it.
#pragma once

#include "cuda_runtime.h"
