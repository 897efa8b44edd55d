#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "core/scenario/definitions.hpp"
#include "core/sim/ai/watch_list.hpp"

// The server's tables once they are checked and linked: group, unit, automaton, element, skill.
// Enumerators have the numbers that the files use.
namespace skirmish::automata {

/// AI ticks and delays are kept in these, as on a server, so that the scenario's tick length
/// doesn't stretch them.
using Milliseconds = std::int64_t;
inline constexpr Milliseconds forever = Milliseconds{1} << 60U;

/// Whose behaviour to reproduce: the description's, or a family of servers' with its quirks.
enum class Evaluator : std::uint8_t { spec, muemu, webzen };
constexpr std::array<std::string_view, 3> choices(Evaluator /*tag*/) {
  return {"spec", "muemu", "webzen"};
}

enum class State : std::uint8_t { normal, move, attack, heal, avoid, help, special, event };
inline constexpr std::size_t state_count = 8;
constexpr std::array<std::string_view, state_count> choices(State /*tag*/) {
  return {"normal", "move", "attack", "heal", "avoid", "help", "special", "event"};
}

enum class Transition : std::uint8_t {
  no_enemy = 0,
  in_enemy = 1,
  out_enemy = 2,
  die_enemy = 3,
  dec_hp = 4,
  dec_hp_per = 5,
  immediately = 6,
  agro_up = 7,
  agro_down = 8,
  group_summon = 10,
  group_heal = 11,
  support_heal = 12,
};

struct Rule {
  Transition type = Transition::no_enemy;
  State next = State::normal;
  int rate = 0;
  std::int64_t value = 0;
  Milliseconds delay = 0;
  Symbol name;  ///< Its path in the scenario.
  Symbol reason;
  std::uint32_t probe = 0;
  bool hidden = false;  ///< From servers, by its priority.
};

/// For each state, its rules in the order in which they are tried. Those that can't fire are left
/// out.
using Automaton = std::array<std::vector<Rule>, state_count>;

/// Where a monster's target is: the sum of what holds, or 0 without a target. At exactly the attack
/// range, both hold.
using Reach = std::size_t;
inline constexpr Reach within_range = 1;
inline constexpr Reach beyond_range = 2;

/// For each state and reach, the rule that fires whatever else holds; or null.
using SureRules = std::array<std::array<const Rule*, 4>, state_count>;
[[nodiscard]] SureRules find_sure_rules(const Automaton& automaton);

enum class ElementType : std::uint8_t {
  idle = 1,
  move = 11,
  move_to = 12,
  group_move = 13,
  attack = 21,
  area_attack = 22,
  special_attack = 23,
  heal_self = 31,
  heal_group = 32,
  flee = 41,
  heal_ally = 51,
  summon_member = 62,
  immunity = 64,
  reinforce = 65,
  teleport = 66,
  attack_pattern = 67,
  change_ai = 68,
};

struct AiElement {
  ElementType type = ElementType::idle;
  int success_rate = 0;
  int target_type = 0;
  int x = 0;
  int y = 0;
};

struct AiUnit {
  int number = 0;
  Milliseconds delay = 0;
  const Automaton* automaton = nullptr;
  std::array<const AiElement*, state_count> elements{};
  SureRules sure_rules{};
};

enum class SkillEffect : std::uint8_t {
  stun = 0,
  life = 2,
  mana = 3,
  defence = 5,
  damage = 6,
  revive = 8,
  push = 9,
  strip_buff = 14,
  skill_immunity = 16,
  blink = 17,
  double_hit = 18,
  poison = 19,
  hit = 20,
  full_immunity = 21,
};

struct SkillElement {
  SkillEffect type = SkillEffect::stun;
  int success_rate = 0;
  std::int64_t seconds = 0;  ///< ContinuanceTime.
  int change = 0;            ///< IncAndDecType.
  std::int64_t value = 0;    ///< IncAndDecValue.
  int magic = 0;             ///< NullifiedMagic: a skill's number, or a delay in milliseconds.
  Symbol state;              ///< What it applies, if it lasts.
                             /// What MuEmu applies instead, for a change above 0 and for one below.
  std::array<Symbol, 2> muemu_states = {};

