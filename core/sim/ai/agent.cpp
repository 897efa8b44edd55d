#include "core/sim/ai/agent.hpp"

#include <algorithm>

namespace skirmish {

Agent::Agent(Thinker& thinker, UnitId self, Tick period)
    : thinker_(thinker), intent_(thinker.begin(self)) {
  intent_.think_at = world().turn_from(self, world().now() + 1, period);
}

int Agent::life(UnitId unit) const {
  return static_cast<int>(world().hp(unit) * 100 / world().type(unit).hp);
}

int Agent::distance_to(UnitId unit) const {
  const int squared = squared_distance(tile(self()), tile(unit));
  int tiles = axis_distance(tile(self()), tile(unit));
  while ((tiles + 1) * (tiles + 1) <= squared) ++tiles;
  return tiles;
}

std::vector<UnitId> Agent::look(int range, const FactionFilter& wanted) {
  const Tile here = tile(self());
  range = std::clamp(range, 0, limits::map_side);
  std::vector<UnitId> found;
  for (const UnitId unit : thinker_.in_sight(here, range, wanted)) {
    if (unit != self() && within(here, tile(unit), range * one_tile)) found.push_back(unit);
  }
  std::ranges::sort(
      found, {}, [&](UnitId unit) { return std::pair(squared_distance(here, tile(unit)), unit); });
  if (Deliberation* trace = thinker_.trace())
    trace->seen.insert(trace->seen.end(), found.begin(), found.end());
  return found;
}

std::int64_t Agent::roll(std::string_view purpose, std::int64_t sides) {
  const std::uint64_t key = name_key(purpose);
  Dice dice = world()
                  .dice(self(), "agent")
                  .fork(key)
                  .fork(static_cast<std::uint64_t>(std::ranges::count(purposes_, key)));
  purposes_.push_back(key);
  return thinker_.roll(dice, sides, purpose);
}

UnitId Agent::best_of(const std::vector<UnitId>& units,
                      const std::function<std::vector<Term>(UnitId)>& rate) {
  std::vector<Candidate> candidates;
  for (const UnitId unit : units) {
    Candidate& candidate = candidates.emplace_back(Candidate{
        "target", world().name(unit), unit, rate(unit), 0, "another rates higher, or came first"});
    for (const Term& term : candidate.terms) *candidate.total += term.value;
  }
  if (candidates.empty()) return {};
  Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::total);
  best.verdict = "chosen";
  if (Deliberation* trace = thinker_.trace())
    trace->candidates.insert(trace->candidates.end(), candidates.begin(), candidates.end());
  return best.target;
}

bool Agent::reaches(const SkillDef& skill, UnitId unit) const {
  return within(tile(self()), tile(unit), skill.range) && world().sees(tile(self()), tile(unit));
}

bool Agent::use(const SkillDef& skill, UnitId on) {
  if (intent_.action || !world().alive(on) || !world().can_use(self(), skill) ||
      !reaches(skill, on))
    return false;
  thinker_.use(skill, on, {});
  return true;
}

void Agent::attack(UnitId enemy) {
  if (!world().alive(enemy)) return stand();
  intent_.target = enemy;
  intent_.halt();
  Distance reach = one_tile;
  bool in_range = false;
  for (const Symbol name : world().type(self()).skills) {
    const SkillDef& skill = *world().scenario().skill(name);
    if (!skill.is_attack() || world().mana(self()) < skill.cost) continue;
    if (use(skill, enemy)) return;
    reach = std::max(reach, skill.range);
    if (!reaches(skill, enemy)) continue;
    in_range = true;
    intent_.think_at = std::min(intent_.think_at, world().ready_at(self(), skill));
  }
  if (!in_range) intent_.walk({.follow = enemy, .reach = reach});
}

void Agent::walk_to(Tile place) {
  intent_.target = {};
  intent_.walk({.to = centre({std::clamp(place.x, 0, world().map().width() - 1),
                              std::clamp(place.y, 0, world().map().height() - 1)})});
}

void Agent::stand() {
  intent_.target = {};
  intent_.halt();
}

void Agent::think_again_in(std::int64_t ms) {
  intent_.think_at =
      after(world().now(), world().scenario().ticks_for(std::max<std::int64_t>(ms, 1)));
}

}  // namespace skirmish
