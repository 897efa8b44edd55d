#include "core/scenario/load/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish {

Setup::Setup(Scenario& scenario, const Value& document, const Registry& registry,
             Warnings& warnings)
    : scenario_(scenario),
      document_(document),
      registry_(registry),
      warnings_(warnings),
      event_names_(vocabulary::names.begin(), vocabulary::names.begin() + vocabulary::event_count) {
  static const Symbols engines_words = [] {
    Symbols words;
    for (const std::string_view name : vocabulary::names) words.intern(name);
    return words;
  }();
  scenario.symbols = engines_words;
}

void Setup::warn(const Location& where, const char* code, const std::string& message) {
  warnings_.push_back({where, code, message});
}

Tick Setup::duration(const Input& ms, std::optional<Tick> fallback) const {
  if (!ms && fallback) return *fallback;
  return scenario_.ticks_for(ms.integer({0, limits::duration_ms}));
}

const Value& Setup::place_for(const Input& input) const {
  if (!input.is(Value::Kind::text)) return input.value();
  const Value* places = document_.find("map")->find("places");
  if (places == nullptr) input.mismatch("[x, y], as the map has no named places");
  if (const Value* place = places->find(input.text())) return *place;
  return places->children()[input.one_of(names_of(places->children(), &Value::key), "place")];
}

bool Setup::has_several_points(const Input& input) const {
  if (!input) return false;
  const std::vector<Value>& items = place_for(input).children();
  return !items.empty() && (items[0].is(Value::Kind::array) || items[0].is(Value::Kind::text));
}

std::vector<Input> Setup::points(const Input& input) const {
  if (!has_several_points(input)) return {input};
  return input.is(Value::Kind::text) ? Input(place_for(input)).items() : input.items();
}

Point Setup::floor(const Input& input) const {
  const bool is_named = input.is(Value::Kind::text);
  if (is_named && has_several_points(input))
    input.fail(fmt::format("the place {} has {} points, and {} takes one", quote(input.text()),
                           points(input).size(), quote(input.name())));
  const Point point = is_named ? Input(place_for(input)).point() : input.point();
  require_floor(tile_of(point), input.where(), quote(input.name()));
  return point;
}

void Setup::require_floor(Tile tile, const Location& where, const std::string& what) const {
  const Map& map = scenario_.map;
  if (map.walkable(tile)) return;
  const std::string fault = map.contains(tile) ? "in a wall"
                                               : fmt::format("off the map, which ends at [{}, {}]",
                                                             map.width() - 1, map.height() - 1);
  throw InputError(where, fmt::format("{} is [{}, {}], {}", what, tile.x, tile.y, fault));
}

std::vector<UnitId> Setup::units(const Input& name) const {
  const std::string text = name.text();
  const auto found = spawn_numbers_.find(text.substr(0, text.find('#')));
  if (found == spawn_numbers_.end()) {
    const std::vector<std::string> known = names_of(scenario_.spawns, &Spawn::name);
    name.fail("unknown unit or spawn " + quote(text) + suggestion(text, known));
  }
  const Spawn& spawn = scenario_.spawns[found->second];
  if (spawn.name == text || spawn.is_empty) return spawn.units;
  for (const UnitId unit : spawn.units) {
    if (scenario_.unit_name(unit) == text) return {unit};
  }
  const std::string first = scenario_.unit_name(spawn.units.front());
  const std::string last = scenario_.unit_name(spawn.units.back());
  name.fail(fmt::format("unknown unit {}; the spawn has {}", quote(text),
                        first == last ? "only " + first : first + " to " + last));
}

const SkillDef& Setup::skill(const Input& name) const {
  const std::vector<std::string> names = names_of(
      scenario_.skills, [&](const SkillDef& skill) { return scenario_.symbols.name(skill.name); });
  return *names_taken_.skills.emplace_back(&scenario_.skills[name.one_of(names, "skill")]);
}

Symbol Setup::state(const Input& name) const {
  return scenario_.states[name.one_of(scenario_.state_names(), "state")].name;
}

TypeId Setup::type(const Input& name) const {
  return static_cast<TypeId>(name.one_of(names_of(scenario_.types, &UnitType::name), "type"));
}

