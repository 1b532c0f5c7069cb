#include "times.hpp"

#include <fmt/core.h>

#include <ctime>

namespace clinic::grading {

std::optional<std::int64_t> seconds_of(const toml::date_time& moment) {
    if (!moment.offset) return std::nullopt;
    std::tm fields{.tm_sec = moment.time.second,
                   .tm_min = moment.time.minute - moment.offset->minutes,
                   .tm_hour = moment.time.hour,
                   .tm_mday = moment.date.day,
                   .tm_mon = moment.date.month - 1,
                   .tm_year = moment.date.year - 1900};
    return timegm(&fields);
}

std::optional<std::int64_t> seconds_of(const std::string& text) try {
    const auto moment = toml::parse("time = " + text)["time"].value<toml::date_time>();
    return moment ? seconds_of(*moment) : std::nullopt;
} catch (const toml::parse_error&) {
    return std::nullopt;
}

toml::date_time moment_at(std::int64_t seconds, int offset_minutes) {
    const std::time_t local = seconds + std::int64_t{60} * offset_minutes;
    std::tm fields{};
    gmtime_r(&local, &fields);
    return {{fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday},
            {fields.tm_hour, fields.tm_min, fields.tm_sec},
            {0, offset_minutes}};
}

std::string shown_time(std::int64_t seconds, int offset_minutes) {
    const toml::date_time moment = moment_at(seconds, offset_minutes);
    const int minutes = std::abs(offset_minutes);
    return fmt::format("{}-{:02}-{:02} {:02}:{:02} (UTC{}{:02}:{:02})", moment.date.year, moment.date.month,
                       moment.date.day, moment.time.hour, moment.time.minute, offset_minutes < 0 ? '-' : '+',
                       minutes / 60, minutes % 60);
}

}  // namespace clinic::grading
