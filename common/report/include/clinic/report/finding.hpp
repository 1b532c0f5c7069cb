#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/kind.hpp"
#include "clinic/report/pictures.hpp"
#include "clinic/report/place.hpp"

namespace clinic::report {

/// An error fails the run, and a note does not.
enum class Severity { Error, Note };

/// Another line that a finding points to.
struct Related {
    Place place;          ///< The line.
    std::string message;  ///< What it has to do with the mistake.
};

/// One mistake in the user's program. The members are in the order in which they are shown.
struct Finding {
    Kind kind = Kind::ApiError;           ///< As the manual lists them.
    Severity severity = Severity::Error;  ///< Only an error fails a run.
    Place place;                          ///< The line at fault.
    std::string message;                  ///< What happened, in one sentence.
    std::uint64_t count = 1;              ///< How often it happened.
    std::string who;                      ///< For example "thread 2 of block 0, and 7 more threads".
    std::vector<Related> related;         ///< The other party, the allocation, the cause.
    std::optional<BufferPicture> buffer;  ///< The buffer's bytes, where a picture helps.
    std::vector<Lane> timeline;           ///< Who did what, in which order.
    std::string cause;                    ///< The classic mistake that the numbers point to, if any.
    std::string on_gpu;                   ///< What a real GPU would do.
    std::vector<Related> consequences;    ///< Later faults that this mistake explains.
};

/// A finding for code that nvcc refuses. `advice` says why, and what to write instead.
Finding invalid_cuda(Place place, std::string message, std::string advice);

}  // namespace clinic::report
