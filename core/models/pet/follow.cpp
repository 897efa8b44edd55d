#include <algorithm>

#include "core/models/pet/decision.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::pet {
namespace {

constexpr int close_distance = 10;
constexpr int boss_warped_distance = 6;
constexpr int push_distance = 2;
constexpr int cursor_offset = 8;
constexpr int draws = 8;  // Of a random square, before an attempt fails.

/// Where the boss is bound for, but no further along its route than a cursor could point.
Tile predicted_location(const World& world, UnitId boss) {
  constexpr int most_steps = 16;
  Tile at = world.tile(boss);
  int taken = 0;
  for (NextSteps route = world.journey[boss].route; !route.empty(); route.pop(), ++taken)
    at = at + steps[route.next()];
  const engine::CompactVector<Direction>& onward = world.onward[boss].route;
  for (auto step = onward.rbegin(); step != onward.rend() && taken < most_steps; ++step, ++taken)
    at = at + steps[*step];
  return at;
}

class Follower {
 public:
  explicit Follower(const Decision& decision)
      : decision_(decision),
        world_(decision.world),
        dice_(world_.dice(decision.self, "follow")),
        boss_at_(decision.boss ? world_.tile(decision.boss) : decision.here),
        predicted_(decision.boss ? predicted_location(world_, decision.boss) : decision.here) {}

  /// The first case that holds is the one performed, even if all of its attempts fail.
  bool follow() {
    const auto& reasons = decision_.config.reasons;
    const Params& params = decision_.params;
    if (decision_.boss) {
      const Mind& mind = decision_.mind;
      const bool same_room = world_.map().room(decision_.here) == world_.map().room(boss_at_);
      const bool moving = world_.action(decision_.boss) == vocabulary::move;
      const bool near_warp = mind.boss_warped && decision_.gap(mind.boss_warp) <
                                                     boss_warped_distance * boss_warped_distance;
      if (holds(reasons.warp, decision_.beyond(boss_at_, params.warp_distance))) return warp();
      if (holds(reasons.close_distance, decision_.beyond(boss_at_, close_distance) || !same_room))
        return close_in();
      if (holds(reasons.follow_cursor, moving)) return follow_cursor();
      if (holds(reasons.boss_warped, near_warp)) return make_way();
      if (holds(reasons.push, !decision_.beyond(boss_at_, push_distance))) return push();
    }
    return holds(reasons.ambient, params.wander_chance > 0) && wander();
  }

  void come_along() {
    reason_ = decision_.config.reasons.warp;
    land(Attempt::to_boss, boss_at_);
    decision_.mind.update_at = after(world_.now(), 1);
  }

 private:
  bool holds(Symbol follow_case, bool condition) {
    reason_ = follow_case;
    if (Deliberation* trace = decision_.thinker.trace()) {
      trace->candidates.push_back({.choice = "follow case",
                                   .name = world_.scenario().symbols.name(follow_case),
                                   .target = decision_.boss,
                                   .terms = {{"squared distance", decision_.gap(boss_at_)}},
                                   .verdict = condition ? "chosen" : "its condition fails"});
    }
    return condition;
  }

  bool warp() {
    const int limit = decision_.params.warp_distance;
    // Beyond its warp distance the pet will only warp again, so it lands there last.
    for (const int furthest : {limit, limits::map_side}) {
      if (const std::optional<Tile> square = offscreen_square(furthest))
        return land(Attempt::offscreen, *square);
    }
    constexpr int half_a_room = 20;
    for (int i = 0; i < 4 * draws; ++i) {
      const Tile square = random_tile(dice_, boss_at_, std::min(half_a_room, limit));
      if (can_land_on(square, limit) && world_.map().room(square) == world_.map().room(boss_at_))
        return land(Attempt::in_room, square);
    }
    return land(Attempt::to_boss, boss_at_);
  }

  bool close_in() {
    haste_ = decision_.type_config.run_bonus.value_or(0) + decision_.params.close_velocity_bonus;
    return go(Attempt::near_predicted, square_near(predicted_, 0, tight_radius())) || go_to_boss();
  }

  bool follow_cursor() {
    const Tile middle{(decision_.here.x + boss_at_.x) / 2, (decision_.here.y + boss_at_.y) / 2};
    return go(Attempt::near_predicted, square_by_cursor()) ||
           go(Attempt::near_boss, square_near(boss_at_, 0, tight_radius())) ||
           go(Attempt::between,
              decision_.can_move_to(middle) ? std::optional(middle) : std::nullopt) ||
           go_to_boss();
  }

  bool make_way() {
    return go(Attempt::from_warp, decision_.away_from(decision_.mind.boss_warp, wide_radius())) ||
           go(Attempt::from_boss, decision_.away_from(boss_at_, wide_radius()));
  }

