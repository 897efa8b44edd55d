#include "core/report/skill_marks.hpp"

#include <fmt/format.h>

#include "core/document/record.hpp"
#include "core/sim/combat/area.hpp"

namespace skirmish::report {
namespace {

/// Each stretch of a row is its x, its y and its length.
Value stretches_of(const Map& map, const engine::Area& area) {
  Value stretches = Value::array();
  const Tile middle = area.origin();
  for (int y = middle.y - area.extent(); y <= middle.y + area.extent(); ++y) {
    int length = 0;
    for (int x = middle.x - area.extent(); x <= middle.x + area.extent() + 1; ++x) {
      if (map.walkable({x, y}) && area.covers(map, {x, y})) {
        ++length;
      } else if (length > 0) {
        for (const int number : {x - length, y, length}) stretches.append(Value::integer(number));
        length = 0;
      }
    }
  }
  return stretches;
}

Tile tile_at(WordSpan words, std::size_t i) {
  return {static_cast<int>(words[i]), static_cast<int>(words[i + 1])};
}

/// Nothing if the replay lacks the field.
WordSpan words_of(const replay::Cursor& cursor, const char* name, UnitId unit) {
  const std::optional<std::size_t> field = cursor.replay().find_field(name);
  return field && unit ? cursor.state().columns[*field][unit] : WordSpan();
}

std::optional<Tile> place_of(const replay::Cursor& cursor, UnitId unit) {
  const WordSpan words = words_of(cursor, "position", unit);
  if (words.size() < 2) return std::nullopt;
  return tile_of({static_cast<Distance>(words[0]), static_cast<Distance>(words[1])});
}

/// What a state makes its bearer, if it keeps that from fighting freely.
const char* control_word(const StateDef& state) {
  if (state.stun) return state.is_sleep() ? "asleep" : "stunned";
  if (state.fear) return "afraid";
  return state.silence ? "silenced" : nullptr;
}

}  // namespace

std::string SkillMarks::add_area(const SkillDef& skill, std::int64_t symbol, Tile at, Tile from) {
  std::string key = fmt::format("{} {} {} {} {}", symbol, at.x, at.y, from.x, from.y);
  const Map& map = scenario_->map;
  if (areas_.find(key) != nullptr || !map.contains(at) || !map.contains(from)) return key;
  Value& area = areas_.table_at(key);
  area.set("hostile", Value::boolean(skill.is_hostile()));
  area.set("stretches", stretches_of(map, {skill, from, at}));
  return key;
}

void SkillMarks::add_grounds(const std::vector<std::string>& symbols, WordSpan words) {
  constexpr std::size_t width = 6;
  for (; scenario_ != nullptr && words.size() >= width; words = words.subspan(width)) {
    const std::string& name = symbols.at(static_cast<std::size_t>(words[0]));
    if (const SkillDef* skill = scenario_->skill(scenario_->symbols.find(name)))
      add_area(*skill, words[0], tile_at(words, 1), tile_at(words, 3));
  }
}

// A replay doesn't hold the aim of an instant skill that is aimed at the ground.
void SkillMarks::add_event(const replay::Cursor& cursor, const Event& event) {
  constexpr std::size_t most_blasts = 20'000;
  const std::vector<std::string>& symbols = cursor.replay().header().symbols;
  if (scenario_ == nullptr || symbols.at(event.kind.raw()) != "cast" ||
      blasts_.children().size() >= most_blasts)
    return;
  const SkillDef* skill = scenario_->skill(scenario_->symbols.find(symbols.at(event.detail.raw())));
  if (skill == nullptr || skill->radius == 0 || skill->speed > 0) return;
  const std::optional<Tile> from = place_of(cursor, event.unit);
  const WordSpan cast = words_of(cursor, "casting", event.unit);
  const std::optional<Tile> at =
      cast.size() >= 4 && cast[0] != 0 ? tile_at(cast, 2) : place_of(cursor, event.target);
  if (!from || !at) return;
  blasts_.append(record({{"tick", Value::integer(cursor.tick())},
                         {"unit", Value::integer(static_cast<std::int64_t>(event.unit.index()))},
                         {"area", Value::text(add_area(*skill, event.detail.raw(), *at, *from))}}));
}

void SkillMarks::put(Value& run) const {
  Value cast_ticks = Value::table();
  Value channel_ticks = Value::table();
  Value stacking = Value::array();
  Value controls = Value::table();
  if (scenario_ != nullptr) {
    for (const SkillDef& skill : scenario_->skills) {
      if (skill.cast_time > 0)
        cast_ticks.set(scenario_->symbols.name(skill.name), Value::integer(skill.cast_time));
      if (skill.channel.ticks > 0)
        channel_ticks.set(scenario_->symbols.name(skill.name), Value::integer(skill.channel.ticks));
    }
    for (const StateDef& state : scenario_->states) {
      if (state.stacks > 1) stacking.append(Value::text(scenario_->symbols.name(state.name)));
      if (const char* word = control_word(state))
        controls.set(scenario_->symbols.name(state.name), Value::text(word));
    }
  }
  run.set("areas", areas_);
  run.set("blasts", blasts_);
  run.set("castTicks", std::move(cast_ticks));
  run.set("channelTicks", std::move(channel_ticks));
  run.set("controls", std::move(controls));
  run.set("stacking", std::move(stacking));
}

}  // namespace skirmish::report
