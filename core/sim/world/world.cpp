#include "core/sim/world/world.hpp"

#include <algorithm>
#include <utility>
#include "core/base/wide.hpp"

namespace skirmish {

World::World(const Scenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      seed_(seed),
      vast_(scenario.map.area() > 250'000 && scenario.identities.size() > 25'000),
      keys_{scenario.unit_keys.data(), scenario.symbols.keys().data()},
      identities_(scenario.identities),
      held_(scenario.map.walls()),
      grid_(scenario.map.width(), scenario.map.height(), scenario.factions.count(),
            scenario.identities.size()) {
  for (std::size_t raw = 1; raw < identities_.size(); ++raw)
    has_squads_ |= identities_[raw].squad.raw() != raw;
  if (std::ranges::any_of(scenario.types, &UnitType::uses_corpses))
    corpses_ = std::make_unique<Grid>(map().width(), map().height(), scenario.factions.count());
  const auto needs_links = [](const UnitType& type) {
    return type.asks_who_targets || (type.hears & notice_mask(NoticeKind::target_lost)) != 0;
  };
  if (std::ranges::any_of(scenario.types, needs_links)) links_.emplace_back();
  make_room();
  set_time(0);
}

BigVector<AnyTable*> World::tables() {
  BigVector<AnyTable*> used{&doing,     &place,  &vitals,  &condition, &thought, &life,
                            &recovered, &timers, &journey, &onward,    &stride};
  if (scenario_.uses.casts) used.push_back(&casts);
  if (scenario_.uses.projectiles) used.push_back(&volleys);
  if (scenario_.uses.grounds) used.push_back(&grounds);
  if (scenario_.uses.fight_clocks) used.push_back(&fights);
  if (scenario_.uses.shields) used.insert(used.end(), {&shields, &shield_clocks});
  if (scenario_.uses.absorbs) used.push_back(&absorbs);
  if (scenario_.uses.fear) used.push_back(&frights);
  return used;
}

std::span<const UnitId> World::summons_of(UnitId owner) const {
  const auto found = summons_.find(owner);
  return found == summons_.end() ? std::span<const UnitId>() : found->second;
}

std::string World::name(UnitId unit) const {
  const std::size_t listed = scenario_.identities.size();
  return unit.raw() < listed ? scenario_.unit_name(unit) : summon_names_[unit.raw() - listed];
}

std::optional<Tile> World::nearest_free(Tile around, Dice dice, int least) const {
  const bool from_floor = map().walkable(around);
  std::optional<Tile> best;
  std::pair<int, std::uint64_t> best_rank;
  const auto consider = [&](Tile tile) {
    if (!is_free(tile) || (from_floor && !map().connected(around, tile))) return;
    const std::pair rank{squared_distance(tile, around), dice.fork(map().index(tile)).bits()};
    if (best && best_rank <= rank) return;
    best = tile;
    best_rank = rank;
  };
  const Tile last{map().width() - 1, map().height() - 1};
  const int widest = std::max(magnitude(around.x), magnitude(around.x - last.x)) +
                     std::max(magnitude(around.y), magnitude(around.y - last.y));
  // A ring holds the tiles that are at least so far off, and less than one further.
  for (std::int64_t ring = least; ring <= widest && !best; ++ring) {
    const auto reach = static_cast<int>(ring);
    for (int y = std::max(around.y - reach, 0); y <= std::min(around.y + reach, last.y); ++y) {
      const std::int64_t down = y - around.y;
      const std::int64_t inner = ring * ring - down * down;
      const auto outermost = static_cast<int>(whole_root(inner + 2 * ring));
      for (auto x = static_cast<int>(whole_root(inner - 1) + 1); x <= outermost; ++x) {
        consider({around.x - x, y});
        consider({around.x + x, y});
      }
    }
  }
  return best;
}

std::int64_t World::modified_stat(UnitId unit, Stat stat) const {
  const Wide own = type(unit).stats[stat];
  Wide value = own;
  Chance guard = 0;
  const engine::CompactVector<ActiveState>& states = condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const StateDef& state = scenario_.state(states[i].state);
    Wide change = state.modify[stat];
    for (const StateVariant& variant : state.variants) {
      if (variant.source != type_id(timers[unit].states[i].source)) continue;
      const bool blunted = variant.fifth_on_immune && stat >= Stat::resist_physical &&
                           own >= certain && variant.modify[stat] < 0;
      // The fifth is in whole percent.
      change += blunted ? variant.modify[stat] / 500 * 100 : variant.modify[stat];
      change += own * variant.percent[stat] / 100;
      guard = std::max(guard, variant.guard);
    }
    value += change * states[i].strength;
  }
  if (guard > 0 && stat >= Stat::resist_physical && value < certain)
    value += (certain - value) * guard / certain;
  const StatInfo& info = stat_info[static_cast<std::size_t>(stat)];
  // A penalty to attack goes on to weaken the skill's own damage.
  const bool signed_stat = stat == Stat::attack || stat == Stat::magic_attack;
  const std::int64_t low = signed_stat ? -info.high : info.low;
  return static_cast<std::int64_t>(
      std::clamp(value, Wide{low} * info.scale, Wide{info.high} * info.scale));
}

int World::strength(UnitId unit, Symbol state) const {
  for (const ActiveState& active : condition[unit].states) {
    if (active.state == state) return active.strength;
  }
  return 0;
}

std::int64_t World::absorb_left(UnitId unit) const {
  if (!scenario_.uses.absorbs || !unit) return 0;
  std::int64_t sum = 0;
  for (const engine::Absorb& absorb : absorbs[unit].states) sum += absorb.left;
  return sum;
}

bool World::is_channelling(UnitId unit) const {
  if (!is_casting(unit)) return false;
  const Tick length = skill(unit, cast_of(unit).skill)->channel.ticks;
  return length > 0 && now_ > cast_of(unit).lands_at - length;
}

Tick World::forbidden_until(UnitId unit, const SkillDef& skill) const {
  Tick until = 0;
  const engine::CompactVector<ActiveState>& states = condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const StateDef& state = scenario_.state(states[i].state);
    if (state.fear || (state.silence && !skill.works_in_silence()))
      until = std::max(until, after(timers[unit].states[i].until, 1));
  }
  return until;
}

