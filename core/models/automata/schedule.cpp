#include "core/models/automata/schedule.hpp"

#include <algorithm>
#include <optional>

namespace skirmish::automata {
namespace {

constexpr std::int64_t minute = 60;

bool fits(int wanted, int actual) { return wanted < 0 || wanted == actual; }

/// The seconds from `begin` up to `end`.
struct Span {
  std::int64_t begin;
  std::int64_t end;
};

/// The longest spans within `run` during which the condition holds.
std::vector<Span> true_spans(const CalendarRule& rule, Span run) {
  const std::int64_t grace = rule.wait + rule.continuance + 1;
  const CalendarTime& when = rule.when;
  std::vector<Span> spans;
  std::optional<std::int64_t> moment;
  bool matched = false;
  for (std::int64_t at = ((run.begin - grace) / minute - 2) * minute; at < run.end; at += minute) {
    const CalendarTime now = calendar_time(at);
    const bool matches = fits(when.month, now.month) && fits(when.day, now.day) &&
                         fits(when.hour, now.hour) && fits(when.minute, now.minute);
    if (matches && !matched) moment = at;
    matched = matches;
    if (!moment || !fits(when.weekday, now.weekday)) continue;
    const Span span{std::max(at, run.begin),
                    matches ? at + minute : std::min(at + minute, *moment + grace)};
    if (span.begin >= span.end) continue;
    if (!spans.empty() && spans.back().end == span.begin) {
      spans.back().end = span.end;
    } else {
      spans.push_back(span);
    }
  }
  return spans;
}

}  // namespace

std::vector<Tick> override_ticks(const CalendarRule& rule, std::int64_t clock, Tick ticks,
                                 int tick_ms) {
  const auto first_tick_of = [&](std::int64_t second) {
    return static_cast<Tick>(
        std::min<std::int64_t>(((second - clock) * 1000 + tick_ms - 1) / tick_ms, never));
  };
  std::vector<Tick> changes;
  for (const Span& span :
       true_spans(rule, {clock, clock + std::int64_t{ticks} * tick_ms / 1000 + 1})) {
    const std::int64_t begin = span.begin + rule.wait;
    const std::int64_t end = std::min(begin + rule.continuance + 1, span.end);
    if (begin < end) changes.insert(changes.end(), {first_tick_of(begin), first_tick_of(end)});
  }
  return changes;
}

}  // namespace skirmish::automata
