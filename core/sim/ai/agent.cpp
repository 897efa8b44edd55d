#include "core/sim/ai/agent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/casting.hpp"
#include "core/sim/ai/hazards.hpp"
#include "core/sim/combat/area.hpp"

namespace skirmish {
namespace {

[[noreturn]] void refuse(const World& world, Symbol symbol, const char* expected) {
  throw std::invalid_argument(quote(world.scenario().symbols.name(symbol)) + " is not " + expected);
}

Distance tiles_on_map(int range) { return std::clamp(range, 0, limits::map_side) * one_tile; }

}  // namespace

const auto& Agent::arena() const { return behind(world_); }
auto& Agent::thinker() const { return behind(thinker_); }

Agent::Agent(facade::Thinker& thinker, UnitId self, Tick period, const Inbox& inbox)
    : thinker_(thinker),
      world_(behind(thinker).world()),
      intent_(behind(thinker).begin(self)),
      inbox_(inbox) {
  intent_.think_at = arena().turn_from(self, arena().now() + 1, period);
}

std::int64_t Agent::now_ms() const {
  return std::int64_t{arena().now()} * arena().scenario().tick_ms;
}

bool Agent::is_ready(const SkillDef& skill) const {
  return !intent_.action && arena().can_use(self(), skill);
}

std::int64_t Agent::ms_until_ready(const SkillDef& skill) const {
  return std::int64_t{std::max(arena().ready_at(self(), skill) - arena().now(), 0)} *
         arena().scenario().tick_ms;
}

UnitId Agent::target() const { return alive(intent_.target) ? intent_.target : UnitId(); }
bool Agent::alive(UnitId unit) const { return arena().alive(unit); }
Tile Agent::tile(UnitId unit) const { return arena().tile(unit); }
std::vector<UnitId> Agent::enemies(int range) { return look(range, arena().enemies_of(self())); }
std::vector<UnitId> Agent::friends(int range) { return look(range, arena().friends_of(self())); }
void Agent::stop_casting() { thinker().stop_casting(); }

int Agent::life(UnitId unit) const {
  return unit ? static_cast<int>(hp(unit) * 100 / max_hp(unit)) : 0;
}
std::int64_t Agent::hp(UnitId unit) const { return unit ? arena().hp(unit) : 0; }
std::int64_t Agent::max_hp(UnitId unit) const { return unit ? arena().type(unit).hp : 0; }
std::int64_t Agent::mana(UnitId unit) const { return unit ? arena().mana(unit) : 0; }
std::int64_t Agent::max_mana(UnitId unit) const { return unit ? arena().type(unit).mana : 0; }

std::int64_t Agent::shield(UnitId unit) const { return arena().shield(unit); }
std::int64_t Agent::max_shield(UnitId unit) const {
  return unit ? arena().type(unit).shield.full : 0;
}
std::int64_t Agent::absorb_left(UnitId unit) const { return arena().absorb_left(unit); }
bool Agent::is_stunned(UnitId unit) const { return arena().stunned(unit); }
bool Agent::is_afraid(UnitId unit) const { return arena().afraid(unit); }
bool Agent::is_silenced(UnitId unit) const { return arena().silenced(unit); }
bool Agent::is_asleep(UnitId unit) const { return arena().control(unit).asleep; }
bool Agent::is_channelling(UnitId unit) const { return arena().is_channelling(unit); }

int Agent::reflect_percent(UnitId unit) const {
  return unit ? static_cast<int>(arena().stat(unit, Stat::reflect_percent) * 100 / certain) : 0;
}

bool Agent::has_tag(UnitId unit, std::string_view tag) const {
  const Scenario& scenario = arena().scenario();
  const Symbol name = scenario.symbols.find(tag);
  const auto has_it = [&](const UnitType& type) { return std::ranges::count(type.tags, name) > 0; };
  if (unit && has_it(arena().type(unit))) return true;
  if (std::ranges::any_of(scenario.types, has_it) ||
      std::ranges::count(scenario.other_tags, name) > 0)
    return false;
  throw std::invalid_argument("no type has the tag " + quote(tag) +
                              suggestion(std::string(tag), scenario.tag_names()));
}

std::int64_t Agent::bonus_against(UnitId unit, const SkillDef& skill) const {
  return unit ? engine::bonus_against(skill, arena().type(unit)) : 0;
}

std::string_view Agent::type_name(UnitId unit) const {
  return unit ? std::string_view(arena().type(unit).shown_name()) : "";
}

bool Agent::has_state(UnitId unit, Symbol state) const { return stacks(unit, state) > 0; }

int Agent::stacks(UnitId unit, Symbol state) const {
  if (state && arena().scenario().state_number[state] == 0)
    refuse(arena(), state, "a state from Setup::state");
  return alive(unit) ? std::max(arena().strength(unit, state), 0) : 0;
}

bool Agent::is_immune(UnitId unit, const SkillDef& skill) const {
  if (!alive(unit)) return false;
  if (skill.is_attack()) return arena().is_proof_against(unit, skill);
  return skill.state && unit != self() && arena().wards_off(unit, skill.state);
}

const SkillDef* Agent::casting(UnitId unit) const {
  return arena().is_casting(unit) ? arena().skill(unit, arena().cast_of(unit).skill) : nullptr;
}

std::int64_t Agent::cast_ms_left(UnitId unit) const {
  if (!arena().is_casting(unit)) return 0;
  return std::int64_t{arena().cast_of(unit).lands_at - arena().now()} * arena().scenario().tick_ms;
}

UnitId Agent::target_of(UnitId unit) const {
  if (unit == self()) return target();
  return alive(unit) && alive(arena().target(unit)) ? arena().target(unit) : UnitId();
}

Symbol Agent::ai_state_of(UnitId unit) const {
  if (unit == self()) return intent_.ai_state;
  return alive(unit) ? arena().ai_state(unit) : Symbol();
}

bool Agent::is_walking(UnitId unit) const { return alive(unit) && arena().is_walking(unit); }
bool Agent::is_enemy(UnitId unit) const { return unit && arena().is_enemy(self(), unit); }

bool Agent::is_of_my_spawn(UnitId unit) const {
  return unit && arena().identity(unit).spawn == arena().identity(self()).spawn;
}

UnitId Agent::owner_of(UnitId unit) const { return unit ? arena().owner(unit) : UnitId(); }

int Agent::distance_to(UnitId unit) const { return distance_to_tile(tile(unit)); }

int Agent::distance_to_tile(Tile place) const {
  return static_cast<int>(whole_root(squared_distance(tile(self()), place)));
}

bool Agent::sees(UnitId unit) const {
  return alive(unit) && arena().sees(tile(self()), tile(unit));
}

bool Agent::in_range(const SkillDef& skill, UnitId unit) const {
  return alive(unit) && skill_reaches(arena(), skill, tile(self()), tile(unit));
}

bool Agent::can_walk_to(Tile place) const { return arena().can_walk_to(tile(self()), place); }

std::vector<UnitId> Agent::look(int range, const FactionFilter& wanted) {
  const Tile here = tile(self());
  range = std::clamp(range, 0, limits::map_side);
  const std::span<const UnitId> seen = thinker().in_sight(here, range, wanted);
  // Each is a squared distance above a unit's number, so that they sort by both.
  std::vector<std::uint64_t> ranks;
  ranks.reserve(seen.size());
  for (const UnitId unit : seen) {
    if (unit != self() && within(here, tile(unit), range * one_tile))
      ranks.push_back(static_cast<std::uint64_t>(squared_distance(here, tile(unit))) << 32U |
                      unit.raw());
  }
  std::ranges::sort(ranks);
  std::vector<UnitId> found(ranks.size());
  std::ranges::transform(ranks, found.begin(), [](std::uint64_t rank) {
    return UnitId::from_raw(static_cast<std::uint32_t>(rank));
  });
  if (Deliberation* trace = thinker().trace())
    trace->seen.insert(trace->seen.end(), found.begin(), found.end());
  return found;
}

std::vector<UnitId> Agent::affected_by(const SkillDef& skill, Tile place) {
  if (!arena().map().contains(place)) return {};
  const std::span<UnitId> found = thinker().affected_by(skill, place);
  std::ranges::sort(found);
  return {found.begin(), found.end()};
}

std::vector<Agent::Projectile> Agent::projectiles(int range) const {
  const Distance most = tiles_on_map(range);
  std::vector<UnitId> owners;
  arena().for_each_missile_near(
      self(), most + arena().sightings().slack + one_tile,
      [&](const engine::Sighting& seen) { owners.push_back(seen.owner); });
  std::ranges::sort(owners);
  owners.erase(std::unique(owners.begin(), owners.end()), owners.end());
  std::erase(owners, self());

  std::vector<Projectile> found;
  for (const UnitId owner : owners) {
    for (const engine::Missile& missile : arena().volleys[owner].missiles) {
      const SkillDef& skill = *arena().skill(owner, missile.weapon);
      const Tile at = tile_of(missile.heading.from(missile.from, missile.flown(arena().now())));
      if (!skill.is_hostile() || !within(tile(self()), at, most) ||
          !(skill.friendly_fire || arena().is_enemy(owner, self())))
        continue;
      found.push_back({owner, &skill, missile.aimed_at, at,
                       skill.homing && missile.aimed_at
                           ? tile(missile.aimed_at)
                           : tile_of(missile.heading.from(missile.from, missile.length))});
    }
  }
  std::ranges::stable_sort(
      found, {}, [&](const Projectile& one) { return squared_distance(tile(self()), one.at); });
  return found;
}

std::vector<Agent::Ground> Agent::grounds(int range) const {
  std::vector<Ground> found;
  arena().for_each_ground([&](UnitId owner, const engine::GroundEffect& effect,
                              const SkillDef& skill) {
    if (!within(tile(self()), effect.at, tiles_on_map(range))) return;
    const std::int64_t left = std::int64_t{effect.landed_at} + skill.lifetime - arena().now();
    found.push_back({owner, &skill, effect.at, left * arena().scenario().tick_ms,
                     skill.is_hostile() && engine::is_affected(arena(), skill, owner, {}, self())});
  });
  return found;
}

bool Agent::is_hazard(Tile place) const {
  return arena().map().contains(place) && arena().is_hazard(self(), place);
}

bool Agent::step_out() {
  const std::optional<Tile> out = engine::in_hazard_since(arena(), self())
                                      ? engine::way_out_of_hazard(arena(), self(), {}, 0)
                                      : std::nullopt;
  if (!out) return false;
  stop_casting();
  const Journey& journey = arena().journey[self()];
  const bool underway =
      journey.active && journey.stalls == 0 && !journey.goal.follow &&
      !is_hazard(tile_of(journey.goal.to)) &&
      axis_distance(tile(self()), tile_of(journey.goal.to)) <= axis_distance(tile(self()), *out);
  move_to(underway ? tile_of(journey.goal.to) : *out);
  return true;
}

std::int64_t Agent::roll(std::string_view purpose, std::int64_t sides) {
  const std::uint64_t key = name_key(purpose);
  Dice dice = arena()
                  .dice(self(), "agent")
                  .fork(key)
                  .fork(static_cast<std::uint64_t>(std::ranges::count(purposes_, key)));
  purposes_.push_back(key);
  return thinker().roll(dice, sides, purpose);
}

bool Agent::roll_percent(std::string_view purpose, double percent) {
  constexpr double steps_in_a_percent = certain / 100.0;
  const std::int64_t limit = std::llround(percent * steps_in_a_percent);
  const bool passes = roll(purpose, certain) < limit;
  if (Deliberation* trace = thinker().trace())
    trace->rolls.back().purpose +=
        fmt::format(" ({} below {})", passes ? "passed, as it is" : "failed, as it is not", limit);
  return passes;
}

UnitId Agent::best_of(const std::vector<UnitId>& units,
                      const std::function<std::vector<Term>(UnitId)>& rate) {
  std::vector<Candidate> candidates;
  for (const UnitId unit : units) {
    Candidate& candidate = candidates.emplace_back(Candidate{
        "target", arena().name(unit), unit, rate(unit), {}, "another rates higher, or came first"});
    std::int64_t& total = candidate.total.emplace(0);
    for (const Term& term : candidate.terms) total += term.value;
  }
  if (candidates.empty()) return {};
  Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::total);
  best.verdict = "chosen";
  if (Deliberation* trace = thinker().trace())
    trace->candidates.insert(trace->candidates.end(), candidates.begin(), candidates.end());
  return best.target;
}

