#include <algorithm>

#include "core/models/pet/decision.hpp"
#include "core/models/pet/exchange.hpp"
#include "core/scenario/vocabulary.hpp"

// What a blow leaves on both parties, besides its damage.
namespace skirmish::pet {
namespace {

/// A blow can stagger if it takes at least this part of the victim's full life.
int stagger_divisor(int hit_class) {
  switch (hit_class) {
    case 2:
    case 6:
    case 10:
    case 11:
      return 8;
    case 4:
    case 8:
      return 32;
    case 5:
      return 64;
    default:
      return 16;
  }
}

class Sequels {
 public:
  Sequels(const Exchange& exchange, const Harm& harm)
      : exchange_(exchange),
        world_(exchange.world),
        ailments_(exchange.config.ailments),
        attacker_(exchange.attacker),
        victim_(exchange.victim),
        dice_(exchange.dice),
        harm_(harm),
        in_melee_(exchange.means() == Damage::Means::melee) {}

  void add(BlowResult& result) {
    if (in_melee_) prick(victim_.traits[Trait::thorns] * fine);
    if (result.event == vocabulary::block) hold(ailments_.blocking, victim_.profile.block_recovery);
    heal(victim_, harm_.absorbed, victim_.unit);
    if (result.event != vocabulary::hit) return;

    poison();
    chill_or_freeze();
    const bool stuns = stun();
    if (exchange_.damage != nullptr) result.knocks_back = knocks_back();
    if (stuns || staggers() || (exchange_.damage != nullptr && result.knocks_back))
      hold(ailments_.hit_recovery, victim_.profile.hit_recovery);
    if (exchange_.has_weapon()) {
      slow(attacker_, victim_);
      blind();
    }
    if (exchange_.pet_skill != nullptr) build_frenzy(exchange_.pet_skill->frenzy);
    if (!in_melee_) return;
    return_damage();
    steal_life();
    if (victim_.type_config != nullptr && victim_.type_config->slows_attackers)
      slow(victim_, attacker_);
  }

 private:
  void give(UnitId source, UnitId unit, Symbol state, Tick duration,
            std::int64_t strength = 1) const {
    Effect effect = state_effect(state, duration, unit);
    effect.source = source;
    effect.amount = strength;
    exchange_.blow.sequels->push_back(effect);
  }
  [[nodiscard]] Tick ticks(std::int64_t frames) const {
    return ticks_of(world_.scenario(), frames);
  }
  [[nodiscard]] bool outlasts(Symbol state, Tick duration) const {
    const StateTimer* timer = timer_of(world_, victim_.unit, state);
    return timer != nullptr && timer->until >= after(world_.now(), duration);
  }

  /// The victim is busy with an animation of its own, which no immunity to stun prevents.
  void hold(Symbol state, Tick duration) {
    if (duration > 0 && harm_.freeze == 0 && world_.strength(victim_.unit, ailments_.frozen) == 0)
      give(victim_.unit, victim_.unit, state, duration);
  }

  /// Poisons never add up. One that is at least as strong replaces the old one.
  void poison() {
    const std::int64_t rate = std::min(harm_[Element::poison], limits::amount);
    if (harm_.poisoning > 0 && rate > 0 && rate >= world_.strength(victim_.unit, ailments_.poison))
      give(attacker_.unit, victim_.unit, ailments_.poison, ticks(harm_.poisoning), rate);
  }

  /// Both only ever grow longer.
  void chill_or_freeze() {
    const Profile& profile = victim_.profile;
    const bool can_freeze = profile.elite == Elite::normal && !profile.mercenary;
    if (harm_.freeze > 0 && can_freeze && profile.cold_effect < 0) {
      const Tick duration = ticks(harm_.freeze / profile.rules.freeze_divisor);
      if (duration > 0 && !outlasts(ailments_.frozen, duration))
        give(profile.immobile ? victim_.unit : attacker_.unit, victim_.unit, ailments_.frozen,
             duration);
    }
    std::int64_t frames = std::max(harm_.chill, can_freeze ? 0 : harm_.freeze);
    if (frames == 0 || profile.cold_effect == 0) return;
    if (profile.elite != Elite::player && profile.cold_effect < 0)
      frames = std::max<std::int64_t>(frames / profile.rules.cold_divisor, 1);
    if (!outlasts(ailments_.cold, ticks(frames)))
      give(attacker_.unit, victim_.unit, ailments_.cold, ticks(frames), -profile.cold_effect);
    if (const auto effect =
            shatter_by_chill(exchange_.config, world_, attacker_.unit, victim_.unit, ticks(frames)))
      exchange_.blow.sequels->push_back(*effect);
  }

  /// Returns whether the victim is stunned by it.
  bool stun() {
    const Profile& profile = victim_.profile;
    const int longest = profile.mercenary ? profile.rules.longest_mercenary_stun : 250;
    if (harm_.stun == 0 || !dice_.passes(stun_chance(profile))) return false;
    give(attacker_.unit, victim_.unit, ailments_.stunned,
         ticks(std::min<std::int64_t>(harm_.stun, longest)));
    return !world_.wards_off(victim_.unit, ailments_.stunned);
  }

  bool knocks_back() {
    if (!victim_.profile.can_be_knocked_back) return false;
    if (dice_.passes(exchange_.damage->knockback)) return true;
    return attacker_.traits[Trait::knockback] > 0 && exchange_.has_weapon() &&
           dice_.passes(victim_.profile.knockback_chance);
  }

