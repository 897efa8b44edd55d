#include "core/base/calendar.hpp"

#include <chrono>

#include "core/base/text.hpp"

namespace skirmish {
namespace chrono = std::chrono;

CalendarTime calendar_time(std::int64_t seconds) {
  const chrono::sys_seconds moment{chrono::seconds(seconds)};
  const auto midnight = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day date(midnight);
  const auto minutes = static_cast<int>((moment - midnight).count() / 60);
  return {static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day())),
          static_cast<int>(chrono::weekday(midnight).c_encoding()) + 1, minutes / 60, minutes % 60};
}

std::optional<std::int64_t> parse_calendar_time(std::string_view text) {
  constexpr std::string_view form = "0000-00-00 00:00:00";
  if (text.size() != form.size() && text.size() != form.size() - 3) return std::nullopt;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool digit = text[i] >= '0' && text[i] <= '9';
    if (form[i] == '0' ? !digit : text[i] != form[i] && !(form[i] == ' ' && text[i] == 'T')) {
      return std::nullopt;
    }
  }
  const auto number = [&](std::size_t at, std::size_t length = 2) {
    return at < text.size() ? static_cast<int>(parse_integer(text.substr(at, length)).value_or(0))
                            : 0;
  };
  const chrono::year_month_day date = chrono::year(number(0, 4)) / number(5) / number(8);
  if (!date.ok() || number(11) > 23 || number(14) > 59 || number(17) > 59) return std::nullopt;
  const chrono::sys_seconds moment = chrono::sys_days(date) + chrono::hours(number(11)) +
                                     chrono::minutes(number(14)) + chrono::seconds(number(17));
  return moment.time_since_epoch().count();
}

}  // namespace skirmish
