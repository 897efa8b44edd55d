#include "core/replay/cursor.hpp"

#include <cmath>

#include "core/document/datum_value.hpp"
#include "core/document/record.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::replay {

Cursor::Cursor(const Replay& replay, Tick ticks)
    : replay_(replay), frames_(replay.path()), change_reader_(replay.header()) {
  KeyframePlace start = replay.ending().keyframes.front();
  for (const KeyframePlace& place : replay.ending().keyframes) {
    if (place.ticks <= ticks) start = place;
  }
  frames_.set_good_ticks(start.ticks);
  frames_.seek(start.offset);
  frames_.read(frame_);
  try {
    decode(frame_.payload, state_, replay.header());
    if (state_.ticks != start.ticks) throw Malformed("a keyframe is out of place");
  } catch (const Malformed& fault) {
    frames_.damaged(fault.what());
  }
  chunk_.first_tick = state_.ticks;
  while (state_.ticks < ticks && advance()) {
  }
}

bool Cursor::advance() {
  if (state_.ticks == replay_.ending().ticks) return false;
  try {
    if (state_.ticks == chunk_.end()) load_chunk();
    play_tick();
  } catch (const Malformed& fault) {
    frames_.damaged(fault.what());
  }
  frames_.set_good_ticks(state_.ticks);
  return true;
}

void Cursor::load_chunk() {
  for (frames_.read(frame_); frame_.kind == FrameKind::keyframe; frames_.read(frame_))
    change_reader_.pass_keyframe();
  decode(frame_.payload, chunk_, state_.hash, frames_.version());
  decode(chunk_.packed_body, body_, frames_.version());
  if (body_.streams.size() != change_reader_.stream_count() + event_streams)
    throw Malformed("a chunk lacks fields");
  units_added_ = 0;
  checkpoints_passed_ = 0;
  named_.clear();
  change_reader_.begin_chunk(chunk_.first_tick, body_.streams);
  event_reader_.begin_chunk(chunk_.first_tick, std::span(body_.streams).last(event_streams));
}

void Cursor::play_tick() {
  const Tick now = state_.ticks;
  for (; units_added_ < body_.new_units.size() && body_.new_units[units_added_].tick == now;
       ++units_added_) {
    const UnitRecord& unit = body_.new_units[units_added_].record;
    if (unit.owner.raw() > state_.units.size()) throw Malformed("a unit comes before its owner");
    state_.units.push_back(unit);
    state_.fit_columns();
  }
  changes_.clear();
  named_.resize(state_.units.size() + 1);
  change_reader_.read(state_, named_, changes_);
  events_.clear();
  event_reader_.read(now, {state_.units.size(), replay_.header().symbols.size()}, named_, events_);
  state_.ticks = now + 1;
  const Checkpoint& next = chunk_.checkpoints[checkpoints_passed_];
  knows_hash_ = next.ticks == state_.ticks;
  if (!knows_hash_) return;
  state_.hash = next.hash.behaviour;
  ++checkpoints_passed_;
}

namespace {

Value part_value(const Header& header, const Snapshot& state, const Part& part, std::int64_t word) {
  const auto index = static_cast<std::size_t>(word);
  switch (part.kind) {
    case PartKind::number:
      break;
    case PartKind::real:
      return Value::decimal(std::bit_cast<double>(word));
    case PartKind::flag:
      return Value::boolean(word != 0);
    case PartKind::distance:  // Four decimals tell all positions apart.
      if (word % one_tile == 0) return Value::integer(word / one_tile);
      return Value::decimal(std::round(static_cast<double>(word) * 1e4 / one_tile) / 1e4);
    case PartKind::unit:
      return word == 0 ? Value() : Value::text(state.units[index - 1].name);
    case PartKind::symbol:
      return word == 0 ? Value() : Value::text(header.symbols[index]);
    case PartKind::choice:
      return Value::text(part.choices[index]);
  }
  return Value::integer(word);
}

Value entry_value(const Header& header, const Snapshot& state, const FieldInfo& field,
                  WordSpan words) {
  const std::vector<Part>& parts = field.parts;
  const auto part = [&](std::size_t i) { return part_value(header, state, parts[i], words[i]); };
  if (parts.size() == 1) return part(0);
  if (parts.size() == 2 && parts[0].name == "x" && parts[1].name == "y")
    return list_of(std::array{0U, 1U}, part);
  Value entry = Value::table();
  for (std::size_t i = 0; i < parts.size(); ++i) entry.set(parts[i].name, part(i));
  return entry;
}

}  // namespace

Value field_value(const Header& header, const Snapshot& state, std::size_t field, UnitId unit) {
  const FieldInfo& info = header.fields[field];
  if (datum::is_held_by(info)) {
    return datum::value_of(unit ? state.columns[field][unit] : WordSpan(),
                           [&](UnitId named) { return state.units[named.index()].name; });
  }
  if (!unit)
    return info.list ? Value::array() : entry_value(header, state, info, Words(info.parts.size()));
  WordSpan words = state.columns[field][unit];
  if (!info.list) return entry_value(header, state, info, words);
  Value list = Value::array();
  for (; !words.empty(); words = words.subspan(info.parts.size()))
    list.append(entry_value(header, state, info, words));
  return list;
}

Value Cursor::describe(const Event& event) const {
  const std::vector<std::string>& symbols = replay_.header().symbols;
  Value table = Value::table();
  table.set("tick", Value::integer(tick()));
  table.set("unit", Value::text(state_.units[event.unit.index()].name));
  table.set("event", Value::text(symbols[event.kind.raw()]));
  if (event.target) table.set("target", Value::text(state_.units[event.target.index()].name));
  if (event.detail) table.set("detail", Value::text(symbols[event.detail.raw()]));
  if (event.value != 0)
    table.set("value", replay_.header().is_of_a_trace() ? traced_event_value(event.value)
                                                        : Value::integer(event.value));
  if (event.reason) table.set("reason", Value::text(symbols[event.reason.raw()]));
  return table;
}

}  // namespace skirmish::replay