  [[nodiscard]] bool repeats() const { return change > 100; }
  [[nodiscard]] bool is_percent() const { return change % 100 < 10; }
  /// The value with the sign that `change` gives it, or 0 if `change` is none of the known ones.
  [[nodiscard]] std::int64_t signed_value() const {
    const int form = change > 100 ? change - 100 : change;
    if (form == 1 || form == 11) return value;
    return form == 2 || form == 12 ? -value : 0;
  }
  /// One change of life or mana.
  [[nodiscard]] Effect change_effect() const {
    Effect effect{.kind = EffectKind::mana, .amount = signed_value(), .percent = is_percent()};
    if (type == SkillEffect::life) {
      effect.kind = effect.amount < 0 ? EffectKind::drain : EffectKind::heal;
      effect.amount = std::max(effect.amount, -effect.amount);
    }
    return effect;
  }
};

/// Only Webzen's servers know `view`, which is 2 and 3.
enum class Scope : std::int8_t { one = -1, circle = 0, box = 1, view = 2 };

struct SkillUnit {
  Symbol action;
  int target_type = 0;
  Scope scope = Scope::one;
  int scope_value = 0;
  std::vector<const SkillElement*> elements;  ///< Those without an effect are left out.
};

/// The skill types that elements ask for.
enum SkillType : int {
  first_attack = 0,
  second_attack = 1,
  third_attack = 2,
  healing = 21,
  summoning = 30,
  over_the_map = 31,
};

struct SkillSlot {
  int type = 0;
  const SkillUnit* unit = nullptr;
  int place = 0;  ///< In its row, from 0.
};

/// When a class of monster runs another AI unit.
struct Schedule {
  const AiUnit* unit = nullptr;
  /// Ticks at which the override starts and ends, in turn.
  std::vector<Tick> changes;
};

struct Group {
  int number = 0;
  std::vector<UnitId> members;  ///< By guid.
  UnitId leader;
};

struct Params {
  Evaluator evaluator = Evaluator::spec;
  Milliseconds period = 100;
  Tick viewport_period = 1;
  WatchRules viewport{.range = 10, .needs_sight = false, .slots = 20, .first_value = 1000};
  int target_range = 7;
};

enum class Conduct : std::uint8_t { roams, trap, passive };
constexpr std::array<std::string_view, 3> choices(Conduct /*tag*/) {
  return {"roams", "trap", "passive"};
}

/// What the servers' default AI goes by.
struct Nature {
  Conduct conduct = Conduct::roams;
  int view_range = 5;
  int attack_type = 0;
  Milliseconds attack_delay = 1000;
  Milliseconds move_delay = 400;
  bool flees = false;
  int leash = 30;  ///< How far from its start it may wander.
};

/// A player's spell, as a monster casts it.
struct Spell {
  enum class Form : std::uint8_t {
    nothing,
    on_target,
    round_caster,
    round_aim,
    summon,
    physical_immunity,
    magic_immunity
  };

  Form form = Form::nothing;
  int radius = 0;  ///< With its edge.
  std::size_t most_victims = 1;
  Symbol action = {};  ///< None for one that only hits.
  int number = 0;      ///< The game's, or 0 if the monster never casts it.
};

/// How a class without attack skills attacks. Its spells count from the first.
enum class OwnAttack : std::uint8_t {
  hit,
  first_spell,
  second_spell,
  first_spell_or_hit,
  first_or_second_spell,
  aimed_first_spell,    ///< An area lies round the target, and not round the caster.
  mostly_second_spell,  ///< Likewise aimed.
  spell_and_blast,      ///< One of the second to seventh, and then a blast.
};

/// The boss that an event's code directs, besides its AI.
enum class Routine : std::uint8_t { none, selupan, maya };

/// What a type of monster, or one member of a group, is.
struct TypeConfig {
  Params params;
  int monster_class = -1;
  OwnAttack own_attack = OwnAttack::hit;
  int attack_range = 1;
  int move_range = 3;
  std::array<const AiUnit*, 4> ai{};  ///< StartAI, AI1, AI2 and AI3.
  Nature nature;  ///< For the default AI, which it runs while it has no AI unit.
  std::vector<SkillSlot> skills;
  std::vector<Schedule> schedules;  ///< The last that is active decides.
  const Group* group = nullptr;
  bool returns = true;       ///< Whether its group can summon it back.
  bool regenerates = false;  ///< Whether it respawns by its class's RegenTime.
  std::vector<Tile> waypoints;
  /// A call brings the first of each list that is not alive.
  std::vector<std::vector<UnitId>> reinforcements;
  std::array<Symbol, 2> immunities;  ///< The states of element 64: physical, then magic.
  int map = -1;
  std::vector<Spell> spells;
  std::vector<Symbol> summons;  ///< Its skills that each call one class.
  bool leaves_with_summoner = false;
  Routine routine = Routine::none;
  std::vector<UnitId> wave;  ///< Maya's, as are the hands.
  std::vector<UnitId> hands;

  /// Whether it attacks by its skill list, and so casts no spell.
  [[nodiscard]] bool has_attack_skills() const {
    return std::ranges::any_of(skills, [&](const SkillSlot& slot) {
      return slot.type == first_attack || params.evaluator == Evaluator::webzen;
    });
  }
};

}  // namespace skirmish::automata
