#include <algorithm>

#include "core/models/automata/classes.hpp"
#include "core/models/automata/decision.hpp"
#include "core/models/automata/formula.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::automata {
namespace {

constexpr int aims_at_enemy = 1;

/// Whether `tile` is in a box that is 3 tiles wide and lies along the line from `from` toward
/// `toward`, from `behind` tiles back to `length` ahead.
bool in_box(Tile from, Tile toward, int behind, int length, Tile tile) {
  const Tile axis = toward - from;
  const Tile offset = tile - from;
  const std::int64_t scale = squared_distance(from, toward);
  const std::int64_t along = std::int64_t{axis.x} * offset.x + std::int64_t{axis.y} * offset.y;
  const std::int64_t across = std::int64_t{axis.x} * offset.y - std::int64_t{axis.y} * offset.x;
  const int limit = along >= 0 ? length : behind;
  if (scale == 0) return tile == from;
  return along * along <= scale * limit * limit && 4 * across * across <= 9 * scale;
}

/// One skill unit's work on one recipient.
class Casting {
 public:
  Casting(Decision& decision, const SkillUnit& skill, UnitId recipient)
      : decision_(decision),
        world_(decision.world),
        skill_(skill),
        recipient_(recipient),
        dice_(world_.dice(decision.self, "skill_element")
                  .fork(world_.keys().units[recipient.raw()])) {}

  void apply_elements() {
    for (const SkillElement* element : skill_.elements) {
      if (decision_.thinker.roll(dice_, 100, "a skill element's SuccessRate") <=
          element->success_rate)
        apply(*element);
    }
  }

  void run(Symbol added_hit) {
    const Map& map = world_.map();
    const bool hostile = world_.is_enemy(decision_.self, recipient_);
    if (hostile && (map.safe(decision_.here) || map.safe(world_.tile(recipient_)))) return;
    apply_elements();
    if (skill_.target_type == aims_at_enemy && adds_a_hit(decision_.type_config.monster_class) &&
        recipient_ != decision_.self)
      emit({.kind = EffectKind::strike, .target = recipient_, .name = added_hit});
  }

 private:
  void apply(const SkillElement& element) {
    switch (element.type) {
      case SkillEffect::stun:
        return start(element.state, recipient_,
                     element.seconds < 0 ? never : ticks(element.seconds));
      case SkillEffect::life:
      case SkillEffect::mana:
        return change(element);
      case SkillEffect::defence:
        return modify(element, world_.type(recipient_).stats[Stat::defence]);
      case SkillEffect::damage:
        return modify(element, mean_damage());
      case SkillEffect::revive:
        return emit({.kind = EffectKind::revive,
                     .target = recipient_,
                     .at = spot_within(decision_, dice_, element.value < 0 ? 10 : element.value)});
      case SkillEffect::push:
        return push(element);
      case SkillEffect::strip_buff:
        return strip_buff(element.magic);
      case SkillEffect::skill_immunity:
        return start(element.state, decision_.self, immunity_time(element));
      case SkillEffect::blink:
        return teleport(decision_, spot_within(decision_, dice_, 5), skill_.action);
      case SkillEffect::double_hit:
        hit(400);
        return hit(1000);
      case SkillEffect::poison:
        return poison(element);
      case SkillEffect::hit:
        return hit_or_kill(element);
      case SkillEffect::full_immunity:
        if (decision_.config.type_config(world_.type_id(recipient_)) == nullptr) return;
        return start(element.state, recipient_, immunity_time(element));
    }
  }

  [[nodiscard]] Tick ticks(std::int64_t seconds) const {
    return world_.scenario().ticks_for(seconds * 1000);
  }

  [[nodiscard]] Tick immunity_time(const SkillElement& element) const {
    if (decision_.runs(Evaluator::webzen)) return ticks(element.seconds / 1000);
    return decision_.runs(Evaluator::muemu) && element.seconds < 0 ? never : ticks(element.seconds);
  }