std::vector<UnitId> World::bearers_of(Symbol state, UnitId source) const {
  std::vector<std::pair<Tick, UnitId>> ends;
  for (std::size_t index = 0; index < unit_count(); ++index) {
    const UnitId unit = UnitId::at(index);
    if (!alive(unit)) continue;
    const engine::CompactVector<ActiveState>& states = condition[unit].states;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const StateTimer& timer = timers[unit].states[i];
      if (states[i].state == state && timer.source == source) ends.emplace_back(timer.until, unit);
    }
  }
  std::ranges::sort(ends);
  std::vector<UnitId> bearers(ends.size());
  std::ranges::transform(ends, bearers.begin(), &std::pair<Tick, UnitId>::second);
  return bearers;
}

bool World::has_immunity(UnitId unit, const SkillDef* skill) const {
  const Element element = skill != nullptr ? skill->element : Element::physical;
  if (type(unit).immunities.has(element)) return true;
  return std::ranges::any_of(condition[unit].states, [&](const ActiveState& active) {
    const StateDef& state = scenario_.state(active.state);
    if (state.immunities.has(element)) return true;
    if (element == Element::physical ? state.immune_physical : state.immune_magic) return true;
    if (skill == nullptr) return state.immune_plain;
    return std::ranges::count(state.immune_to, skill->name) > 0;
  });
}

TileBits& World::edit_hazards(FactionId faction) {
  stir();
  hazards_.resize(scenario_.factions.count());
  if (!hazards_[faction])
    hazards_[faction] = std::make_unique<TileBits>(map().width(), map().height());
  return *hazards_[faction];
}

Tick World::recovery(UnitId unit, const SkillDef& skill) const {
  if (skill.recovery == 0) return 1;
  const std::int64_t speed = stat(unit, Stat::action_speed_percent);
  return static_cast<Tick>(
      std::min<std::int64_t>((std::int64_t{skill.recovery} * certain + speed - 1) / speed, never));
}

UnitId World::add_unit(const Identity& identity, std::string name) {
  if (own_keys_.empty()) {
    own_identities_ = scenario_.identities;
    own_keys_ = scenario_.unit_keys;
  }
  own_identities_.push_back(identity);
  own_keys_.push_back(name_key(name));
  identities_ = own_identities_;
  keys_.units = own_keys_.data();
  has_squads_ = true;
  summon_names_.push_back(std::move(name));
  make_room();
  return summons_[identity.owner].emplace_back(UnitId::from_raw(unit_count()));
}

void World::make_room() {
  const UnitId first = UnitId::from_raw(std::max<std::size_t>(badges_.size(), 1));
  const UnitId last = UnitId::from_raw(unit_count());
  const std::size_t size = identities_.size();
  if (badges_.empty()) badges_.reserve(size);
  for (const Identity& identity : identities_.subspan(badges_.size())) {
    if (!badges_.empty()) roster_.add(UnitId::from_raw(badges_.size()), identity.faction);
    badges_.push_back({identity.type, identity.faction, identity.bucket});
  }
  bodies_.resize(size);
  motions_.resize(size);
  courses_.resize(size);
  presence_.resize(size);
  if (links_targets()) links_.resize(size);
  if (scenario_.uses.sleep) sleepers_.resize(size);
  walkers_.make_room(last);
  ground_owners_.make_room(last);

  const auto lay = [](auto& records, auto&... tables) { (tables.lie_in(records.data()), ...); };
  lay(bodies_, vitals, doing, thought, recovered);
  lay(motions_, place, stride);
  lay(courses_, journey, onward);
  for (AnyTable* table : tables()) table->add(first, last);
}

