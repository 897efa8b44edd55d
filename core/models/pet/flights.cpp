#include "core/models/pet/flights.hpp"

#include <algorithm>

#include "core/scenario/vocabulary.hpp"

namespace skirmish::pet {
namespace {

/// East if the way has no length.
engine::Heading heading_along(Tile way) {
  const Point offset = centre(way == Tile{} ? Tile{1, 0} : way);
  const std::int64_t length = length_of(offset);
  const auto part = [&](std::int64_t side) {
    return static_cast<std::int32_t>(side * (1 << engine::Heading::bits) / length);
  };
  return {part(offset.x), part(offset.y)};
}

/// The nearest of the eight.
Direction course_along(Tile way) {
  constexpr int squares = 4;  // At this length, a side of under 2 rounds to straight ahead.
  const Tile scaled = stretched(way == Tile{} ? Tile{1, 0} : way, squares);
  return direction_of({scaled.x / 2, scaled.y / 2});
}

Distance flown_by(const MissileKind& kind, std::int64_t age) {
  return static_cast<Distance>(
      std::min<std::int64_t>(kind.speed * age, std::int64_t{4} * limits::map_side * one_tile));
}

/// A thing of size 1 fills a square, of size 2 a cross of five, and of size 3 nine squares.
/// A missile may have size 0, but no unit that can be hurt has.
bool touches(Tile offset, int size, int other_size) {
  if (size == 0) return false;
  const int boxes = (size >= 3 ? 1 : 0) + (other_size >= 3 ? 1 : 0);
  const int crosses = (size == 2 ? 1 : 0) + (other_size == 2 ? 1 : 0);
  return std::max(magnitude(offset.x) - boxes, 0) + std::max(magnitude(offset.y) - boxes, 0) <=
         crosses;
}

}  // namespace

Shot shot_of(const World& world, const MissileKind& kind, Tile from, Tile way) {
  const bool erratic = kind.course == MissileKind::Course::erratic;
  return {kind.name,
          world.now(),
          centre(from),
          heading_along(way),
          static_cast<Distance>(std::int64_t{kind.speed} * world.scenario().tick_ms / frame_ms),
          erratic ? 0 : flown_by(kind, kind.frames),
          erratic ? course_along(way) : Direction{0},
          {}};
}

/// One owner's missiles in one tick.
class Flyer::Pass {
 public:
  Pass(const Config& config, Stage& stage, UnitId owner, Flyer& flyer)
      : config_(config),
        stage_(stage),
        world_(stage.world()),
        owner_(owner),
        type_config_(*config.type_config(world_.type_id(owner))),
        own_(flyer.own_),
        born_(flyer.born_),
        spared_(flyer.spared_) {}

  /// Returns whether the row has changed.
  bool run() {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < own_.shots.size(); ++i) {
      if (fly(own_.shots[i], i)) own_.shots[kept++] = own_.shots[i];
    }
    if (!changed_ && kept == own_.shots.size() && born_.empty()) return false;
    own_.shots.resize(kept);
    own_.shots.insert(own_.shots.end(), born_.begin(), born_.end());
    born_.clear();
    std::erase_if(own_.respites, [&](const Respite& one) { return one.until <= world_.now(); });
    return true;
  }

 private:
  /// Each of these returns whether the missile lives on.
  bool fly(Shot& shot, std::size_t place) {
    const MissileKind& kind = type_config_.missile(shot.kind);
    const auto age_at = [&](Tick tick) {
      return std::int64_t{std::max(tick - shot.fired_at, 0)} * world_.scenario().tick_ms / frame_ms;
    };
    Dice dice = world_.dice(owner_, "missile").fork(place);
    for (std::int64_t age = age_at(world_.now() - 1) + 1; age <= age_at(world_.now()); ++age) {
      const bool lives = kind.course == MissileKind::Course::carried ? carry(shot, kind)
                                                                     : step(shot, kind, age, dice);
      if (!lives) return false;
    }
    return true;
  }

  bool carry(Shot& shot, const MissileKind& kind) {
    if (!world_.alive(owner_)) return false;
    const Tile at = world_.tile(owner_);
    changed_ |= std::exchange(shot.from, centre(at)) != centre(at);
    if (const UnitId victim = victim_at(shot, kind, at)) hit(shot, kind, victim, at);
    return true;
  }

