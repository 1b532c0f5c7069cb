#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/kind.hpp"
#include "clinic/report/pictures.hpp"
#include "clinic/report/place.hpp"

namespace clinic::report {

enum class Severity { Error, Note };

struct Related {
    Place place;
    std::string message;
};

/// One mistake in the user's program. The members are in the order in which they are shown.
struct Finding {
    Kind kind = Kind::ApiError;
    Severity severity = Severity::Error;
    Place place;
    std::string message;
    std::uint64_t count = 1;
    std::string who;               ///< For example "thread 2 of block 0, and 7 more threads".
    std::vector<Related> related;  ///< The other party, the allocation, the cause.
    std::optional<BufferPicture> buffer;
    std::vector<Lane> timeline;
    std::string cause;  ///< The classic mistake that the numbers point to, if any.
    std::string on_gpu;
    std::vector<Related> consequences;  ///< Later faults that this mistake explains.
};

/// A finding for code that nvcc refuses. `advice` says why, and what to write instead.
Finding invalid_cuda(Place place, std::string message, std::string advice);

}  // namespace clinic::report
