#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Dates of a simulated clock, which counts seconds from 1970 and has no time zone.
namespace skirmish {

struct CalendarTime {
  int month = 0;    ///< From 1.
  int day = 0;      ///< From 1.
  int weekday = 0;  ///< From 1, which is Sunday.
  int hour = 0;
  int minute = 0;
};

[[nodiscard]] CalendarTime calendar_time(std::int64_t seconds);

/// Reads "2026-12-25 20:30" or "2026-12-25 20:30:15", with a space or a "T".
[[nodiscard]] std::optional<std::int64_t> parse_calendar_time(std::string_view text);

}  // namespace skirmish
