#include "core/sim/combat/resolver.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/shields.hpp"

namespace skirmish {
namespace {

constexpr unsigned kind_shift = 59;

std::int64_t amount_of(const Effect& effect, std::int64_t current) {
  return effect.percent ? current * effect.amount / 100 : effect.amount;
}

}  // namespace

Resolver::Resolver(World& world, engine::TickState& tick_state, Movement& movement,
                   Population& population)
    : world_(world),
      tick_state_(tick_state),
      movement_(movement),
      population_(population),
      status_effects_(world, tick_state, movement),
      ground_effects_(world, tick_state) {}

void Resolver::queue(const Effect& effect) {
  if (effect.due <= world_.now()) return effects_.push_back(effect);
  // Kept in an order that doesn't depend on how an area's victims were found.
  engine::CompactVector<Effect>& delayed = world_.timers.edit(effect.source).delayed;
  delayed.insert(std::ranges::upper_bound(delayed, effect.target, {}, &Effect::target), effect)
      ->made = world_.now();
  tick_state_.timers.add(effect.source, effect.due);
}

void Resolver::take_over(EffectList& effects) {
  if (effects.empty()) return;
  if (thoughts_.first == thoughts_.second) thoughts_.first = effects_.heads().size();
  if (effects_.empty() && !effects.has_later(world_.now())) {
    effects_.swap(effects);
  } else {
    for (std::size_t i = 0; i < effects.heads().size(); ++i) queue(effects[i]);
    effects.clear();
  }
  thoughts_.second = effects_.heads().size();
  if (thoughts_.first == thoughts_.second) thoughts_ = {};
}

void Resolver::run() {
  due_.clear();
  tick_state_.timers.take(world_.now(), [&](UnitId unit) { due_.push_back(unit); });
  if (due_.size() > 1) {
    std::sort(due_.begin(), due_.end());
    due_.erase(std::unique(due_.begin(), due_.end()), due_.end());
  }
  for (const UnitId unit : due_) {
    release_delayed(unit);
    status_effects_.pulse(unit, effects_);
  }

  if (world_.has_grounds()) ground_effects_.pulse(effects_);

  run_effects(EffectKind::message, EffectKind::wound);
  for (const Death& death : deaths_) population_.kill(death.unit, death.killer, death.skill);
  deaths_.clear();
  if (world_.scenario().uses.reactions) status_effects_.end_broken();
  run_effects(EffectKind::leech, EffectKind::restart);
  if (!knockbacks_.empty()) knock_back();
  foiled_.clear();
  thoughts_ = {};
  effects_.clear();

  for (const UnitId unit : due_) {
    status_effects_.expire(unit);
    if (world_.scenario().uses.shields) engine::regenerate_shield(world_, tick_state_, unit);
    population_.check_timers(unit);
  }
  if (world_.now() >= regenerates_at_) regenerate();
}

void Resolver::release_delayed(UnitId unit) {
  const auto is_due = [&](const Effect& effect) { return effect.due <= world_.now(); };
  const engine::CompactVector<Effect>& delayed = world_.timers[unit].delayed;
  if (std::none_of(delayed.begin(), delayed.end(), is_due)) return;
  for (const Effect& effect : delayed) {
    if (is_due(effect) && world_.alive_since(effect.made).contain(effect.target))
      effects_.push_back(effect);
  }
  world_.timers.edit(unit).delayed.erase_if(is_due);
}

[[gnu::always_inline]] inline std::uint64_t Resolver::rank_of(
    const EffectList::Head& effect) const {
  return static_cast<std::uint64_t>(effect.kind()) << kind_shift |
         world_.dice(effect.source, "initiative").bits() >> (64 - kind_shift);
}

void Resolver::order_effects(EffectKind first, EffectKind last) {
  std::array<std::uint32_t, choices(EffectKind{}).size() + 1> starts{};
  for_each_loaded(
      effects_.heads(),
      [&](const EffectList::Head& effect) { world_.vitals.prefetch(effect.source); },
      [&](const EffectList::Head& effect) {
        if (effect.kind() < first || effect.kind() > last) return;
        turns_.push_back(rank_of(effect) >> 32U << 32U |
                         static_cast<std::uint32_t>(&effect - effects_.heads().data()));
        ++starts[static_cast<std::size_t>(effect.kind()) + 1];
      });
  if (turns_.size() < 2) return;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sort_turns_(turns_, [&](std::uint64_t turn) {
    const std::size_t kind = turn >> kind_shift;
    const std::uint64_t roll = turn << (64 - kind_shift) >> 37U;
    return starts[kind] + (roll * (starts[kind + 1] - starts[kind]) >> 27U);
  });

  const auto whole_rank = [&](std::uint64_t turn) {
    return std::tuple(rank_of(effect_of(turn)), effect_of(turn).source, effect_of(turn).target,
                      turn);
  };
  for (auto run = turns_.begin(), end = run; run != turns_.end(); run = end) {
    while (++end != turns_.end() && *end >> 32U == *run >> 32U) {
    }
    if (end - run > 1)
      std::sort(run, end,
                [&](std::uint64_t a, std::uint64_t b) { return whole_rank(a) < whole_rank(b); });
  }
}

void Resolver::run_effects(EffectKind first, EffectKind last) {
  if (!effects_.has_any(first, last)) return;
  if (effects_.heads().size() == 1) {
    if (foiled_.empty() || !is_foiled(0)) apply(effects_[0], 0);
    return;
  }
  order_effects(first, last);
  int repeat = 0;
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    if (i + 12 < turns_.size()) {
      load_soon(&effect_of(turns_[i + 12]));
      world_.prefetch_fighter(effect_of(turns_[i + 6]).source);
      world_.prefetch_fighter(effect_of(turns_[i + 6]).target);
    }
    const Effect effect = effects_[static_cast<std::uint32_t>(turns_[i])];
    const bool again = i > 0 && turns_[i] >> 32U == turns_[i - 1] >> 32U &&
                       effect.source == effect_of(turns_[i - 1]).source &&
                       effect.target == effect_of(turns_[i - 1]).target;
    repeat = again ? repeat + 1 : 0;
    if (foiled_.empty() || !is_foiled(static_cast<std::uint32_t>(turns_[i]))) apply(effect, repeat);
  }
  recycle(turns_);
}

