#include "core/sim/movement/movement.hpp"

#include <algorithm>
#include <utility>

namespace skirmish {

Movement::Movement(World& world, ThreadSlots& slots)
    : world_(world),
      slots_(slots),
      walker_(walkers(1)[0]),
      jams_(world, walker_),
      contested_(world.map().width(), world.map().height()) {}

void Movement::jump(UnitId unit, Point to) {
  world_.teleport(unit, to);
  walker_.break_step(unit);
  Navigator::forget_route(world_, unit, world_.journey.edit(unit));
}

std::int64_t Movement::run() {
  constexpr std::size_t least_worth_a_thread = 64;
  const std::size_t count =
      std::min(static_cast<std::size_t>(moved_) / least_worth_a_thread, slots_.threads());
  if (world_.walkers().is_small()) {
    moved_ = walker_.run_few();
  } else {
    moved_ = count > 1 ? share_among_threads(count) : walker_.run(0, world_.walkers().blocks());
  }
  while (!walker_.claims.empty()) {
    settle();
    for (const Claim& claim : crossed_) walker_.advance(claim.unit, claim.spare);
  }
  if (!walker_.navigator().outrun.empty()) stop_circling();
  if (!walker_.stalled.empty()) jams_.loosen();
  return moved_;
}

std::int64_t Movement::share_among_threads(std::size_t count) {
  const std::size_t blocks = world_.walkers().blocks();
  walkers_.grow_to(count, slots_, world_);
  moved_by_slot_.resize(count);
  slots_.run(count, ThreadSlots::Order::any, [&](std::size_t i) {
    moved_by_slot_[i] = walkers_[i].run(blocks * i / count, blocks * (i + 1) / count);
  });
  std::int64_t moved = moved_by_slot_[0];
  for (std::size_t i = 1; i < count; ++i) {
    const auto append = [](auto& to, auto& from) {
      to.insert(to.end(), from.begin(), from.end());
      from.clear();
    };
    append(walker_.claims, walkers_[i].claims);
    append(walker_.stalled, walkers_[i].stalled);
    append(walker_.navigator().outrun, walkers_[i].navigator().outrun);
    moved += moved_by_slot_[i];
  }
  return moved;
}

// Two who chase each other may each keep stepping toward where the other just was. So the one
// without precedence stands for as long as the other takes for a step.
void Movement::stop_circling() {
  std::vector<UnitId>& outrun = walker_.navigator().outrun;
  for (const UnitId unit : outrun) {
    const UnitId other = world_.journey[unit].goal.follow;
    if (!other || world_.journey[other].goal.follow != unit || world_.pace(other) == 0 ||
        world_.precedence(unit) > world_.precedence(other))
      continue;
    walker_.break_step(unit);
    world_.journey.edit(unit).wait_until =
        after(world_.now() + 1, one_tile / world_.pace(other) + 1);
  }
  outrun.clear();
}

[[gnu::always_inline]] inline void Movement::cross(const Claim& claim) {
  walker_.count_distance(claim.unit, world_.place[claim.unit].position, claim.to);
  world_.relocate(claim.unit, claim.to);
  Journey& journey = world_.journey.edit(claim.unit);
  if (journey.goal.steps > 0 &&
      !journey.route.empty())  // If empty, the step was begun for an earlier goal.
    journey.goal.steps =
        static_cast<std::int16_t>(journey.goal.steps == 1 ? -1 : journey.goal.steps - 1);
  journey.route.pop();
  if (claim.glides) return;
  if (claim.spare > 0) return crossed_.push_back(claim);
  walker_.plan_glide(claim.unit, claim.to);
}

void Movement::settle() {
  BigVector<Claim>& claims = walker_.claims;
  for (const Claim& claim : claims) {
    if (claim.solid && !world_.reserve(tile_of(claim.to))) contested_.set(tile_of(claim.to));
  }
  crossed_.clear();
  rivals_.clear();
  for_each_loaded(
      claims,
      [&](const Claim& claim) {
        world_.journey.prefetch(claim.unit);
        world_.place.prefetch(claim.unit);
        if (!world_.is_vast()) return;
        world_.prefetch_fighter(claim.unit);
        world_.grid().prefetch_move(claim.unit, tile_of(claim.to));
        contested_.prefetch(contested_.place(tile_of(claim.to)));
      },
      [&](const Claim& claim) {
        if (!claim.solid || !contested_.test(tile_of(claim.to))) return cross(claim);
        rivals_.emplace_back(world_.dice(claim.unit, "contest").bits(), &claim);
      });
  if (rivals_.size() > 1)
    std::ranges::sort(rivals_, {},
                      [](const auto& one) { return std::pair(one.first, one.second->unit); });
  for (const auto& [roll, claim] : rivals_) {
    if (contested_.test(tile_of(claim->to))) {
      contested_.reset(tile_of(claim->to));
      cross(*claim);
    } else {
      walker_.break_step(claim->unit);
    }
  }
  claims.clear();
}

}  // namespace skirmish
