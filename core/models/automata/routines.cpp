#include "core/models/automata/routines.hpp"

#include <algorithm>

namespace skirmish::automata {
namespace {

/// Selupan's skills go by their place in his row of the skill list, whatever their types.
enum class SelupanSkill : std::uint8_t {
  fall,
  poison,
  ice_storm,
  ice_strike,
  summon,
  heal,
  freeze,
  teleport,
  invincibility,
  rage
};

/// Each pattern has the first few of these.
constexpr std::array selupans_repertoire{SelupanSkill::poison,     SelupanSkill::ice_storm,
                                         SelupanSkill::ice_strike, SelupanSkill::teleport,
                                         SelupanSkill::freeze,     SelupanSkill::heal,
                                         SelupanSkill::summon,     SelupanSkill::invincibility};
struct Pattern {
  int skills;
  int rage;  // How many times his rage's bonus counts.
};
constexpr std::array<Pattern, 7> selupans_patterns{
    {{4, 0}, {5, 1}, {5, 2}, {6, 2}, {7, 3}, {7, 4}, {8, 4}}};

class Selupan {
 public:
  Selupan(Decision& decision, Progress& progress)
      : decision_(decision), world_(decision.world), progress_(progress) {}

  void act() {
    if (progress_.phase == 0) {
      progress_.phase = 1;
      return take_turn(SelupanSkill::fall);
    }
    if (const int phase = phase_by_life(); phase != progress_.phase) {
      progress_.phase = phase;
      enrage();
    }
    if (progress_.check_at < progress_.skill_at || decision_.is_teleporting()) return;
    Dice dice = world_.dice(decision_.self, "selupan");
    take_turn(selupans_repertoire[static_cast<std::size_t>(
        decision_.thinker.roll(dice, pattern().skills, "which of his pattern's skills"))]);
  }

 private:
  [[nodiscard]] const Pattern& pattern() const {
    return selupans_patterns[static_cast<std::size_t>(progress_.phase - 1)];
  }

  /// At exactly the last percentage he stays in the pattern that he has.
  [[nodiscard]] int phase_by_life() const {
    const auto& bounds = decision_.config.server.selupan_patterns;
    const std::int64_t percent = world_.hp(decision_.self) * 100 / world_.type(decision_.self).hp;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      if (percent > bounds[i]) return static_cast<int>(i) + 1;
    }
    return percent < bounds.back() ? 7 : progress_.phase;
  }

  /// Null if that place of his row is empty.
  [[nodiscard]] const SkillUnit* unit_of(SelupanSkill skill) const {
    const std::vector<SkillSlot>& slots = decision_.type_config.skills;
    const auto slot = std::ranges::find(slots, static_cast<int>(skill), &SkillSlot::place);
    return slot != slots.end() ? slot->unit : nullptr;
  }

  void use(SelupanSkill skill, UnitId recipient, Symbol added_hit = {}) {
    if (const SkillUnit* unit = recipient ? unit_of(skill) : nullptr)
      use_skill(decision_, *unit, recipient, added_hit);
  }

  /// A skill that needs a target and has none takes its turn all the same.
  void take_turn(SelupanSkill skill) {
    const auto& hits = decision_.config.selupan;
    const UnitId self = decision_.self;
    const UnitId target = decision_.target;
    progress_.skill_at = progress_.check_at + decision_.config.server.selupan_delay_ms;
    decision_.intent.reason = decision_.config.reasons.event_code;
    switch (skill) {
      case SelupanSkill::fall:
        return use(skill, target ? target : self, hits.fall);
      case SelupanSkill::poison:
        return use(skill, target, hits.poison);
      case SelupanSkill::ice_storm:
        return use(skill, target, hits.ice_storm);
      case SelupanSkill::ice_strike:
        return use(skill, target, hits.ice_strike);
      case SelupanSkill::freeze:
        return use(skill, target);
      case SelupanSkill::teleport:
        return use(skill, target ? target : self);
      case SelupanSkill::summon:
        if (!world_.silenced(self)) call_minion(decision_);
        return use(skill, self);
      default:
        return use(skill, self);
    }
  }

  /// The bonus is what the last element of type 6 in his rage would add to his damage. It lasts,
  /// whatever that element's time.
  void enrage() {
    const UnitId self = decision_.self;
    const Symbol rage = decision_.config.selupan.rage;
    const SkillUnit* unit = pattern().rage > 0 ? unit_of(SelupanSkill::rage) : nullptr;
    decision_.intent.reason = decision_.config.reasons.event_code;
    if (unit == nullptr)
      return decision_.thinker.emit({.kind = EffectKind::lift, .target = self, .name = rage});
    use(SelupanSkill::rage, self);
    const Range damage = world_.type(self).damage;
    const std::int64_t mean = (damage.low + damage.high) / 2 + world_.strength(self, rage);
    std::int64_t bonus = 0;
    for (const SkillElement* element : unit->elements) {
      if (element->type != SkillEffect::damage || element->repeats()) continue;
      bonus =
          element->is_percent() ? mean * element->signed_value() / 100 : element->signed_value();
    }
    decision_.thinker.emit(
        {.kind = EffectKind::state,
         .target = self,
         .name = rage,
         .amount = std::clamp(bonus, -limits::amount, limits::amount) * pattern().rage,
         .duration = never});
  }

  Decision& decision_;
  const World& world_;
  Progress& progress_;
};

void use_on_all_players(Decision& decision, SkillType type) {
  const Map& map = decision.world.map();
  const std::span<UnitId> found = decision.thinker.near(
      decision.here, std::max(map.width(), map.height()), decision.world.enemies_of(decision.self));
  // A skill with an area looks for units too, which would overwrite these.
  std::vector<UnitId> players(found.begin(), found.end());
  std::ranges::sort(players);
  decision.intent.reason = decision.config.reasons.event_code;
  for (const UnitId player : players) use_skill(decision, type, player);
}

/// She sends ice storms while her wave lives, and then her hands and the broken shower. She goes
/// with the last hand.
void direct_maya(Decision& decision, Progress& progress) {
  constexpr Milliseconds between_showers = 20'000;
  const auto is_alive = [&](UnitId unit) { return decision.world.alive(unit); };
  const TypeConfig& maya = decision.type_config;
  if (progress.phase == 0 && std::ranges::any_of(maya.wave, is_alive)) {
    Dice dice = decision.world.dice(decision.self, "ice_storm");
    if (decision.thinker.roll(dice, 10'000, "at most its rate for an ice storm") <=
        decision.config.server.ice_storm_rate)
      use_on_all_players(decision, over_the_map);
  } else if (progress.phase == 0) {
    progress.phase = 1;
    decision.intent.reason = decision.config.reasons.event_code;
    for (const UnitId hand : maya.hands)
      decision.thinker.emit({.kind = EffectKind::spawn, .target = hand});
  } else if (std::ranges::none_of(maya.hands, is_alive)) {
    decision.thinker.emit({.kind = EffectKind::dismiss, .target = decision.self});
  } else if (progress.check_at >= progress.skill_at) {
    progress.skill_at = progress.check_at + between_showers;
    use_on_all_players(decision, second_attack);
  }
}

}  // namespace

void follow_routine(Decision& decision, Progress& progress) {
  if (decision.type_config.routine == Routine::maya) return direct_maya(decision, progress);
  Selupan(decision, progress).act();
}

}  // namespace skirmish::automata