  /// It looks at every square on its way, and hits at most one unit in a frame.
  bool step(Shot& shot, const MissileKind& kind, std::int64_t age, Dice& dice) {
    const Distance before = flown_by(kind, age - 1);
    Tile at = tile_of(shot.heading.from(shot.from, before));
    if (kind.brood == MissileKind::Brood::trail && (age - 1) % kind.trail_period == 0)
      leave(kind.child, at, {});
    bool can_hit =
        kind.meets_units && age >= kind.active_from && age < kind.frames - kind.harmless_frames;
    const int parts = std::max((kind.speed + one_tile - 1) / one_tile, 1);
    for (int part = 1; part <= parts; ++part) {
      const Distance flown = before + kind.speed * part / parts;
      while (kind.course == MissileKind::Course::erratic && flown > shot.length) turn(shot, dice);
      const Tile next = tile_of(shot.heading.from(shot.from, flown));
      if (!world_.map().contains(next) || (kind.meets_walls && !world_.map().walkable(next)))
        return end(shot, kind, at);
      if (std::exchange(at, next) != next && kind.brood == MissileKind::Brood::wake) {
        const Tile side{-shot.heading.y / 256, shot.heading.x / 256};
        for (const Tile way : {side, side * -1}) leave(kind.child, at, way);
      }
      const UnitId victim = can_hit ? victim_at(shot, kind, at) : UnitId();
      if (!victim) continue;
      can_hit = false;
      hit(shot, kind, victim, at);
      if (kind.dies_on_hit) return false;
    }
    return age < kind.frames || end(shot, kind, at);
  }

  /// Goes on for two squares along its course, or along a direction beside that.
  void turn(Shot& shot, Dice& dice) {
    const Point corner = shot.heading.from(shot.from, shot.length);
    const Tile leg = steps[static_cast<std::size_t>((shot.course + 7 + dice.below(3)) % 8)] * 2;
    shot.heading = heading_along(leg);
    shot.from = shot.heading.from(corner, -shot.length);
    shot.length += length_of(centre(leg));
    changed_ = true;
  }

  [[nodiscard]] bool may_hurt(UnitId unit) const {
    return config_.profiles[world_.type_id(unit)].attackable &&
           !world_.map().safe(world_.tile(unit));
  }

  /// The nearest that it touches and doesn't spare.
  UnitId victim_at(const Shot& shot, const MissileKind& kind, Tile at) {
    constexpr int furthest = 2;
    std::pair<int, UnitId> best{std::numeric_limits<int>::max(), {}};
    for (const UnitId unit : stage_.near(at, furthest, world_.enemies_of(owner_))) {
      const Tile there = world_.tile(unit);
      if (touches(there - at, kind.size, config_.profiles[world_.type_id(unit)].size) &&
          may_hurt(unit) && !(kind.spares_last && unit == shot.last_hit) &&
          !(kind.next_delay > 0 && spared_.contains(unit)))
        best = std::min(best, {squared_distance(at, there), unit});
    }
    return best.second;
  }

  void hit(Shot& shot, const MissileKind& kind, UnitId victim, Tile at) {
    shot.last_hit = victim;
    changed_ = true;
    if (kind.next_delay > 0) {
      spared_.insert(victim);
      own_.respites.push_back(
          {victim, after(world_.now(), ticks_of(world_.scenario(), kind.next_delay))});
    }
    if (kind.fired_by) stage_.record({vocabulary::impact, owner_, victim, kind.fired_by});
    if (kind.blow && kind.burst == 0) stage_.emit({EffectKind::strike, owner_, victim, kind.blow});
    go_off(kind, at);
  }

  /// At a wall, or when its time is up. Returns false.
  bool end(const Shot& shot, const MissileKind& kind, Tile at) {
    if (kind.fired_by && !shot.last_hit) {
      stage_.record({vocabulary::impact, owner_, {}, kind.fired_by});
      if (kind.meets_units)
        stage_.measure(owner_, world_.scenario().metrics.meters.projectile_misses.add());
    }
    go_off(kind, at);
    return false;
  }

  void go_off(const MissileKind& kind, Tile at) {
    for (const Symbol remnant : kind.remains) leave(remnant, at, {});
    if (kind.burst == 0 || !kind.blow) return;
    const auto is_caught = [&](UnitId unit) {
      return may_hurt(unit) && world_.in_range_and_sight(at, world_.tile(unit), kind.burst);
    };
    for (const UnitId victim :
         stage_.in_area(at, kind.burst / one_tile, world_.enemies_of(owner_), is_caught))
      stage_.emit({EffectKind::strike, owner_, victim, kind.blow});
  }

  void leave(Symbol kind, Tile at, Tile way) {
    born_.push_back(shot_of(world_, type_config_.missile(kind), at, way));
  }

  const Config& config_;
  Stage& stage_;
  const World& world_;
  UnitId owner_;
  const TypeConfig& type_config_;
  Flights& own_;
  std::vector<Shot>& born_;
  std::set<UnitId>& spared_;
  bool changed_ = false;
};

void Flyer::fly(const Config& config, Stage& stage, FlightTable& table) {
  spared_.clear();
  table.for_each_row([&](UnitId owner) {
    for (const Respite& respite : table[owner].respites) {
      if (respite.until > stage.world().now()) spared_.insert(respite.unit);
    }
  });
  table.for_each_row([&](UnitId owner) {
    if (table[owner].shots.empty()) return;
    own_ = table[owner];
    if (Pass(config, stage, owner, *this).run()) table.edit(owner) = own_;
  });
}

}  // namespace skirmish::pet
