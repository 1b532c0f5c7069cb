// device_free is beside device_malloc.
#pragma once

#include <thrust/device_malloc.h>