  void emit(Effect effect, int delay_ms = 0) {
    if (!effect.name) effect.name = skill_.action;
    if (delay_ms > 0) effect.due = after(world_.now(), world_.scenario().ticks_for(delay_ms));
    decision_.thinker.emit(effect);
  }

  void hit(int delay_ms) { emit({.kind = EffectKind::strike, .target = recipient_}, delay_ms); }

  void start(Symbol state, UnitId unit, Tick duration, std::int64_t strength = 1,
             int delay_ms = 0) {
    if (duration <= 0) return;
    emit({.kind = EffectKind::state,
          .target = unit,
          .name = state,
          .amount = strength,
          .duration = duration},
         delay_ms);
  }

  /// Once now; if it repeats, again in each of the next T - 1 seconds.
  void change(const SkillElement& element) {
    Effect effect = element.change_effect();
    if (effect.amount == 0) return;
    effect.target = recipient_;
    emit(effect);
    if (element.repeats()) {
      const std::int64_t duration =
          (element.seconds - 1) * world_.scenario().state(element.state).period;
      const auto length = static_cast<Tick>(std::clamp<std::int64_t>(duration, 0, never));
      if (!decision_.runs(Evaluator::muemu)) return start(element.state, recipient_, length);
      // MuEmu takes the first change for a percentage from then on.
      const Vitals& vitals = world_.vitals[recipient_];
      const std::int64_t current = element.type == SkillEffect::life ? vitals.hp : vitals.mana;
      const std::int64_t first =
          element.is_percent() ? current * element.signed_value() / 100 : element.signed_value();
      if (first != 0)
        start(element.muemu_states[first > 0 ? 0 : 1], recipient_, length, std::abs(first));
    }
  }

  void modify(const SkillElement& element, std::int64_t base) {
    const std::int64_t value = element.signed_value();
    const std::int64_t amount = element.is_percent() ? base * value / 100 : value;
    if (amount == 0 || element.repeats() || element.seconds <= 0) return;
    if (!decision_.runs(Evaluator::muemu))
      return start(element.state, recipient_, ticks(element.seconds), amount);
    // MuEmu counts the modifier down each second, in place of its time.
    const Tick second = ticks(1);
    const Tick duration =
        amount > 0 ? ticks(std::min(amount, limits::amount)) : second - world_.now() % second;
    start(element.muemu_states[amount > 0 ? 0 : 1], recipient_, duration, amount);
  }

  /// A monster's own, or that of a player's first attack.
  [[nodiscard]] std::int64_t mean_damage() const {
    const UnitType& type = world_.type(recipient_);
    Range damage = type.damage;
    const auto attack = std::ranges::find_if(
        type.skills, [&](Symbol name) { return world_.scenario().skill(name)->is_attack(); });
    if (attack != type.skills.end()) damage = world_.scenario().skill(*attack)->amount;
    return std::min((damage.low + damage.high) / 2 + type.stats[Stat::attack], limits::amount);
  }

  void strip_buff(int skill_number) {
    constexpr int greater_defence = 27;
    constexpr int greater_damage = 28;
    if (skill_number != greater_defence && skill_number != greater_damage) return;
    const Stat stat = skill_number == greater_defence ? Stat::defence : Stat::attack;
    emit({.kind = EffectKind::dispel, .target = recipient_, .amount = static_cast<int>(stat)});
  }

  void push(const SkillElement& element) {
    constexpr std::int64_t short_way = 2;
    std::int64_t tiles = element.value < 1 ? 3 : element.value;
    if (decision_.config.short_push.contains(world_.type_id(recipient_)))
      tiles = std::min(tiles, short_way);
    emit({.kind = EffectKind::push, .target = recipient_, .amount = tiles}, element.magic);
  }

  void poison(const SkillElement& element) {
    if (!resists(world_, recipient_, Stat::resist_poison, dice_))
      start(element.state, recipient_, ticks(element.value), 1, element.magic);
  }