void Resolver::apply(const Effect& effect, int repeat) {
  const UnitId target = effect.target;
  const bool needs_life = effect.kind != EffectKind::message && effect.kind != EffectKind::revive &&
                          effect.kind != EffectKind::spawn && effect.kind != EffectKind::consume &&
                          effect.kind < EffectKind::dismiss;
  if (needs_life && !world_.alive(target)) {
    if (effect.kind == EffectKind::state && world_.vitals[target].status == Status::dead &&
        world_.scenario().state(effect.name).shatters)
      population_.fade(target);
    return;
  }
  const Vitals& vitals = world_.vitals[target];
  switch (effect.kind) {
    case EffectKind::message:
      return tick_state_.tell(
          {NoticeKind::message, target, effect.source, effect.name, effect.amount});
    case EffectKind::pay:
      return;  // With the intent.
    case EffectKind::consume:
      return consume(effect);
    case EffectKind::heal:
    case EffectKind::swell:
    case EffectKind::leech:
      return heal(effect, amount_of(effect, vitals.hp));
    case EffectKind::mana:
      world_.edit(world_.vitals, target)->mana = std::clamp<std::int64_t>(
          vitals.mana + amount_of(effect, vitals.mana), 0, world_.type(target).mana);
      return;
    case EffectKind::recharge:
      return recharge(effect);
    case EffectKind::drain:
      wound(effect, std::min(amount_of(effect, vitals.hp), vitals.hp - 1));
      return;
    case EffectKind::strike:
      strike(effect, repeat);
      if (!sequels_.empty()) [[unlikely]]
        carry_out_sequels();
      return;
    case EffectKind::wound:
      wound(effect, amount_of(effect, vitals.hp));
      return;
    case EffectKind::dispel:
    case EffectKind::lift:
      return status_effects_.dispel(effect);
    case EffectKind::state:
      return status_effects_.apply(effect);
    case EffectKind::push:
      return push(effect, repeat);
    case EffectKind::teleport:
      return teleport(target, centre(effect.at), effect.name);
    case EffectKind::revive:
      if (vitals.status != Status::dead && vitals.status != Status::gone) return;
      return population_.enter(target, Entry::revive, effect.at, effect.source);
    case EffectKind::spawn:
      return population_.enter(target, Entry::spawn, {}, effect.source);
    case EffectKind::summon:
      return population_.summon(target, *world_.skill(target, effect.name), effect.at);
    case EffectKind::dismiss:
      return population_.leave(target);
    case EffectKind::restart:
      return restart(target, effect.name);
  }
}

