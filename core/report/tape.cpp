#include "core/report/tape.hpp"

#include "core/document/json.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/traced.hpp"
#include "core/report/falls.hpp"
#include "core/report/page.hpp"
#include "core/report/phases.hpp"

namespace skirmish::report {
namespace {

using replay::Change;

/// Row by row, the lengths of runs of floor, wall and safe zone, in turn.
Value map_value(const Map& map) {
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
  return record({{"width", Value::integer(map.width())},
                 {"height", Value::integer(map.height())},
                 {"runs", base64(runs.bytes())}});
}

Value part_description(const Part& part) {
  constexpr std::array kinds{"number", "flag", "distance", "unit", "symbol", "choice", "real"};
  return record({{"name", Value::text(part.name)},
                 {"kind", Value::text(kinds[static_cast<std::size_t>(part.kind)])},
                 {"choices", list_of(part.choices)}});
}

Value inputs_value(const replay::Header& header, replay::TickRange held) {
  Value list = Value::array();
  for (const replay::PlayerInput& input : header.trace.inputs) {
    if (input.tick < held.first || input.tick > held.last) continue;
    const std::string text =
        print_json(*replay::input_value(input).find("input"), JsonStyle::one_line);
    list.append(record({{"tick", Value::integer(input.tick)}, {"text", Value::text(text)}}));
  }
  return list;
}

}  // namespace

Tape::Tape(const replay::Replay& replay, const Setting& setting, Tick first)
    : cursor_(replay, std::min(first, replay.ending().ticks - 1)),
      setting_(setting),
      marks_(setting.scenario().get()),
      fields_(replay.header().fields),
      shown_(fields_) {
  constexpr std::size_t few_units = 100;
  std::size_t next_number = 0;
  for (const FieldInfo& field : fields_) {
    const bool of_a_model = field.name.find('.') != std::string::npos;
    const bool kept = field.aspect == Aspect::behaviour || field.explains ||
                      field.name == "reason" || field.name == "ai_state" ||
                      (of_a_model && cursor_.state().units.size() <= few_units);
    numbers_.push_back(kept ? std::optional(next_number++) : std::nullopt);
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
      triggers_.emplace_back(cursor_.tick(), event.value);
  }
  return true;
}

Value Tape::to_value() const {
  const replay::Replay& replay = cursor_.replay();
  const Tick last = std::max(cursor_.tick(), 0);
  const replay::TickRange held{last + 1 - ticks_, last};
  Value table =
      record({{"seed", Value::text(std::to_string(replay.header().seed))},
              {"tickMs", replay::tick_length(replay.header())},
              {"up", Value::natural(replay::GroundPlane(replay.header()).up())},
              {"inputs", inputs_value(replay.header(), held)},
              {"winner", Value::text(replay.ending().winner)},
              {"ending", Value::text(word_for(replay::fight_end_of(replay)))},
              {"failure", Value::text(replay.failure())},
              {"length", Value::integer(std::max(replay.ending().ticks, 1))},
              {"first", Value::integer(held.first)},
              {"last", Value::integer(held.last)},
              {"traced", Value::boolean(replay.header().is_of_a_trace())},
              {"wholeMinds", Value::boolean(replay.has_whole_minds())},
              {"frags", Value::boolean(setting_.has_model("bot"))},
              {"map", map_value(setting_.map())},
              {"symbols", list_of(replay.header().symbols)},
              {"fields", fields_value()},
              {"units", setting_.units_value(cursor_.state().units)},
              {"falls", falls_value(replay, held.last)},
              {"phases", phases_value(setting_.document().find("script"), triggers_, held.last)}});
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
    const std::uint64_t bits = replay::bits(words[i]);
    if (kind == PartKind::real) {
      bytes_.put(bits >> 32U);
      bytes_.put(static_cast<std::uint32_t>(bits));
    } else {
      const bool relative = kind == PartKind::distance && !field.list;
      const std::int64_t origin = relative ? shown_.columns[change.field][change.unit][i] : 0;
      bytes_.put_signed(replay::word(bits - replay::bits(origin)));
    }
  }
  shown_.columns[change.field].set(change.unit, words);
  if (field.name == "grounds") marks_.add_grounds(cursor_.replay().header().symbols, words);
}

Value Tape::fields_value() const {
  Value list = Value::array();
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (!numbers_[i]) continue;
    list.append(record({{"name", Value::text(fields_[i].name)},
                        {"behaviour", Value::boolean(fields_[i].aspect == Aspect::behaviour)},
                        {"list", Value::boolean(fields_[i].list)},
                        {"explains", Value::boolean(fields_[i].explains)},
                        {"parts", list_of(fields_[i].parts, part_description)}}));
  }
  return list;
}

}  // namespace skirmish::report
