// The checker as the runtime sees it.
#pragma once

#include <functional>

#include "clinic/device/call_stack.hpp"
#include "clinic/report/channel.hpp"

namespace clinic::checks {

using device::Address;

/// Connects every check to the device. `on_finding` hears of each new finding at once.
void start_checks(const report::Settings& settings, std::function<void(const report::Finding&)> on_finding);
/// Looks for what shows only at the end of a program.
void finish_checks(bool ended_by_exit);
/// All that has been seen so far.
report::Observation observation();

/// The innermost line of the user's own source.
report::Place place_of(const device::CallStack& stack);
/// The line of the call that returns to `pc`, if it is the user's.
report::Place place_of(Address pc);
/// For example "thread 2 of block 0". Empty in host code.
std::string running_thread_name();

void check_subscript(int line, int column, const char* array_type, long long index);
void check_alignment(Address address, std::size_t alignment, const char* type);
/// memcpy and memmove, before the bytes move. `from` is 0 for memset.
void check_block_write(Address to, Address from, std::size_t size, Address pc);
/// One side of memcmp.
void check_block_read(Address from, std::size_t size, Address pc);
/// fread and fwrite, which only carry the bytes.
void check_file_transfer(Address begin, std::size_t size, bool writes, Address pc);
/// The C library, or the device's printf, is given a string to read.
void check_string_read(const char* text, Address pc);
/// A constructor or destructor points the object at a table of virtual functions.
void note_table_set(Address object, Address table);
/// `address` may lie in such a table, which the running code is about to use.
void check_table_use(Address address, Address pc);

void note_host_allocation(Address address, std::size_t size, Address pc);
void note_host_free(Address address);
/// The same, but gives the block that is to go back to the C library now: this one, an earlier one, or 0.
Address hold_back_host_block(Address address);
void note_clock_read(const char* function);

}  // namespace clinic::checks
