#include "core/sim/combat/population.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/delivery.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {

Population::Population(World& world, engine::TickState& tick_state, Listener& listener,
                       Movement& movement, const std::vector<std::unique_ptr<Brain>>& brains)
    : world_(world),
      tick_state_(tick_state),
      listener_(listener),
      movement_(movement),
      brains_(brains),
      sides_(world.scenario().factions.count()),
      last_due_(world.scenario().spawns.size()) {
  for (const auto& brain : brains) {
    model_tables_.push_back(brain->tables());
    for (AnyTable* table : brain->tables_for_all()) common_tables_.push_back(table);
  }
  for (std::size_t first = 0, i = 1; i <= world.unit_count(); ++i) {
    if (i < world.unit_count() &&
        world.type(UnitId::at(i)).model == world.type(UnitId::at(first)).model)
      continue;
    add_rows(UnitId::at(std::exchange(first, i)), UnitId::at(i - 1));
  }
}

bool Population::has_foes_among(auto&& counts) const {
  const Factions& factions = world_.scenario().factions;
  for (FactionId a = 0; a < factions.count(); ++a) {
    if (!counts(sides_[a])) continue;
    for (FactionId b = 0; b < factions.count(); ++b) {
      if (factions.enemies(a).contains(b) && counts(sides_[b])) return true;
    }
  }
  return false;
}

void Population::count_for_side(UnitId unit, int change) {
  std::int64_t& units = sides_[world_.faction(unit)].units;
  units += change;
  if (change != 0 && (has_foes_ ? units == 0 : units == change))
    has_foes_ = has_foes_among([](const Side& side) { return side.units > 0; });
}

bool Population::never_enters(UnitId unit) const {
  return world_.scenario().spawns[world_.identity(unit).spawn].is_empty;
}

void Population::await_no_spawn() {
  for (Side& side : sides_) side.last_order = -1;
}

void Population::await_spawn(std::span<const UnitId> units, Tick tick) {
  for (const UnitId unit : units) {
    if (never_enters(unit)) continue;
    Tick& last = sides_[world_.faction(unit)].last_order;
    last = std::max(last, tick);
  }
}

void Population::add_rows(UnitId first, UnitId last) {
  for (AnyTable* table : common_tables_) table->add(first, last);
  for (AnyTable* table : model_tables_[world_.type(first).model]) table->add(first, last);
  tick_state_.thinkers.make_room(last);
  regenerating_.make_room(last);
}

// Steps of irrational shares of the map's sides (the R2 sequence) cover it evenly, whatever the
// count.
Tile Population::even_place(UnitId unit) const {
  const Spawn& spawn = world_.scenario().spawns[world_.identity(unit).spawn];
  const std::uint64_t number = unit.raw() - spawn.units.front().raw();
  Dice start(chain(world_.seed(), name_key(spawn.name)));
  const auto along = [&](std::uint64_t share, int side) {
    return static_cast<int>(
        ((start.bits() + number * share) >> 32U) * static_cast<std::uint64_t>(side) >> 32U);
  };
  const int x = along(0xc13fa9a902a6328f, world_.map().width());
  return {x, along(0x91e10da5c79e7b1c, world_.map().height())};
}

std::optional<Point> Population::find_place(UnitId unit, std::optional<Tile> at) {
  constexpr int draws = 200;
  const Map& map = world_.map();
  const Post post = at ? Post{centre(*at)} : world_.scenario().posts[world_.identity(unit).post];
  const auto fits = [&](Tile tile) {
    return world_.has_room_for(unit, tile) && (post.at || map.open_ground(tile));
  };
  const Tile middle = post.at ? tile_of(*post.at) : Tile{map.width() / 2, map.height() / 2};
  if (post.at && post.radius < one_tile && !post.box && fits(middle)) return post.at;

  Dice dice = world_.dice(unit, "place");
  for (int i = 0; post.box && i < draws; ++i) {
    const auto [first, last] = *post.box;
    Tile tile{static_cast<int>(dice.between(first.x, last.x)), 0};
    tile.y = static_cast<int>(dice.between(first.y, last.y));
    if (map.contains(tile) && fits(tile) && !map.safe(tile)) return centre(tile);
  }
  if (!post.at && world_.life[unit].lives == 0) {
    const Tile tile = even_place(unit);
    if (fits(tile)) return centre(tile);
    if (const auto nearest = world_.nearest_free(tile, dice); nearest && fits(*nearest))
      return centre(*nearest);
  }
  const int reach = post.at ? post.radius / one_tile : limits::map_side;
  for (int i = 0; i < draws && reach > 0; ++i) {
    Tile tile;
    tile.x = static_cast<int>(
        dice.between(std::max(middle.x - reach, 0), std::min(middle.x + reach, map.width() - 1)));
    tile.y = static_cast<int>(
        dice.between(std::max(middle.y - reach, 0), std::min(middle.y + reach, map.height() - 1)));
    const bool inside =
        !post.at || (within(middle, tile, post.radius) && map.connected(middle, tile));
    if (inside && fits(tile)) return centre(tile);
  }
  return join_crowd(middle, dice);
}

