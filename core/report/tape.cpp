#include "core/report/tape.hpp"

#include "core/report/page.hpp"
#include "core/report/retelling.hpp"

namespace skirmish::report {
namespace {

using replay::Change;

/// Row by row, the lengths of runs of floor, wall and safe zone, in turn.
Value map_value(const Map& map) {
  Value table = Value::table();
  table.set("width", Value::integer(map.width()));
  table.set("height", Value::integer(map.height()));
  replay::Varints runs;
  int kind = 0;
  std::uint64_t length = 0;
  for (Tile t; t.y < map.height(); ++t.y) {
    for (t.x = 0; t.x < map.width(); ++t.x, ++length) {
      const int floor = map.safe(t) ? 2 : 0;
      for (const int here = map.walkable(t) ? floor : 1; kind != here; kind = (kind + 1) % 3)
        runs.put(std::exchange(length, 0));
    }
  }
  runs.put(length);
  table.set("runs", base64(runs.bytes()));
  return table;
}

}  // namespace

Tape::Tape(const replay::Replay& replay, const Setting& setting, Tick first)
    : cursor_(replay, std::min(first, replay.ending().ticks - 1)),
      setting_(setting),
      marks_(setting.scenario().get()),
      phases_(setting),
      fields_(replay.header().fields),
      shown_(fields_) {
  constexpr std::size_t few_units = 100;
  for (const FieldInfo& field : fields_) {
    const bool of_a_model = field.name.find('.') != std::string::npos;
    const bool kept = field.aspect == Aspect::behaviour || field.explains ||
                      field.name == "reason" || field.name == "ai_state" ||
                      (of_a_model && cursor_.state().units.size() <= few_units);
    numbers_.push_back(kept ? std::optional(kept_++) : std::nullopt);
  }
}

bool Tape::add_tick() {
  // A run that stopped in its first tick shows how it stood before that, with its error.
  if (!cursor_.advance() && ticks_ > 0) return false;
  shown_.units.resize(cursor_.state().units.size());
  shown_.fit_columns();
  std::vector<Change> changes(cursor_.changes().begin(), cursor_.changes().end());
  if (ticks_++ == 0) {
    changes.clear();
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      for (std::size_t i = 0; i < shown_.units.size(); ++i)
        changes.push_back({field, UnitId::at(i)});
    }
  }
  std::erase_if(changes, [&](Change change) {
    return !numbers_[change.field] ||
           std::ranges::equal(shown_.columns[change.field][change.unit],
                              cursor_.state().columns[change.field][change.unit]);
  });
  bytes_.put(changes.size());
  for (const Change& change : changes) put_change(change);
  bytes_.put(cursor_.events().size());
  for (const Event& event : cursor_.events()) {
    for (const std::uint64_t raw : {event.kind.raw(), event.unit.raw(), event.target.raw(),
                                    event.detail.raw(), event.reason.raw()})
      bytes_.put(raw);
    bytes_.put_signed(event.value);
    marks_.add_event(cursor_, event);
    if (cursor_.replay().header().symbols.at(event.kind.raw()) == "trigger")
      phases_.add_trigger(cursor_.tick(), event.value);
  }
  return true;
}

Value Tape::to_value() const {
  const replay::Replay& replay = cursor_.replay();
  const Tick last = std::max(cursor_.tick(), 0);
  const TickRange held{last + 1 - ticks_, last};
  Value table = Value::table();
  table.set("seed", Value::text(std::to_string(replay.header().seed)));
  table.set("tickMs", Value::integer(replay.header().tick_ms));
  table.set("winner", Value::text(replay.ending().winner));
  table.set("failure", Value::text(replay.failure()));
  table.set("length", Value::integer(std::max(replay.ending().ticks, 1)));
  table.set("first", Value::integer(held.first));
  table.set("last", Value::integer(held.last));
  table.set("traced", Value::boolean(replay.header().is_of_a_trace()));
  table.set("wholeMinds", Value::boolean(replay.has_whole_minds()));
  table.set("frags", Value::boolean(setting_.has_model("bot")));
  table.set("map", map_value(setting_.map()));
  table.set("symbols", list_of(replay.header().symbols));
  table.set("fields", fields_value());
  table.set("units", setting_.units_value(cursor_.state().units));
  table.set("phases", phases_.to_value(held.last));
  marks_.put(table);
  put_retelling(replay, setting_, cursor_.state().units.size(), held, table);
  table.set("tape", base64(bytes_.bytes()));
  return table;
}

void Tape::put_change(Change change) {
  const FieldInfo& field = fields_[change.field];
  const WordSpan words = cursor_.state().columns[change.field][change.unit];
  bytes_.put(numbers_[change.field].value_or(0));
  bytes_.put(change.unit.index());
  if (field.list) bytes_.put(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const PartKind kind = field.parts[i % field.parts.size()].kind;
    const auto bits = static_cast<std::uint64_t>(words[i]);
    if (kind == PartKind::real) {
      bytes_.put(bits >> 32U);
      bytes_.put(static_cast<std::uint32_t>(bits));
    } else {
      const bool relative = kind == PartKind::distance && !field.list;
      bytes_.put_signed(static_cast<std::int64_t>(
          bits - (relative
                      ? static_cast<std::uint64_t>(shown_.columns[change.field][change.unit][i])
                      : 0)));
    }
  }
  shown_.columns[change.field].set(change.unit, words);
  if (field.name == "grounds") marks_.add_grounds(cursor_.replay().header().symbols, words);
}

Value Tape::fields_value() const {
  constexpr std::array kinds{"number", "flag", "distance", "unit", "symbol", "choice", "real"};
  Value list = Value::array();
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (!numbers_[i]) continue;
    Value& field = list.append(Value::table());
    field.set("name", Value::text(fields_[i].name));
    field.set("behaviour", Value::boolean(fields_[i].aspect == Aspect::behaviour));
    field.set("list", Value::boolean(fields_[i].list));
    field.set("explains", Value::boolean(fields_[i].explains));
    Value& parts = field.set("parts", Value::array());
    for (const Part& part : fields_[i].parts)
      parts.append(record({{"name", Value::text(part.name)},
                           {"kind", Value::text(kinds[static_cast<std::size_t>(part.kind)])},
                           {"choices", list_of(part.choices)}}));
  }
  return list;
}

}  // namespace skirmish::report