  bool push() {
    return go(Attempt::near_boss, square_near(boss_at_, push_distance + 1, wide_radius())) ||
           go(Attempt::from_boss, decision_.away_from(boss_at_, wide_radius())) ||
           go_to_predicted();
  }

  bool wander() {
    if (decision_.thinker.roll(dice_, 100, "wander") >= decision_.params.wander_chance)
      return false;
    return go(Attempt::near_boss, square_near(boss_at_, 3, 5)) || go_to_predicted();
  }

  // The more pets a boss has, the more room they take.
  [[nodiscard]] int tight_radius() const { return std::min(12, 2 + pet_count() / 2); }
  [[nodiscard]] int wide_radius() const { return std::min(36, 7 + pet_count() / 2); }
  [[nodiscard]] int pet_count() const {
    int count = 0;
    for_each_pet(decision_.config, world_, decision_.boss, [&](UnitId /*pet*/) { ++count; });
    return count;
  }

  /// A random square from `least` to `most` squares away, and in sight of `around`.
  std::optional<Tile> square_near(Tile around, int least, int most) {
    for (int drawn = 0; drawn < draws;) {
      const Tile square = random_tile(dice_, around, most);
      const int gap = squared_distance(square, around);
      if (gap < least * least || gap > most * most) continue;
      if (decision_.can_move_to(square) && world_.sees(around, square)) return square;
      ++drawn;
    }
    return std::nullopt;
  }

  /// Of eight squares round the predicted location, the one most in the boss's direction.
  std::optional<Tile> square_by_cursor() {
    const Tile heading = stretched(predicted_ - boss_at_, 1);
    const int ahead =
        heading == Tile{} ? world_.symmetry(decision_.self).direction(0) : direction_of(heading);
    const int side = dice_.below(2) == 0 ? 1 : -1;
    for (const int turned : {0, 1, -1, 2, -2, 3, -3, 4}) {
      const Tile square =
          predicted_ +
          steps[static_cast<std::size_t>((ahead + turned * side + 8) % 8)] * cursor_offset;
      if (decision_.can_move_to(square) && world_.sees(predicted_, square)) return square;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool can_land_on(Tile square, int limit) const {
    return world_.is_free(square) && world_.map().connected(square, boss_at_) &&
           squared_distance(square, boss_at_) <= limit * limit;
  }

  /// The square nearest to the pet among those that border on an 800x600 screen round the boss.
  [[nodiscard]] std::optional<Tile> offscreen_square(int limit) const {
    constexpr int across = 26;
    constexpr int down = 38;
    std::optional<Tile> best;
    const auto consider = [&](int difference, int sum) {
      const Tile square = boss_at_ + Tile{(sum + difference) / 2, (sum - difference) / 2};
      if (can_land_on(square, limit) && (!best || decision_.gap(square) < decision_.gap(*best)))
        best = square;
    };
    for (const int edge : {-1, 1}) {
      for (int sum = -down; sum <= down; sum += 2) consider(edge * across, sum);
      for (int difference = -across; difference <= across; difference += 2)
        consider(difference, edge * down);
    }
    return best;
  }

  void note(Attempt attempt) {
    decision_.thinker.note(decision_.config.follow_event,
                           decision_.config.attempts[static_cast<std::size_t>(attempt)], 0);
  }

  bool land(Attempt attempt, Tile square) {
    note(attempt);
    decision_.thinker.emit(
        {.kind = EffectKind::teleport, .target = decision_.self, .name = reason_, .at = square});
    decision_.thinker.measure(decision_.config.meters.warps.add());
    decision_.intent.halt();
    decision_.settle(reason_, decision_.config.states.follow, decision_.two_seconds());
    return true;
  }

  bool set_off(Attempt attempt, Goal goal) {
    note(attempt);
    goal.haste = haste_;
    decision_.walk(reason_, decision_.config.states.follow, goal);
    return true;
  }

  bool go(Attempt attempt, std::optional<Tile> square) {
    return square && set_off(attempt, {.to = centre(*square)});
  }

  /// A square that someone holds: it gets next to it.
  bool go_beside(Attempt attempt, Tile square) {
    return axis_distance(decision_.here, square) > 1 && decision_.can_reach(square) &&
           set_off(attempt, {.to = centre(square), .reach = one_tile + half_tile});
  }
  bool go_to_boss() { return go_beside(Attempt::to_boss, boss_at_); }
  bool go_to_predicted() { return go_beside(Attempt::to_predicted, predicted_); }

  const Decision& decision_;
  const World& world_;
  Dice dice_;
  Tile boss_at_;  // Without a boss, where the pet is.
  Tile predicted_;
  Symbol reason_;
  int haste_ = 0;
};

}  // namespace

bool follow(const Decision& decision) { return Follower(decision).follow(); }

void come_along(const Decision& decision) { Follower(decision).come_along(); }

}  // namespace skirmish::pet
