// Each check connects itself to the device's events. A new check adds its line here and in checks.cpp.
#pragma once

#include "clinic/report/channel.hpp"

namespace clinic::checks {

void start_access_path();
void start_api_errors();
void start_barrier_check();
void start_copy_check();
void start_hang_check();
void start_lifetime_check();
void start_memory_space_check();
/// After the copy check, which says how much of a host buffer may be read.
void start_virtual_call_check();
void start_warp_check();

void report_leaks(report::Severity severity, bool ended_by_exit);

}  // namespace clinic::checks
