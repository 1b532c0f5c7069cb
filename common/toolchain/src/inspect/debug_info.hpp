// Maps code in an object file back to the user's source. Nothing is read until the first question.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clinic/report/place.hpp"
#include "inspect/object_file.hpp"

struct Dwfl;
struct Dwfl_Module;

namespace clinic::toolchain {

/// An object file or executable as libdw sees it.
class Module {
public:
    explicit Module(const std::filesystem::path& path);

    /// Null when the file cannot be read, which libdw's functions accept.
    Dwfl_Module* get() const { return module_; }
    /// What libdw has added to the file's own addresses.
    std::uint64_t bias() const;

private:
    std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
    Dwfl_Module* module_ = nullptr;
};

struct Site {
    report::Place place;
    std::string wrapper;  ///< The system header's function that was inlined there, if the code comes from one.
};

class DebugInfo {
public:
    DebugInfo(const ObjectFile& object, const std::vector<std::string>& user_files);
    ~DebugInfo();
    DebugInfo(const DebugInfo&) = delete;
    DebugInfo& operator=(const DebugInfo&) = delete;

    /// Gives nothing for code that is not in one of the user's files.
    std::optional<Site> site(std::size_t node, std::uint64_t offset);
    /// Whether the compiler wrote the function, as it does an implicit constructor.
    bool is_generated(std::size_t node);

private:
    struct Loaded;
    Loaded& loaded();
    std::optional<report::Place> users_place(const char* file, int line) const;

    const ObjectFile& object_;
    const std::vector<std::string>& user_files_;
    std::unique_ptr<Loaded> loaded_;
};

}  // namespace clinic::toolchain
