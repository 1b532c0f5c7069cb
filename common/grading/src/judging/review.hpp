// Looks for code that could blind the checker or tell that it is there. The checker shares the program's process, so
// this cannot be prevented; it can be shown to a person.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/place.hpp"

namespace clinic::grading {

class Review {
public:
    /// Sees what the preprocessor leaves no trace of, such as #ifdef.
    void read_directives(const std::string& file, std::string_view source);
    /// Sees names however they were spelt or pasted. The system's headers and ours are skipped.
    void read_preprocessed(std::string_view text, const std::function<bool(const std::string&)>& is_library_header);
    /// Sees what is called or replaced. A variable that happens to be named `write` leaves no such symbol.
    void read_object(const std::filesystem::path& object);

    /// Each starts with its place.
    std::vector<std::string> concerns() const;

private:
    void read_code(const std::vector<std::string>& tokens, const report::Place& place);
    void read_pragma(const std::vector<std::string>& tokens, const report::Place& place);
    void add(const report::Place& place, const std::string& what);

    std::map<std::string, report::Place> concerns_;
    std::map<std::string, report::Place> first_uses_;
    std::vector<std::string> own_files_;
    int attribute_depth_ = -1;  ///< Open brackets inside an attribute, or -1 outside one.
};

}  // namespace clinic::grading
