// The learner's terms for threads, buffers and elements.
#pragma once

#include <string>

#include "clinic/checks/shadow.hpp"
#include "clinic/report/finding.hpp"
#include "program/debug_info.hpp"

namespace clinic::checks {

using device::Allocation;

std::string thread_name(const device::Launch& launch, std::uint64_t block, unsigned rank);
std::string thread_name(const device::Thread& thread);
/// "lanes 0-7 and 16"
std::string lanes_name(unsigned mask);
/// "3 threads"
std::string counted(std::uint64_t count, std::string_view noun);
std::string capitalised(std::string text);

/// "the kernel" or "the host"
const char* actor();
/// The same, or a runtime call whose turn in its stream has come.
std::string actor_now();
/// The line of an access that is being made now.
Place place_of_access(std::uint16_t site);
/// "reads", "writes" or "updates"
const char* verb(AccessKind kind);

/// An allocation as the user knows it.
struct Buffer {
    std::string variable;  ///< Empty when no variable is known to hold it.
    std::string name;      ///< "`dev_a`" or "the buffer from line 16"
    Place place;
    std::size_t element_bytes = 1;
};

/// `access_bytes` stands in for the size of an element when the type is not known.
Buffer buffer_of(const Allocation& allocation, std::size_t access_bytes = 1);
/// For a faulty access, whose own pointer may be the only name that the buffer has.
Buffer buffer_of(const Allocation& allocation, const Access& access);
/// "element 2 of `dev_a`", with a row where there are rows.
std::string element_name(const Allocation& allocation, const Buffer& buffer, Address address);
/// "40 bytes (10 elements)"
std::string size_text(std::size_t bytes, std::size_t element_bytes);
/// "`dev_a` holds 40 bytes (10 elements)", at the allocation.
report::Related allocation_note(const Allocation& allocation, const Buffer& buffer);
/// Empty for a site in a library.
Place place_of(const abi::Site& site);
/// Adds the line at which the running thread uses an undefined value, if the finding is about another.
void note_use(report::Finding& finding);

/// The name of a pointer in these live frames that has this value, in quotes, or "a pointer".
std::string pointer_name(const CallStack& stack, Address value);

}  // namespace clinic::checks