void World::put_on_map(UnitId unit) {
  const Tile at = tile_of(place[unit].position);
  presence_[unit.raw()] = {static_cast<std::int16_t>(at.x), static_cast<std::int16_t>(at.y),
                           life[unit].born};
  stir();
  has_islanders_ |= !map().in_mainland(at);
  if (solid(unit)) held_.set(at);
  grid_.insert(unit, at, faction(unit));
  roster_.put(unit, at);
}

void World::take_off_map(UnitId unit) {
  ++departures_;
  presence_[unit.raw()].born = never;
  if (solid(unit)) held_.reset(tile(unit));
  grid_.erase(unit, tile(unit));
  roster_.take(unit);
  latest_exit_ = now_;
}

void World::teleport(UnitId unit, Point to) {
  relocate(unit, to);
  has_islanders_ |= !map().in_mainland(tile(unit));
}

void World::relink(UnitId unit, UnitId old, UnitId target) {
  stir();
  if (!links_targets()) return;
  Links& own = links_[unit.raw()];
  if (old) {
    (own.previous ? links_[own.previous.raw()].next : links_[old.raw()].first) = own.next;
    links_[own.next.raw()].previous = own.previous;
  }
  if (!target) return;
  own.previous = {};
  own.next = std::exchange(links_[target.raw()].first, unit);
  links_[own.next.raw()].previous = unit;
}

void World::set_status(UnitId unit, Status status) {
  if (corpses_ && vitals[unit].status == Status::dead) corpses_->erase(unit, tile(unit));
  edit(vitals, unit)->status = status;
  if (corpses_ && status == Status::dead) corpses_->insert(unit, tile(unit), faction(unit));
}

void World::refresh(UnitId unit) {
  Derived& derived = bodies_[unit.raw()].derived;
  const engine::CompactVector<ActiveState>& states = condition[unit].states;
  derived.luck =
      chain(chain(seed_, keys_.units[unit.raw()]), static_cast<std::uint64_t>(life[unit].lives));
  stir();
  derived.modified = !states.empty();
  derived.casting = scenario_.uses.casts && casts[unit].cast.skill;
  stunned_ -= derived.stunned ? 1 : 0;
  derived.stunned = false;
  derived.control = {};
  for (const ActiveState& active : states) {
    const StateDef& state = scenario_.state(active.state);
    derived.stunned |= state.stun;
    derived.control = {derived.control.afraid || state.fear,
                       derived.control.silenced || state.silence,
                       derived.control.asleep || state.is_sleep()};
  }
  stunned_ += derived.stunned ? 1 : 0;
  refresh_pace(unit);
}

void World::refresh_pace(UnitId unit) {
  Derived& derived = bodies_[unit.raw()].derived;
  constexpr std::int64_t divisor = std::int64_t{1000} * certain;
  const std::int64_t percent = std::clamp<std::int64_t>(
      stat(unit, Stat::speed_percent) + std::int64_t{journey[unit].goal.haste} * 100,
      type(unit).least_speed_percent * 100, 10 * std::int64_t{certain});
  const std::int64_t exact =
      derived.stunned || derived.casting ? 0 : type(unit).speed * percent * scenario_.tick_ms;
  derived.pace = static_cast<Distance>(
      std::max<std::int64_t>((exact + divisor / 2) / divisor, exact > 0 ? 1 : 0));
  glide(unit) = {};
}

void World::reindex() {
  latest_exit_ = now_;
  for (std::size_t i = 0; i < unit_count(); ++i) {
    const UnitId unit = UnitId::at(i);
    const Tile at = tile_of(place[unit].position);
    presence_[unit.raw()] = {static_cast<std::int16_t>(at.x), static_cast<std::int16_t>(at.y)};
    refresh(unit);
    relink(unit, {}, doing[unit].target);
    live_hash_ += doing.hash(unit, keys_) + place.hash(unit, keys_) + vitals.hash(unit, keys_);
    if (journey[unit].active) walkers_.insert(unit);
    if (vitals[unit].status == Status::alive) put_on_map(unit);
    if (corpses_ && vitals[unit].status == Status::dead) corpses_->insert(unit, at, faction(unit));
  }
}

}  // namespace skirmish