std::vector<TypeId> Setup::types_called(const Input& name) const {
  std::vector<TypeId> ids;
  for (const UnitType& one : scenario_.types) {
    if (one.name == name.text() || one.counts_as == name.text())
      ids.push_back(static_cast<TypeId>(&one - scenario_.types.data()));
  }
  return ids.empty() ? std::vector{type(name)} : ids;
}

void Setup::check_name(const std::string& name, const Location& where) {
  constexpr std::size_t longest = 100;
  const bool plain = std::all_of(name.begin(), name.end(), [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || (c >= 'a' && c <= 'z') ||
           (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == ' ';
  });
  // A spreadsheet would take a cell that starts with "-" for a formula.
  if (!plain || name.empty() || name[0] == '-' || name.size() > longest || trim(name) != name ||
      to_utf8(name) != name) {
    throw InputError(where, fmt::format("{} can't be a name: use 1 to {} letters, digits, \"_\", "
                                        "and inner spaces and \"-\"",
                                        quote(name), longest));
  }
}

void Setup::require_distinct(const std::string& name, const std::vector<std::string>& others,
                             const Location& where) {
  const auto twin = std::ranges::find(others, lowercase(name), lowercase);
  if (twin != others.end())
    throw InputError(where, fmt::format("{} and {} differ only in capitals, so their results would "
                                        "share a folder on some systems",
                                        quote(*twin), quote(name)));
}

void Setup::check_scenario_name(std::string name, const Location& where) {
  if (!name.empty()) std::replace(name.begin() + 1, name.end(), '.', '_');
  check_name(name, where);
}

std::size_t Setup::declare(SymbolMap<std::uint32_t>& counters, const std::string& prefix,
                           Symbol symbol, Measure measure) {
  MetricPlan& plan = scenario_.metrics;
  if (counters[symbol] == 0) {
    counters.set(symbol, plan.counters++);
    plan.metrics.push_back({prefix + scenario_.symbols.name(symbol), counters[symbol], measure});
  }
  return plan.metric_for(counters[symbol]);
}

Symbol Setup::reason(std::string_view name) {
  const Symbol symbol = scenario_.symbols.intern(name);
  models_[current_].metrics.push_back(
      declare(scenario_.metrics.reason_counter, "reason.", symbol, Measure::sum));
  scenario_.probes.push_back(
      {Probe::Kind::reason, (models_[current_].kind->name + '.').append(name),
       models_[current_].where, scenario_.metrics.reason_counter[symbol], current_});
  return symbol;
}

Symbol Setup::ai_state(std::string_view name) {
  const Symbol symbol = scenario_.symbols.intern(name);
  models_[current_].metrics.push_back(
      declare(scenario_.metrics.ai_state_counter, "state_ms.", symbol, Measure::time));
  return symbol;
}

Symbol Setup::message(std::string_view name) {
  if (std::ranges::count(event_names_, message_event) == 0) event(message_event);
  return names_taken_.messages.emplace_back(scenario_.symbols.intern(name));
}

Symbol Setup::action(std::string_view name, const Location& where) {
  const Symbol symbol = scenario_.symbols.intern(name);
  const bool is_new = scenario_.metrics.action_counter[symbol] == 0;
  declare(scenario_.metrics.action_counter, "skill.", symbol, Measure::sum);
  if (is_new && where.file)
    scenario_.probes.push_back(
        {Probe::Kind::skill, std::string(name), where, scenario_.metrics.action_counter[symbol]});
  return symbol;
}

std::uint32_t Setup::rule(std::string name, const Location& where) {
  scenario_.probes.push_back({Probe::Kind::rule, std::move(name), where});
  return static_cast<std::uint32_t>(scenario_.probes.size());
}

Symbol Setup::event(std::string_view name) {
  event_names_.emplace_back(name);
  return scenario_.symbols.intern(name);
}

Meter Setup::meter(std::string name, Measure measure) {
  return meter(std::move(name), measure, {Counter::alive});
}

Meter Setup::meter(std::string name, Measure measure, Meter whole) {
  MetricPlan& plan = scenario_.metrics;
  for (const std::size_t known : models_[current_].metrics) {
    if (plan.metrics[known].name == name) return {plan.metrics[known].counter};
  }
  models_[current_].metrics.push_back(plan.metrics.size());
  plan.metrics.push_back({std::move(name), plan.counters, measure, whole.counter});
  return {plan.counters++};
}

void Setup::share_of_state(std::string name, Symbol ai_state) {
  meter(std::move(name), Measure::share);
  scenario_.metrics.metrics.back().counter = scenario_.metrics.ai_state_counter[ai_state];
}

void Setup::add_state(StateDef state, const Location& where) {
  if (scenario_.state_number[state.name] != 0) {
    throw InputError(where,
                     "there is already a state " + quote(scenario_.symbols.name(state.name)));
  }
  scenario_.state_number.set(state.name, scenario_.states.size() + 1);
  scenario_.states.push_back(std::move(state));
}

StateDef& Setup::edit_state(Symbol name) {
  if (scenario_.state_number[name] == 0) {
    StateDef state;
    state.name = name;
    add_state(std::move(state), {});
  }
  return scenario_.states[scenario_.state_number[name] - 1];
}

UnitType Setup::blank_type(std::string name) const {
  constexpr std::int64_t corpse_ms = 60'000;
  UnitType type;
  type.name = std::move(name);
  type.model = current_;
  type.corpse = scenario_.ticks_for(corpse_ms);
  return type;
}

TypeId Setup::add_type(UnitType type, const Location& where) {
  if (std::ssize(scenario_.types) >= limits::types) {
    throw InputError(where, fmt::format("a scenario can have at most {} types", limits::types));
  }
  type.where = where;
  scenario_.types.push_back(std::move(type));
  return static_cast<TypeId>(scenario_.types.size() - 1);
}

std::uint32_t Setup::add_post(const Post& post) {
  scenario_.posts.push_back(post);
  return static_cast<std::uint32_t>(scenario_.posts.size() - 1);
}

void Setup::add_spawn(Spawn spawn, const Location& where) {
  check_name(spawn.name, where);
  if (spawn.name == "all")
    throw InputError(where, "\"all\" is the subject for all units; choose another name");
  if (!spawn_numbers_.emplace(spawn.name, scenario_.spawns.size()).second) {
    throw InputError(where, "there is already a spawn " + quote(spawn.name));
  }
  scenario_.spawns.push_back(std::move(spawn));
}

void Setup::add_prop_spawn(std::string name, const Location& where) {
  if (!props_) {
    if (std::ranges::count(scenario_.factions.names(), "items") > 0)
      throw InputError(where, "the faction \"items\" is kept for these; give yours another name");
    props_ = scenario_.factions.add("items");
  }
  add_spawn({.name = std::move(name), .faction = *props_, .units = {}}, where);
}

UnitId Setup::add_unit(TypeId type, std::uint32_t post, std::optional<std::int64_t> number,
                       UnitId squad) {
  Spawn& spawn = scenario_.spawns.back();
  const auto index = static_cast<std::uint32_t>(scenario_.spawns.size() - 1);
  const UnitId unit = UnitId::from_raw(scenario_.identities.size());
  scenario_.identities.push_back(
      {type, spawn.faction, index, post, own_bucket(index), squad ? squad : unit, {}});
  scenario_.unit_numbers.push_back(number ? static_cast<std::int32_t>(*number)
                                          : Scenario::unnumbered);
  scenario_.unit_keys.push_back(name_key(scenario_.unit_name(unit)));
  spawn.units.push_back(unit);
  return unit;
}

Model& Setup::select_model(const Input& name) {
  const std::vector<std::string> names = names_of(registry_, &ModelKind::name);
  return select_kind(registry_[name.one_of(names, "model")], name.where());
}

Model& Setup::select_model(std::size_t model) {
  current_ = model;
  return *scenario_.models[model];
}

Model& Setup::select_kind(const ModelKind& kind, const Location& named_at) {
  for (std::size_t model = 0; model < models_.size(); ++model) {
    if (models_[model].kind == &kind) return select_model(model);
  }
  current_ = models_.size();
  models_.push_back({&kind, named_at, {}});
  scenario_.model_names.push_back(kind.name);
  const Value* section = kind.section.empty() ? nullptr : document_.find(kind.section);
  const Input input =
      section != nullptr ? Input(*section) : Input(document_, document_.where(), kind.section);
  try {
    return *scenario_.models.emplace_back(kind.make(*this, input));
  } catch (const InputError&) {
    throw;
  } catch (...) {
    throw InputError(named_at,
                     fmt::format("the model {} threw: {}", quote(kind.name), words_of_exception()));
  }
}

}  // namespace skirmish