void Agent::set_ai_state(Symbol state) {
  if (state && arena().scenario().metrics.ai_state_counter[state] == 0)
    refuse(arena(), state, "an AI state from Setup::ai_state");
  intent_.ai_state = state;
}

bool Agent::use(const SkillDef& skill, UnitId on) {
  if (!is_ready(skill) || !in_range(skill, on)) return false;
  thinker().use(skill, on, {});
  return true;
}

bool Agent::use_at(const SkillDef& skill, Tile place) {
  if (skill.radius == 0 && skill.kind != SkillKind::summon && skill.kind != SkillKind::teleport) {
    throw InputError(skill.where, "the skill " +
                                      quote(arena().scenario().symbols.name(skill.name)) +
                                      R"( can't be aimed at the ground, as it has no "radius")");
  }
  if (!is_ready(skill) || !arena().map().contains(place) ||
      !skill_reaches(arena(), skill, tile(self()), place))
    return false;
  thinker().use(skill, {}, place);
  return true;
}

void Agent::attack(UnitId enemy) {
  if (!arena().alive(enemy)) return stand();
  intent_.target = enemy;
  intent_.halt();
  Distance reach = one_tile;
  bool is_near = false;
  const std::vector<Symbol>& skills = arena().type(self()).skills;
  const bool falls_back = is_silenced(self()) && std::ranges::any_of(skills, [&](Symbol name) {
                            return arena().scenario().skill(name)->works_in_silence();
                          });
  for (const Symbol name : skills) {
    const SkillDef& skill = *arena().scenario().skill(name);
    if (!skill.is_attack() || arena().mana(self()) < skill.cost ||
        (falls_back && !skill.works_in_silence()))
      continue;
    if (use(skill, enemy)) return;
    reach = std::max(reach, skill.range);
    if (!in_range(skill, enemy)) continue;
    is_near = true;
    intent_.think_at = std::min(intent_.think_at, arena().ready_at(self(), skill));
  }
  if (!is_near) engine::close_in(arena(), intent_, enemy, reach);
}