std::optional<Point> Population::join_crowd(Tile middle, Dice dice) {
  if (crowd_.middle != middle || crowd_.departures != world_.departures())
    crowd_ = {middle, 0, world_.departures()};
  const std::optional<Tile> nearest = world_.nearest_free(middle, dice, crowd_.radius);
  crowd_.radius = nearest ? static_cast<int>(whole_root(squared_distance(middle, *nearest)))
                          : std::numeric_limits<int>::max();
  return nearest ? std::optional(centre(*nearest)) : std::nullopt;
}

void Population::enter(UnitId unit, Entry entry, std::optional<Tile> at, UnitId cause) {
  if (world_.alive(unit) || never_enters(unit)) return;
  if (entry == Entry::spawn && world_.vitals[unit].status == Status::absent &&
      world_.scenario().posts[world_.identity(unit).post].starts_dead) {
    world_.set_status(unit, Status::gone);
    return plan_respawn(unit);
  }
  world_.refresh(unit);
  const std::optional<Point> position = find_place(unit, at);
  if (!position) {
    if (!at) set_respawn(unit, after(world_.now(), world_.scenario().ticks_for(1000)));
    return;
  }
  set_respawn(unit, 0);
  const UnitType& type = world_.type(unit);
  Life& life = world_.life.edit(unit);
  life = {.lives = life.lives + 1, .born = tick_state_.thinkers.next()};
  world_.set_status(unit, Status::alive);
  *world_.edit(world_.vitals, unit) = {type.hp, type.mana, Status::alive};
  world_.edit(world_.place, unit)->position = world_.stride.edit(unit).waypoint = *position;
  world_.edit(world_.doing, unit)->action = vocabulary::idle;
  world_.thought.edit(unit) = {{}, {}, never};
  world_.refresh(unit);
  world_.put_on_map(unit);
  if (type.shield.full > 0) world_.set_shield(unit, type.shield.full);
  count_in(unit);

  tick_state_.count(unit, Counter::spawns);
  tick_state_.record(
      {vocabulary::spawn, unit, cause, entry == Entry::respawn ? vocabulary::respawn : Symbol()});
  call_for_unit(world_, unit, [&] { brains_[type.model]->enter(listener_, unit, entry); });
  tick_state_.wake(unit);
}

void Population::begin(const Spawn& spawn) {
  Tick due = 0;
  for (std::int64_t i = 0; i < std::ssize(spawn.units); ++i) {
    const UnitId unit = spawn.units[static_cast<std::size_t>(i)];
    if (spawn.interval == 0 || i < spawn.initial) {
      enter(unit, Entry::spawn);
    } else if (due = after(due, spawn.interval); due != never) {
      set_respawn(unit, due);
    }
  }
}

void Population::count_in(UnitId unit) {
  living_ += world_.type(unit).prop ? 0 : 1;
  count_for_side(unit, 1);
  if (world_.type(unit).hp_regen != 0 || world_.type(unit).mana_regen != 0)
    regenerating_.insert(unit);
  for (const std::uint32_t clock : clocks_of(unit))
    tick_state_.counters_of(unit).switch_clock(Counter::unused, clock, world_.now());
}

std::array<std::uint32_t, 2> Population::clocks_of(UnitId unit) const {
  return {Counter::alive,
          world_.scenario().metrics.ai_state_counter[world_.thought[unit].ai_state]};
}

