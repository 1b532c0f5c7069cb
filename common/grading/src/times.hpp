// Moments, as assignments and platforms write them.
#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <string>

namespace clinic::grading {

/// Seconds since 1970. Gives nothing without a time zone.
std::optional<std::int64_t> seconds_of(const toml::date_time& moment);
/// The same for ISO 8601, such as 2026-10-01T09:15:02.123456-07:00.
std::optional<std::int64_t> seconds_of(const std::string& text);

toml::date_time moment_at(std::int64_t seconds, int offset_minutes);
/// Such as "2026-10-01 23:59 (UTC-07:00)".
std::string shown_time(std::int64_t seconds, int offset_minutes);

}  // namespace clinic::grading
