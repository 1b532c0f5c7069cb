// The API's descriptions of a copy and of a memset, as transfers. Both refuse pitches that do not fit.
#pragma once

#include "streams/transfers.hpp"

namespace clinic::device {

Transfer transfer_of(cudaMemcpy3DParms copy);
Transfer fill_of(const cudaPitchedPtr& to, int value, const cudaExtent& extent);

}  // namespace clinic::device
