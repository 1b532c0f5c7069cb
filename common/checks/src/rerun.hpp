// Some undefined values are harmless because nothing comes of them: a shuffle from an idle lane that is then ignored,
// or the padding of a structure. To tell, the process forks, and each copy finishes the kernel with another value in
// their place. It is an error only if the results differ.
#pragma once

#include <functional>
#include <optional>

#include "findings.hpp"

namespace clinic::checks {

struct Suspicion {
    Finding finding;
    Evidence evidence;
};

void start_reruns();

/// Called at each use of such a value. In a copy of the process it gives the byte to use instead.
std::optional<unsigned char> try_other_values(const FaultKey& key, const std::function<Suspicion()>& describe);
/// Whether this is the byte of fresh memory, or one that stands in for it.
bool is_poison(unsigned char byte);

}  // namespace clinic::checks