void Agent::move_to(Tile place) {
  intent_.walk({.to = centre({std::clamp(place.x, 0, arena().map().width() - 1),
                              std::clamp(place.y, 0, arena().map().height() - 1)})});
}

void Agent::follow(UnitId unit, int range) {
  alive(unit) ? intent_.walk({.follow = unit, .reach = tiles_on_map(std::max(range, 1))}) : halt();
}

bool Agent::flee_from(UnitId unit, int range) {
  const Tile here = tile(self());
  const Tile threat = tile(unit);
  const Distance most = unit ? tiles_on_map(range) : 0;
  Tile best = here;
  for (int rank = 0; rank < 8; ++rank) {
    const Tile step = steps[arena().symmetry(self()).direction(rank)];
    for (Tile place = here + step;
         within(here, place, most) && arena().map().walkable(place) && arena().sees(here, place);
         place = place + step) {
      if (squared_distance(threat, place) > squared_distance(threat, best) && can_walk_to(place))
        best = place;
    }
  }
  best != here ? move_to(best) : halt();
  return best != here;
}

void Agent::walk_to(Tile place) {
  intent_.target = {};
  move_to(place);
}

void Agent::stand() {
  intent_.target = {};
  intent_.halt();
}

bool Agent::tell(UnitId hearer, Symbol word, UnitId about, std::int32_t number) {
  if (!alive(hearer) || std::ranges::count(arena().type(hearer).messages, word) == 0) return false;
  // The unit and the number travel as the one amount that an effect has.
  const std::uint64_t amount =
      std::uint64_t{about.raw()} << 32U | static_cast<std::uint32_t>(number);
  thinker().emit({EffectKind::message, self(), hearer, word, static_cast<std::int64_t>(amount)});
  thinker().note(arena().scenario().symbols.find(Setup::message_event), word, number, hearer);
  return true;
}

int Agent::tell_friends(int range, Symbol word, UnitId about, std::int32_t number) {
  const std::span<UnitId> hearers =
      thinker().in_range(tile(self()), tiles_on_map(range), arena().friends_of(self()));
  std::ranges::sort(hearers);
  return static_cast<int>(std::ranges::count_if(hearers, [&](UnitId hearer) {
    return hearer != self() && tell(hearer, word, about, number);
  }));
}

void Agent::think_again_in(std::int64_t ms) {
  intent_.think_at =
      after(arena().now(), arena().scenario().ticks_for(std::max<std::int64_t>(ms, 1)));
}

}  // namespace skirmish
