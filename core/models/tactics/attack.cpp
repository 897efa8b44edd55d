#include "core/models/tactics/attack.hpp"

#include <algorithm>
#include <tuple>

namespace skirmish::tactics {
namespace {

/// The greater is the better.
std::tuple<std::int64_t, std::int64_t, std::int64_t> merit(const Attack& attack,
                                                           AreaChoice choice) {
  const std::int64_t rank = -static_cast<std::int64_t>(attack.best_target);
  if (choice == AreaChoice::anchored) return {rank, attack.caught, attack.hate};
  return {attack.hate, attack.caught, rank};
}

/// Among attacks of equal merit, the less is the better.
std::tuple<int, int, int> tie_rank(int steps, Tile aim) { return {steps, aim.y, aim.x}; }

void try_to_catch(const World& world, Attack& attack, std::span<const Target> targets,
                  std::size_t index) {
  const Target& target = targets[index];
  if (!world.in_range_and_sight(attack.aim, target.tile, attack.skill->radius) ||
      world.is_proof_against(target.unit, *attack.skill))
    return;
  if (attack.caught++ == 0) attack.best_target = index;
  attack.hate += target.hate;
}

void list_aims_at_units(const World& world, const SkillDef& skill, Tile here, int furthest,
                        std::span<const Target> targets, std::vector<Attack>& aims) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (axis_distance(here, targets[i].tile) > furthest) continue;
    Attack& attack = aims.emplace_back(Attack{&skill, {}, targets[i].tile});
    const bool single = skill.radius == 0 || skill.shape != SkillDef::Shape::circle;
    for (std::size_t other = single ? i : 0; other < (single ? i + 1 : targets.size()); ++other)
      try_to_catch(world, attack, targets, other);
    if (attack.caught == 0) aims.pop_back();
  }
}

/// Lists each aim of a skill that catches anyone. A cone or a line counts as catching only its
/// target.
void list_aims(const World& world, const SkillDef& skill, Tile here, int furthest,
               std::span<const Target> targets, std::vector<Attack>& aims) {
  aims.clear();
  if (!is_aimed_at_ground(skill))
    return list_aims_at_units(world, skill, here, furthest, targets, aims);

  // A box of aims, no larger than the targets and the attacker's reach allow.
  const int radius = skill.radius / one_tile;
  Tile first{world.map().width(), world.map().height()};
  Tile last{-1, -1};
  for (const Target& target : targets) {
    if (axis_distance(here, target.tile) > furthest + radius) continue;
    first = {std::min(first.x, target.tile.x - radius), std::min(first.y, target.tile.y - radius)};
    last = {std::max(last.x, target.tile.x + radius), std::max(last.y, target.tile.y + radius)};
  }
  first = {std::max({first.x, here.x - furthest, 0}), std::max({first.y, here.y - furthest, 0})};
  last = {std::min({last.x, here.x + furthest, world.map().width() - 1}),
          std::min({last.y, here.y + furthest, world.map().height() - 1})};
  for (Tile aim = first; aim.y <= last.y; ++aim.y) {
    for (aim.x = first.x; aim.x <= last.x; ++aim.x) aims.push_back({&skill, {}, aim});
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Tile middle = targets[i].tile;
    for (int y = std::max(middle.y - radius, first.y); y <= std::min(middle.y + radius, last.y);
         ++y) {
      for (int x = std::max(middle.x - radius, first.x); x <= std::min(middle.x + radius, last.x);
           ++x) {
        const int index = (y - first.y) * (last.x - first.x + 1) + x - first.x;
        if (world.map().walkable({x, y}))
          try_to_catch(world, aims[static_cast<std::size_t>(index)], targets, i);
      }
    }
  }
  std::erase_if(aims, [](const Attack& attack) { return attack.caught == 0; });
}

Attack best_of_skill(const World& world, const SkillDef& skill, AreaChoice choice,
                     std::span<const Flood::Visit> stands, std::span<const Target> targets,
                     engine::Symmetry symmetry) {
  thread_local std::vector<Attack> aims;
  list_aims(world, skill, stands.front().tile, stands.back().steps + skill.range / one_tile,
            targets, aims);
  Attack best;
  for (Attack& attack : aims) {
    const auto order = best.skill == nullptr ? std::strong_ordering::greater
                                             : merit(attack, choice) <=> merit(best, choice);
    if (std::is_lt(order)) continue;
    for (const Flood::Visit& stand : stands) {
      if (std::is_eq(order) &&
          tie_rank(stand.steps, symmetry(attack.aim)) > tie_rank(best.steps, symmetry(best.aim)))
        break;
      if (!skill_reaches(world, skill, stand.tile, attack.aim) ||
          (skill.shape != SkillDef::Shape::circle && !within(stand.tile, attack.aim, skill.radius)))
        continue;
      attack.stand = stand.tile;
      attack.steps = stand.steps;
      best = attack;
      break;
    }
  }
  return best;
}

}  // namespace

Attack best_attack(Thinker& thinker, UnitId self, const TypeConfig& type_config,
                   std::span<const Flood::Visit> stands, std::span<const Target> targets) {
  const World& world = thinker.world();
  Deliberation* trace = thinker.trace();
  Attack best;
  std::size_t traced = 0;
  for (const SkillDef* skill : type_config.attacks) {
    const bool ready = world.can_use(self, *skill);
    const Attack attack = ready && !targets.empty()
                              ? best_of_skill(world, *skill, type_config.area_choice, stands,
                                              targets, world.symmetry(self))
                              : Attack{};
    const bool found = attack.skill != nullptr;
    if (found && (best.skill == nullptr ||
                  merit(attack, type_config.area_choice) > merit(best, type_config.area_choice))) {
      best = attack;
      traced = trace != nullptr ? trace->candidates.size() : 0;
    }
    if (trace == nullptr) continue;
    Candidate& candidate = trace->candidates.emplace_back(
        Candidate{"skill", world.scenario().symbols.name(skill->name)});
    candidate.verdict = ready ? "no target is in reach" : "it is not ready";
    if (world.forbids(self, *skill)) candidate.verdict = "it is silenced";
    if (!found) continue;
    candidate.verdict = "another is as good or better";
    candidate.target = targets[attack.best_target].unit;
    candidate.terms = {
        {"enemies caught", attack.caught}, {"combined hate", attack.hate}, {"steps", attack.steps}};
  }
  if (trace != nullptr && best.skill != nullptr) trace->candidates[traced].verdict = "chosen";
  return best;
}

}  // namespace skirmish::tactics
