#include "core/models/pet/targets.hpp"

#include <algorithm>

#include "core/document/record.hpp"

namespace skirmish::pet {
namespace {

bool in_sweet_spot(const Targets::Enemy& enemy, int least, int most) {
  return enemy.gap >= least * least && enemy.gap <= most * most;
}

/// For a living enemy.
bool may_be_attacked(const Decision& decision, UnitId unit) {
  const Profile& profile = decision.profile(unit);
  return !decision.world.map().safe(decision.world.tile(unit)) && profile.attackable &&
         !(decision.type_config.generic && profile.ignored);
}

}  // namespace

bool is_fair_game(const Decision& decision, UnitId unit) {
  const World& world = decision.world;
  return world.alive(unit) && world.is_enemy(decision.self, unit) &&
         may_be_attacked(decision, unit);
}

std::span<const Targets::Enemy> Targets::enemies() {
  if (enemies_) return *enemies_;
  thread_local std::vector<Enemy> found;
  found.clear();
  const World& world = decision_.world;
  const int radius = decision_.type_config.search_radius;
  const FactionFilter& wanted = world.enemies_of(decision_.self);
  for (const UnitId unit : decision_.type_config.needs_sight
                               ? decision_.thinker.in_sight(decision_.here, radius, wanted)
                               : decision_.thinker.near(decision_.here, radius, wanted)) {
    const int gap = decision_.gap(world.tile(unit));
    if (gap <= radius * radius && may_be_attacked(decision_, unit)) found.push_back({gap, unit});
  }
  std::sort(found.begin(), found.end());
  if (Deliberation* trace = decision_.thinker.trace()) {
    for (const Enemy& enemy : found) trace->seen.push_back(enemy.unit);
  }
  return enemies_.emplace(found);
}

int Targets::count_near(Tile around, int squares) const {
  const std::span<UnitId> found =
      decision_.thinker.near(around, squares, decision_.world.enemies_of(decision_.self));
  return static_cast<int>(std::count_if(found.begin(), found.end(), [&](UnitId unit) {
    return squared_distance(around, decision_.world.tile(unit)) < squares * squares &&
           may_be_attacked(decision_, unit);
  }));
}

Aim Targets::cached(std::size_t slot, const char* choice, Aim (Targets::*find)()) {
  if (persisted_) return at(persisted_, AimRule::persisted);
  if (const std::optional<Aim>& known = found_[slot]) return *known;
  const Aim& aim = found_[slot].emplace(enemies().empty() ? Aim{} : (this->*find)());
  if (decision_.thinker.trace() != nullptr) trace(choice, aim);
  return aim;
}

/// 0 for a target that can't be a high priority one.
int Targets::priority(UnitId unit) const {
  const Profile& profile = decision_.profile(unit);
  if (profile.elite == Elite::normal || decision_.params.has(Params::no_priority_targets)) return 0;
  return profile.threat + static_cast<int>(profile.elite);
}

Aim Targets::favourite(int least, int most) {
  const UnitId boss_target =
      decision_.world.target(decision_.boss ? decision_.boss : decision_.self);
  UnitId highest;
  int highest_priority = 0;
  for (const Enemy& enemy : enemies()) {
    if (!in_sweet_spot(enemy, least, most)) continue;
    if (decision_.boss && enemy.unit == boss_target) return at(enemy.unit, AimRule::boss_target);
    if (const int rank = priority(enemy.unit); rank > highest_priority) {
      highest = enemy.unit;
      highest_priority = rank;
    }
  }
  return highest ? at(highest, AimRule::high_priority) : Aim{};
}

/// The other pets that have a swarm cutoff and target the unit, or have just chosen to.
int Targets::swarm_on(UnitId unit) const {
  const World& world = decision_.world;
  int count = decision_.swarms[unit];
  world.for_each_targeting(unit, [&](UnitId pet) {
    const TypeConfig* type_config = decision_.config.type_config(world.type_id(pet));
    count += pet != decision_.self && type_config != nullptr && type_config->swarms() ? 1 : 0;
  });
  return count;
}

Aim Targets::find_melee() {
  const Params& params = decision_.params;
  if (const Aim aim = favourite(params.melee_min, params.melee_max)) return aim;
  if (params.swarm_cutoff > 0) {
    for (const Enemy& enemy : enemies()) {
      if (swarm_on(enemy.unit) <= params.swarm_cutoff) return at(enemy.unit, AimRule::unswarmed);
    }
  }
  return at(enemies().front().unit, AimRule::nearest);
}

Aim Targets::find_ranged() {
  const Params& params = decision_.params;
  if (const Aim aim = favourite(params.ranged_min, params.ranged_max)) return aim;
  for (const Enemy& enemy : enemies()) {
    if (in_sweet_spot(enemy, params.ranged_min, params.ranged_max))
      return at(enemy.unit, AimRule::sweet_spot);
  }
  return at(enemies().front().unit, AimRule::nearest);
}

// Chunks are 8 squares wide, in an 8x8 grid round the pet.
Aim Targets::find_area() {
  constexpr int side = 8;
  constexpr Tile own{side / 2, side / 2};
  const auto chunk_of = [&](const Enemy& enemy) {
    const Tile offset = decision_.world.tile(enemy.unit) - decision_.here;
    return Tile{std::clamp(offset.x / side + own.x, 0, side - 1),
                std::clamp(offset.y / side + own.y, 0, side - 1)};
  };
  std::array<std::array<int, side>, side> counts{};
  const auto count_in = [&](Tile chunk) -> int& {
    return counts[static_cast<std::size_t>(chunk.y)][static_cast<std::size_t>(chunk.x)];
  };
  for (const Enemy& enemy : enemies()) ++count_in(chunk_of(enemy));
  const auto rank = [&](const Enemy& enemy) {
    return std::pair(-count_in(chunk_of(enemy)), squared_distance(chunk_of(enemy), own));
  };
  return at(std::ranges::min(enemies(), {}, rank).unit, AimRule::fullest_chunk);
}

Aim Targets::find_near_boss() {
  if (!decision_.boss) return {};
  const auto rank = [&](const Enemy& enemy) {
    return squared_distance(decision_.world.tile(decision_.boss), decision_.world.tile(enemy.unit));
  };
  return at(std::ranges::min(enemies(), {}, rank).unit, AimRule::near_boss);
}

Aim Targets::corpse() {
  thread_local QueryBuffer buffer;
  const World& world = decision_.world;
  const int radius = decision_.type_config.search_radius;
  const std::span<const EffectList::Head> earlier = decision_.thinker.earlier_effects();
  Enemy best{radius * radius + 1, {}};
  for (const UnitId unit :
       world.corpses().query(decision_.here, radius, world.enemies_of(decision_.self), buffer)) {
    const bool used = std::ranges::any_of(earlier, [&](const EffectList::Head& effect) {
      return effect.kind() == EffectKind::consume && effect.target == unit;
    });
    if (!used) best = std::min(best, Enemy{decision_.gap(world.tile(unit)), unit});
  }
  return best.unit ? at(best.unit, AimRule::corpse) : Aim{};
}

void Targets::trace(const char* choice, const Aim& aim) {
  for (const Enemy& enemy : enemies()) {
    decision_.thinker.trace()->candidates.push_back(
        {.choice = choice,
         .name = decision_.world.name(enemy.unit),
         .target = enemy.unit,
         .terms = {{"squared distance", enemy.gap},
                   {"priority", priority(enemy.unit)},
                   {"swarming pets", swarm_on(enemy.unit)}},
         .verdict = enemy.unit == aim.unit ? "chosen" : "lost by the rule " + word_for(aim.rule)});
  }
}

}  // namespace skirmish::pet
