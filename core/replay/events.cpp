#include "core/replay/events.hpp"

#include <utility>

namespace skirmish::replay {
namespace {

// The streams.
constexpr std::size_t tick_stream = 0;
constexpr std::size_t code_stream = 1;
constexpr std::size_t form_stream = 2;
constexpr std::size_t unit_stream = 3;
constexpr std::size_t target_stream = 4;
constexpr std::size_t value_stream = 5;

// Added to four times a form's number.
constexpr std::uint64_t new_target = 1;
constexpr std::uint64_t new_value = 2;

template <class Handle>
Handle checked(std::uint64_t raw, std::size_t count) {
  if (raw >= count) throw Malformed("an event refers to nothing");
  return Handle::from_raw(raw);
}

}  // namespace

void EventWriter::begin_chunk(Tick first) {
  last_tick_ = first;
  patterns_.clear();
  values_.clear();
}

[[gnu::always_inline]] inline std::size_t EventWriter::form_of(const Event& event) {
  const std::uint64_t flags = (event.aspect == Aspect::mind ? 1U : 0U) + (event.target ? 2U : 0U);
  const auto [pattern, is_new] =
      patterns_.find(std::uint64_t{event.kind.raw()} << 32U | event.detail.raw(),
                     std::uint64_t{event.reason.raw()} << 32U | flags);
  if (is_new) [[unlikely]] {
    for (const Symbol symbol : {event.kind, event.detail, event.reason})
      streams_[form_stream].put(symbol.raw());
    streams_[form_stream].put(flags);
    values_.push_back(0);
  }
  return pattern;
}

void EventWriter::write(Tick now, std::span<const Event> events) {
  if (events.empty()) return;
  streams_[tick_stream].put(bits(now - std::exchange(last_tick_, now)));
  streams_[tick_stream].put(events.size());
  VarintCursor units = streams_[unit_stream].open(events.size());
  VarintCursor codes = streams_[code_stream].open(events.size());
  UnitId* const named = named_.data();
  std::int64_t last_unit = 0;
  for (const Event& event : events) {
    const std::size_t pattern = form_of(event);
    std::uint64_t code = pattern * 4;
    UnitId& target = named[event.unit.raw()];
    if (event.target && event.target != target) {
      code += new_target;
      target = event.target;
      streams_[target_stream].put(target.raw());
    }
    if (event.value != values_[pattern]) {
      code += new_value;
      values_[pattern] = event.value;
      streams_[value_stream].put_signed(event.value);
    }
    units.put_signed(event.unit.raw() - std::exchange(last_unit, event.unit.raw()));
    codes.put(code);
  }
  streams_[unit_stream].close(units);
  streams_[code_stream].close(codes);
}

void EventReader::begin_chunk(Tick first, std::span<const std::string> streams) {
  streams_.assign(streams.begin(), streams.end());
  patterns_.clear();
  due_ = take_tick(streams_[tick_stream], first);
}

void EventReader::read_form(Bounds bounds) {
  std::string_view& in = streams_[form_stream];
  Pattern& pattern = patterns_.emplace_back();
  for (Symbol* symbol : {&pattern.event.kind, &pattern.event.detail, &pattern.event.reason})
    *symbol = checked<Symbol>(take_unsigned(in), bounds.symbols);
  const std::uint64_t flags = take_unsigned(in);
  pattern.event.aspect = flags % 2 == 1 ? Aspect::mind : Aspect::behaviour;
  pattern.has_target = flags >= 2;
}

void EventReader::read(Tick now, Bounds bounds, LatestNamed& named, std::vector<Event>& events) {
  if (due_ != now) return;
  UnitId unit;
  for (std::uint64_t left = take_unsigned(streams_[tick_stream]); left > 0; --left) {
    const std::uint64_t code = take_unsigned(streams_[code_stream]);
    if (code / 4 == patterns_.size()) read_form(bounds);
    if (code / 4 >= patterns_.size()) throw Malformed("an event has no form");
    Pattern& pattern = patterns_[code / 4];
    unit = checked<UnitId>(unit.raw() + bits(take_signed(streams_[unit_stream])), bounds.units + 1);
    if (!pattern.event.kind || !unit) throw Malformed("an event has no kind or no unit");
    if ((code & new_target) != 0)
      named[unit.raw()] = checked<UnitId>(take_unsigned(streams_[target_stream]), bounds.units + 1);
    if ((code & new_value) != 0) pattern.event.value = take_signed(streams_[value_stream]);
    pattern.event.unit = unit;
    if (pattern.has_target) pattern.event.target = named[unit.raw()];
    events.push_back(pattern.event);
  }
  due_ = take_tick(streams_[tick_stream], now);
}

}  // namespace skirmish::replay