  /// Three times in eight from the least damage that can, three in four from twice that, and always
  /// from four times that, or if the victim is stunned.
  bool staggers() {
    const Damage* damage = exchange_.damage;
    if (victim_.profile.hit_recovery == 0 || (damage != nullptr && !damage->staggers)) return false;
    if (world_.strength(victim_.unit, ailments_.stunned) != 0) return true;
    if (harm_.total() < fine || harm_.total() == harm_[Element::poison]) return false;
    const std::int64_t taken = against_life(harm_.total(), victim_.traits) *
                               stagger_divisor(damage != nullptr ? damage->hit_class : 0);
    const std::int64_t life = world_.type(victim_.unit).hp * fine;
    if (taken < life || (taken < 2 * life && dice_.below(2) == 0)) return false;
    return taken >= 4 * life || dice_.below(4) != 0;
  }

  void slow(const Party& by, const Party& whom) {
    constexpr int frames = 750;
    const int most = whom.profile.elite == Elite::normal && !whom.profile.mercenary ? 90 : 50;
    if (const std::int64_t percent = by.traits[Trait::slow]; percent > 0)
      give(by.unit, whom.unit, ailments_.slowed, ticks(frames),
           std::min<std::int64_t>(percent, most));
  }

  /// The further the roll is under the chance, the higher the level of Dim Vision.
  void blind() {
    if (attacker_.type_config == nullptr) return;  // Only the tables say how long blindness lasts.
    const std::int64_t value = attacker_.traits[Trait::blinding];
    if (value == 0 || !victim_.profile.can_be_blinded || victim_.profile.elite != Elite::normal)
      return;
    const std::vector<int>& lengths = attacker_.type_config->blindness;
    std::int64_t chance =
        5 * (world_.type(attacker_.unit).level + 4 * value - world_.type(victim_.unit).level + 6);
    chance = std::clamp<std::int64_t>(in_melee_ ? chance : chance / 3, 1, 99);
    const std::int64_t margin = chance - dice_.below(100);
    if (margin <= 0 || lengths.empty()) return;
    const int frames = lengths[std::min(static_cast<std::size_t>(margin / 5), lengths.size() - 1)];
    give(attacker_.unit, victim_.unit, ailments_.blind,
         ticks(frames / victim_.profile.rules.curse_divisor));
  }

  void build_frenzy(const std::vector<Effect>& stages) {
    if (stages.empty()) return;
    const auto held = std::ranges::find_if(stages, [&](const Effect& stage) {
      return world_.strength(attacker_.unit, stage.name) != 0;
    });
    const Effect& next = held == stages.end() ? stages[0] : *std::min(held + 1, stages.end() - 1);
    give(attacker_.unit, attacker_.unit, next.name, next.duration);
  }

  /// Physical damage to the attacker.
  void prick(std::int64_t amount) {
    if (amount <= 0 || attacker_.unit == victim_.unit) return;
    const UnitId unit = attacker_.unit;
    const std::int64_t resistance =
        std::max<std::int64_t>(world_.stat(unit, Stat::resist_physical) / 100, -100);
    const std::int64_t left =
        std::max<std::int64_t>(amount - world_.stat(unit, Stat::defence) * fine, 0);
    exchange_.blow.sequels->push_back(
        {EffectKind::wound, victim_.unit, unit, ailments_.thorns,
         points_of(fine_percent_of(left, 100 - resistance), attacker_.traits, dice_)});
  }

  /// Players and mercenaries get an eighth of it.
  void return_damage() {
    const std::int64_t percent = victim_.traits[Trait::thorns_percent];
    const bool is_spared = attacker_.profile.elite == Elite::player || attacker_.profile.mercenary;
    if (percent > 0)
      prick(fine_percent_of(harm_[Element::physical], is_spared ? (percent + 4) / 8 : percent));
  }

  /// Returns the part of a fine amount that the unit has no room for.
  std::int64_t heal(const Party& party, std::int64_t amount, UnitId source) {
    if (amount <= 0) return 0;
    const std::int64_t missing = world_.type(party.unit).hp - world_.hp(party.unit);
    const std::int64_t gained =
        std::min(amount, fine_percent_of(missing * fine, 100 + party.traits[Trait::life_percent]));
    if (const std::int64_t points = points_of(gained, party.traits, dice_); points > 0) {
      const Symbol skill = exchange_.blow.skill != nullptr ? exchange_.blow.skill->name : Symbol();
      exchange_.blow.sequels->push_back({EffectKind::leech, source, party.unit, skill, points});
    }
    return amount - gained;
  }

  /// A Blood Golem's. Its boss has a share, and all that the golem has no room for.
  void steal_life() {
    const TypeConfig* thief = attacker_.type_config;
    if (thief == nullptr || thief->life_steal == 0) return;
    const std::int64_t drained =
        std::min(fine_percent_of(harm_[Element::physical], victim_.profile.drain),
                 world_.hp(victim_.unit) * fine);
    const std::int64_t stolen = fine_percent_of(drained, thief->life_steal);
    const UnitId boss = boss_of(world_, attacker_.unit);
    const std::int64_t lacks =
        world_.alive(boss) ? (world_.type(boss).hp - world_.hp(boss)) * fine : 0;
    const std::int64_t share =
        std::clamp<std::int64_t>(lacks, 0, fine_percent_of(stolen, thief->boss_share));
    const std::int64_t spare = heal(attacker_, stolen - share, attacker_.unit);
    if (world_.alive(boss)) heal({exchange_.config, world_, boss}, share + spare, attacker_.unit);
  }

  const Exchange& exchange_;
  const World& world_;
  const decltype(Config::ailments)& ailments_;
  const Party& attacker_;
  const Party& victim_;
  Dice& dice_;
  const Harm& harm_;
  bool in_melee_;
};

}  // namespace

void add_sequels(const Exchange& exchange, const Harm& harm, BlowResult& result) {
  Sequels(exchange, harm).add(result);
}

}  // namespace skirmish::pet