void Population::summon(UnitId owner, const SkillDef& skill, Tile at) {
  for (int i = 0; i < skill.summon_count; ++i) {
    int alive = 0;
    UnitId spare;
    for (const UnitId unit : world_.summons_of(owner)) {
      if (world_.type_id(unit) != skill.summon) continue;
      alive += world_.alive(unit) ? 1 : 0;
      if (!spare && !world_.alive(unit)) spare = unit;
    }
    if (alive >= skill.summon_cap) return;
    enter(spare ? spare : add_summon(owner, skill.summon), Entry::summon, at, owner);
  }
}

UnitId Population::add_summon(UnitId owner, TypeId type) {
  const Scenario& scenario = world_.scenario();
  std::int64_t depth = 0;
  for (UnitId above = owner; above; above = world_.identity(above).owner) ++depth;
  if (depth > limits::summon_depth ||
      world_.unit_count() + 1 - scenario.identities.size() >= limits::summons) {
    throw InputError(
        fmt::format("{}: at tick {}, summons have passed the limit of {} units or {} generations",
                    scenario.name, world_.now(), limits::summons, limits::summon_depth));
  }
  Identity identity = world_.identity(owner);
  identity.type = type;
  identity.owner = owner;
  identity.bucket = summons_bucket(identity.spawn);
  const UnitId unit = world_.add_unit(
      identity, fmt::format("{}#{}", world_.name(owner), world_.summons_of(owner).size()));
  add_rows(unit, unit);
  return unit;
}

void Population::kill(UnitId unit, UnitId killer, Symbol skill) {
  const Tick corpse =
      world_.has_state_that(unit, &StateDef::shatters) ? 0 : world_.type(unit).corpse;
  if (killer) engine::break_cast(world_, tick_state_, unit, killer);
  tick_state_.record({vocabulary::death, unit, killer, skill});
  tick_state_.count(unit, Counter::deaths);
  if (killer) tick_state_.count(killer, Counter::kills);
  remove(unit, corpse > 0 ? Status::dead : Status::gone);
  world_.edit(world_.vitals, unit)->hp = 0;
  if (corpse > 0) world_.life.edit(unit).fade_at = after(world_.now(), corpse);
  plan_respawn(unit);
  if (corpse > 0 && world_.life[unit].respawn_at == 0)
    tick_state_.timers.add(unit, world_.life[unit].fade_at);
}

void Population::take(UnitId prop) {
  remove(prop, Status::gone);
  plan_respawn(prop);
}

void Population::plan_respawn(UnitId unit) {
  const Identity& identity = world_.identity(unit);
  const Tick delay = identity.owner ? never : world_.scenario().posts[identity.post].respawn;
  if (delay == never) return;
  const Tick interval = world_.scenario().spawns[identity.spawn].interval;
  const Tick due = after(world_.now(), std::max(delay, 1));
  set_respawn(unit, interval > 0 ? std::max(due, after(last_due_[identity.spawn], interval)) : due);
}

void Population::leave(UnitId unit) {
  if (world_.status(unit) == Status::absent || world_.status(unit) == Status::left)
    return set_respawn(unit, 0);
  tick_state_.record({vocabulary::leave, unit});
  if (world_.alive(unit)) remove(unit, Status::left);
  world_.set_status(unit, Status::left);
  world_.life.edit(unit).fade_at = 0;
  set_respawn(unit, 0);
}

void Population::fade(UnitId corpse) {
  world_.life.edit(corpse).fade_at = 0;
  world_.set_status(corpse, Status::gone);
}

void Population::remove(UnitId unit, Status status) {
  call_for_unit(world_, unit, [&] { brain_of(unit).exit(listener_, unit); });
  engine::break_cast(world_, tick_state_, unit, unit);
  if (world_.scenario().uses.fight_clocks) world_.fights.edit(unit).end();
  if (world_.scenario().uses.reactions) drop_guards_and_control(unit);
  living_ -= world_.type(unit).prop ? 0 : 1;
  count_for_side(unit, -1);
  regenerating_.erase(unit);
  for (const std::uint32_t clock : clocks_of(unit))
    tick_state_.counters_of(unit).switch_clock(clock, Counter::unused, world_.now());
  world_.thought.edit(unit).ai_state = {};

  movement_.halt(unit);
  world_.take_off_map(unit);
  world_.relink(unit, world_.doing[unit].target, {});
  *world_.edit(world_.doing, unit) = {};
  world_.set_status(unit, status);
  tick_state_.set_thought_time(unit, never);
  world_.recovered.edit(unit) = {};
  if (const Timers& old = world_.timers[unit];
      !old.cooldowns.empty() || !old.states.empty() || !old.delayed.empty()) {
    world_.condition.edit(unit).states.clear();
    Timers& timers = world_.timers.edit(unit);
    timers.cooldowns.clear();
    timers.states.clear();
    timers.delayed.clear();
  }
  world_.refresh(unit);
  world_.for_each_targeting(unit, [&](UnitId other) {
    tick_state_.tell({NoticeKind::target_lost, other, unit});
  });
}