  void hit_or_kill(const SkillElement& element) {
    const bool deadly = element.change != -1 && element.value != -1 &&
                        !decision_.config.items.contains(
                            {world_.type_id(recipient_), element.change, element.value});
    if (!deadly) return hit(element.magic);
    emit({.kind = EffectKind::wound, .target = recipient_, .amount = 100, .percent = true},
         element.magic);
  }

  Decision& decision_;
  const World& world_;
  const SkillUnit& skill_;
  UnitId recipient_;
  Dice dice_;
};

const SkillUnit* choose_skill(const Decision& decision, SkillType type) {
  const std::vector<SkillSlot>& slots = decision.type_config.skills;
  const auto count = std::ranges::count(slots, int{type}, &SkillSlot::type);
  if (count == 0) return nullptr;
  Dice dice = decision.world.dice(decision.self, "skill");
  std::int64_t skip = decision.thinker.roll(dice, count, "which skill");
  for (const SkillSlot& slot : slots) {
    if (slot.type == type && skip-- == 0) return slot.unit;
  }
  return nullptr;
}

}  // namespace

bool has_skill(const Decision& decision, SkillType type) {
  const std::vector<SkillSlot>& slots = decision.type_config.skills;
  return std::ranges::find(slots, int{type}, &SkillSlot::type) != slots.end();
}

Tile spot_within(const Decision& decision, Dice& dice, std::int64_t range) {
  constexpr int draws = 100;
  const auto suits = [&](Tile tile) {
    return decision.world.can_walk_to(decision.here, tile) && !decision.world.map().safe(tile);
  };
  return find_random_tile(dice, decision.here, std::min<std::int64_t>(range, limits::map_side),
                          draws, suits)
      .value_or(decision.here);
}

void use_skill(Decision& decision, SkillType type, UnitId recipient) {
  if (const SkillUnit* skill = recipient ? choose_skill(decision, type) : nullptr)
    use_skill(decision, *skill, recipient);
}

void use_skill_on_ally(Decision& decision, SkillType type, UnitId ally) {
  const SkillUnit* skill = ally ? choose_skill(decision, type) : nullptr;
  if (skill == nullptr) return;
  decision.thinker.act(skill->action, ally);
  Casting(decision, *skill, ally).apply_elements();
}

void use_skill(Decision& decision, const SkillUnit& skill, UnitId recipient, Symbol added_hit) {
  const World& world = decision.world;
  if (world.silenced(decision.self)) {
    if (recipient == decision.target) strike(decision, 1);
    return;
  }
  const Tile aim = world.tile(recipient);
  const int aims_at_caster = decision.runs(Evaluator::webzen) ? 5 : 2;
  if (skill.target_type == aims_at_caster && recipient == decision.target)
    recipient = decision.self;
  decision.thinker.act(skill.action, recipient);
  if (skill.scope == Scope::one) return Casting(decision, skill, recipient).run(added_hit);

  // Servers take the box from SkillElect.hit, whatever the ScopeValue.
  constexpr int stock_box = 10;
  const bool has_stock_box = skill.scope == Scope::box && !decision.runs(Evaluator::spec);
  int range = has_stock_box ? stock_box : skill.scope_value;
  if (skill.scope == Scope::view) range = decision.type_config.params.viewport.range;
  const auto covers = [&](UnitId unit) {
    const Tile tile = world.tile(unit);
    if (skill.scope == Scope::view) return axis_distance(decision.here, tile) <= range;
    if (skill.scope == Scope::circle) return nearer_than(decision.here, tile, range);
    return in_box(decision.here, aim, has_stock_box ? 1 : 0, range, tile);
  };
  const std::span<UnitId> enemies =
      decision.thinker.in_area(decision.here, range + 2, world.enemies_of(decision.self), covers);
  std::sort(enemies.begin(), enemies.end());
  for (const UnitId enemy : enemies) Casting(decision, skill, enemy).run(added_hit);
}

}  // namespace skirmish::automata
