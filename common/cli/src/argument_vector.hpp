#pragma once

#include <string>
#include <vector>

namespace clinic::cli {

/// The words as exec takes them.
inline std::vector<char*> argument_vector(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
    return pointers;
}

}  // namespace clinic::cli