void Population::drop_guards_and_control(UnitId unit) {
  const auto& uses = world_.scenario().uses;
  engine::time_control(world_, tick_state_, unit, world_.control(unit), {});
  if (uses.fear) world_.frights.edit(unit) = {};
  if (uses.absorbs) world_.absorbs.edit(unit).states.clear();
  if (!uses.shields) return;
  world_.set_shield(unit, 0);
  world_.shield_clocks.edit(unit) = {};
}

void Population::set_respawn(UnitId unit, Tick tick) {
  Tick& respawn_at = world_.life.edit(unit).respawn_at;
  count_for_side(unit, (tick != 0 ? 1 : 0) - (respawn_at != 0 ? 1 : 0));
  const Tick cancelled = std::exchange(respawn_at, tick);
  if (tick != 0) tick_state_.timers.add(unit, tick);
  // A corpse that comes back sooner needs no reminder to fade.
  if (const Tick fade_at = world_.life[unit].fade_at; fade_at > world_.now() && fade_at <= tick)
    tick_state_.timers.add(unit, fade_at);

  const std::uint32_t index = world_.identity(unit).spawn;
  const Spawn& spawn = world_.scenario().spawns[index];
  if (spawn.interval == 0) return;
  Tick& last = last_due_[index];
  if (cancelled == last && cancelled > world_.now()) {
    last = 0;
    for (const UnitId other : spawn.units) last = std::max(last, world_.life[other].respawn_at);
  }
  last = std::max(last, tick);
}

void Population::check_timers(UnitId unit) {
  const Life& life = world_.life[unit];
  if (life.fade_at != 0 && life.fade_at <= world_.now()) fade(unit);
  if (life.respawn_at != 0 && life.respawn_at <= world_.now()) {
    enter(unit, life.lives == 0 ? Entry::spawn : Entry::respawn);
  }
}

void Population::resume(UnitId unit) {
  const Life& life = world_.life[unit];
  if (life.fade_at != 0) tick_state_.timers.add(unit, life.fade_at);
  if (life.respawn_at != 0) {
    tick_state_.timers.add(unit, life.respawn_at);
    count_for_side(unit, 1);
    Tick& last = last_due_[world_.identity(unit).spawn];
    last = std::max(last, life.respawn_at);
  }
  if (!world_.alive(unit)) return;
  count_in(unit);
  tick_state_.thinkers.add(unit, world_.thought[unit].think_at);
}

bool Population::are_foes_in_play() const {
  return has_foes_among([&](const Side& side) {
    return side.units > 0 || side.last_order >= tick_state_.thinkers.next();
  });
}

bool Population::holds_the_field(FactionId faction) const {
  return world_.scenario().factions.takes_part(faction) && sides_[faction].units > 0;
}

std::string Population::winner() const {
  if (!fight_is_over()) return "";
  const Factions& factions = world_.scenario().factions;
  std::vector<std::string> left;
  for (FactionId faction = 0; faction < factions.count(); ++faction) {
    if (holds_the_field(faction)) left.push_back(factions.names()[faction]);
  }
  std::sort(left.begin(), left.end());
  return join(left, "+");
}

FightEnd Population::ending() const {
  const Factions& factions = world_.scenario().factions;
  for (FactionId faction = 0; faction < factions.count(); ++faction) {
    if (holds_the_field(faction)) return FightEnd::win;
  }
  for (std::size_t i = 0; i < world_.unit_count(); ++i) {
    const UnitId unit = UnitId::at(i);
    if (world_.life[unit].lives > 0 && factions.takes_part(world_.faction(unit)))
      return FightEnd::draw;
  }
  return FightEnd::undecided;
}

}  // namespace skirmish