void Resolver::restart(UnitId unit, Symbol event) {
  status_effects_.start_over(unit);
  ground_effects_.clear(unit);
  world_.rouse(unit);
  if (!world_.timers[unit].cooldowns.empty()) world_.timers.edit(unit).cooldowns.clear();
  for (const UnitId summon : world_.summons_of(unit)) {
    population_.leave(summon);
    restart(summon, event);
  }
  if (!world_.scenario().triggers.empty()) restarts.push_back({unit, event});
}

/// Whether an effect comes from a thought that lost the race for a corpse.
bool Resolver::is_foiled(std::size_t effect) const {
  return effect >= thoughts_.first && effect < thoughts_.second &&
         std::ranges::count(foiled_, effects_.heads()[effect].source) > 0;
}

void Resolver::consume(const Effect& effect) {
  if (world_.vitals[effect.target].status != Status::dead) return foiled_.push_back(effect.source);
  population_.fade(effect.target);
  tick_state_.record({vocabulary::consume, effect.source, effect.target, effect.name});
}

void Resolver::heal(const Effect& effect, std::int64_t amount) {
  const std::int64_t hp = world_.vitals[effect.target].hp;
  const std::int64_t most =
      effect.kind == EffectKind::swell ? limits::amount : world_.type(effect.target).hp;
  const std::int64_t gained = std::max<std::int64_t>(std::min(amount, most - hp), 0);
  world_.edit(world_.vitals, effect.target)->hp += gained;
  if (effect.kind == EffectKind::swell) world_.rouse(effect.target);
  tick_state_.count(effect.source, Counter::healing_done, gained);
  tick_state_.count(effect.target, Counter::healing_received, gained);
  tick_state_.record({vocabulary::heal, effect.source, effect.target, effect.name, gained});
  tick_state_.tell({NoticeKind::healed, effect.target, effect.source, effect.name, gained});
}

void Resolver::recharge(const Effect& effect) {
  const std::int64_t full = world_.type(effect.target).shield.full;
  if (full == 0 || effect.amount <= 0) return;
  world_.set_shield(effect.target,
                    std::min(world_.shield(effect.target) + std::min(effect.amount, full), full));
}

void Resolver::regenerate() {
  const std::int64_t start_ms = std::int64_t{world_.now()} * world_.scenario().tick_ms;
  const std::int64_t seconds = (start_ms + world_.scenario().tick_ms) / 1000 - start_ms / 1000;
  const std::int64_t next_second_ms = (start_ms / 1000 + seconds + 1) * 1000;
  regenerates_at_ = static_cast<Tick>(
      std::min<std::int64_t>((next_second_ms - 1) / world_.scenario().tick_ms, never));
  if (seconds == 0) return;
  const auto gain = [&](engine::Rate rate) {
    return rate.between(start_ms / 1000, start_ms / 1000 + seconds);
  };
  population_.regenerating().for_each([&](UnitId unit) {
    const UnitType& type = world_.type(unit);
    if (world_.vitals[unit].hp == type.hp && world_.vitals[unit].mana == type.mana) return;
    const std::int64_t life =
        world_.has_state_that(unit, &StateDef::stops_regeneration) ? 0 : gain(type.hp_regen);
    const auto vitals = world_.edit(world_.vitals, unit);
    vitals->hp = std::max(vitals->hp, std::min(type.hp, vitals->hp + life));
    vitals->mana = std::min(type.mana, vitals->mana + gain(type.mana_regen));
  });
}

void Resolver::set(UnitId unit, const Order& order) {
  if (!world_.alive(unit)) return;
  tick_state_.record({.kind = vocabulary::set, .unit = unit, .aspect = Aspect::mind});
  world_.rouse(unit);
  if (order.hp) world_.edit(world_.vitals, unit)->hp = *order.hp;
  if (order.mana) world_.edit(world_.vitals, unit)->mana = *order.mana;
  if (order.shield && world_.scenario().uses.shields)
    engine::set_shield(world_, tick_state_, unit, *order.shield);
  if (order.at) teleport(unit, *order.at, {});
  if (order.hp == 0) population_.kill(unit, {}, {});
}

void Resolver::resume(UnitId unit) {
  status_effects_.resume(unit);
  if (world_.scenario().uses.shields) engine::await_shield(world_, tick_state_, unit, world_.now());
  for (const Effect& effect : world_.timers[unit].delayed) tick_state_.timers.add(unit, effect.due);
}

}  // namespace skirmish
