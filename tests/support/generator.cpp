#include "tests/support/generator.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/base/dice.hpp"
#include "core/base/geometry.hpp"
#include "core/base/text.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

/// Fills in templates. `<3..9>` is a number, `<a|b>` a choice, `<@>` a floor tile, and `<x>` and
/// `<y>` one's parts.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : dice_(scramble(seed)) {}

  std::string scenario() {
    add("tick_ms = <20|40|40|100|250>\nticks = <60..260>\nstop = '<never|one_side_left>'\ncombat = "
        "'<native|native|standard>'\n");
    add_map();
    add(R"([factions]
a = { b = 'aggressive', c = '<aggressive|neutral|friendly>' }
b = { a = '<aggressive|aggressive|neutral>', c = '<aggressive|neutral>' }
c = { a = '<aggressive|friendly>', b = '<aggressive|neutral>' }
[states]
daze = { duration_ms = <1..1500>, <stun = true|stun = true|stun = true, breaks_on_damage = true|fear = true|fear = true, breaks_on_damage = true|silence = true> }
dread = { duration_ms = <1..2500>, <fear|silence|stun> = true }
venom = { duration_ms = <1..4000>, pulse_damage = <0..30>, pulse_ms = <1..900>, speed_percent = <-100..50>, max_stacks = <1..3> }
ward = { duration_ms = <1..4000>, defence = <0..20>, pulse_heal = <0..9><||, absorb = 70|, reflect_percent = 150> }
[skills]
slash = { kind = 'melee', damage = [<0..20>, <20..60>], cooldown_ms = <0..1200>, steal = <0|0|50><||, interrupt_ms = 700><||, hits = 3><||, knockback = 2><||, bonus.big = 25> }
dart = { kind = 'ranged', range = <2..12>, damage = <1..40>, state = '<daze|venom>', cost = <0..9><||, cast_ms = 400><||, speed = 9|, speed = 30, homing = false><|||, channel_ms = 900, pulse_ms = 230> }
blast = { kind = 'area', radius = <1..4>, damage = <1..90>, element = 'fire', recovery_ms = <0..900><||, cast_ms = 700><|||, speed = 7|, shape = 'cone'|, shape = 'line'><||, friendly_fire = true><|||, knockback = 5|, state = 'dread'|, channel_ms = 1000> }
pool = { kind = 'ground', radius = <1..3>, <damage = 9|damage = 9, speed = 9|heal = 9|state = 'venom'>, pulse_ms = <1..500>, duration_ms = <500..3000> }
mend = { kind = 'heal', heal = <1..80>, cost = <0..9><|||, channel_ms = 600, pulse_ms = 30> }
shield = { kind = 'buff', state = 'ward' }
call = { kind = 'summon', summon = 'imp', cap = <1..3> }
leap = { kind = 'teleport', range = <2..12>, cooldown_ms = 3000 }
goad = { kind = 'hate', taunt_ms = <1..2000> }
pass = { kind = 'hate', range = 20, transfer_percent = <1..100> }
[tactics]
turn_ms = <250..600>
[bot]
free_for_all = <true|false>
items.vest = { kind = '<armour|health>', at = <@>, respawn_ms = <0..3000> }
[types]
imp = { model = 'script', hp = <1..60>, tags = 'big', skills = ['slash'], solid = <true|false> }
)");
    add_type("man", "script",
             "skills = ['slash', '<dart|blast|pool>', '<mend|shield|call|leap|goad>', 'pass'], ai "
             "= { role = "
             "'<tank|healer|damage|kiter>' }");
    add_type("wolf", "hate",
             "damage = <1..50>, skills = ['<dart|blast|pool|mend|shield|call>'], ai = { kind = "
             "'<beast|humanoid>', watchful = <true|false>, chase_range = <12..40>, escape_rate = "
             "<0|0.5|1>, assist_range = <0|0|6>, holds_range = <true|false>, reset_clears = "
             "<true|false>, "
             "reset_grace_ms = <0|900>, turns_from_immune = <true|false>, turns_from_controlled = "
             "<true|false><||, hate_decay = 9|, hate_decay_percent = 20> }");
    add_type("ogre", "hate",
             "damage = <1..50>, skills = ['dart', 'blast', 'pool', 'slash'], immune_to = "
             "[<|'stun'|'interrupt', 'venom'|'taunt', 'fire'|'fear', 'knockback'|'silence'>], "
             "ai.priorities = [{ cast = 'blast', <once = true|fight_ms_above = 1500|has_state = "
             "'venom'|target_is_not = 'asleep'|target_tag = 'big'> }, "
             "{ cast = 'dart', <pick = 'random'|pick = 'second'|pick = 'farthest'|target_casting = "
             "true> }, "
             "{ cast = 'pool', <lacks_state = 'ward'|victim_state = 'venom', victim_stacks = 1> }, "
             "{ cast = 'slash' }]");
    add_type("dog", "pet",
             "skills = ['slash', '<dart|blast|pool|mend|shield|call|leap>'], ai = { boss = 'lord', "
             "swarm_cutoff = <0..2>, choose_type = <0|1>, leash_distance = <5..30> }");
    add_type("pawn", "tactics",
             "skills = ['slash', '<dart|blast|pool|mend|shield|goad>'], ai = { move_range = "
             "<1..5>, stance = "
             "'<offensive|defensive|cowardly>'<||, hold_range = 2>, passes_allies = <true|false>, "
             "heal_allies_below = <0|90>, buffs_allies = <true|false>, answers_attacks = "
             "<true|false> }");
    add_type("marine", "bot",
             "ai = { memory = '<lists|single>', weapons = ['<pistol|shotgun|rocket|plasma>'] }");
    add_type("orc", "automata",
             "damage = <1..50>, ai = { unit = 1, attack_range = <1..4>, evaluator = "
             "'<spec|muemu|webzen>' }");
    const bool has_lua = dice_.below(4) == 0;
    if (has_lua) add_lua();
    add_automata();
    add("[[spawn]]\nname = 'lord'\ntype = 'man'\nfaction = 'a'\nat = <@>\n");
    add("[[spawn]]\nname = 'group'\nmodel = 'automata'\ngroup = 1\nfaction = '<b|c>'\n");
    for (const std::string& type :
         words(std::string("man wolf ogre dog pawn marine orc") + (has_lua ? " elf" : ""))) {
      add("[[spawn]]\nname = '" + type + "'\n");
      add("type = '" + type +
          (type == "dog" ? "'\nfaction = 'a'\n" : "'\nfaction = '<a|b|b|c>'\n"));
      add("count = <1|2|3|5|40>\nat = 'anywhere'\nwait = <false|false|false|true>\n<respawn_ms = "
          "0|respawn_ms = 900|#>\n");
      add("[[script]]\ntick = <0..59>\nunit = '" + type +
          "'\n<do = 'spawn'|do = 'spawn'|do = 'leave'|do = 'logout'\ndelay_ms = 300|do = 'set'\nhp "
          "= 0|do = 'set'\nhp = 1>\n");
    }
    add("[[script]]\ntick = <0..59>\nunit = 'lord'\ndo = 'patrol'\npoints = [<@>, <@>]\n");
    add("[[script]]\ntick = <0..59>\nunit = 'lord'\ndo = 'set'\nat = <@>\n");
    add("[[script]]\nwhen = { <event = 'death', count = 2|unit = 'man', hp_below = 60> }\nunit = "
        "'wolf'\nafter_ms = <0..900>\n<do = 'spawn'|do = 'apply'\nstate = 'daze'>\n");
    add("[[script]]\ntick = <0..59>\nunit = '<man|wolf|dog|pawn|marine|orc|group>'\ndo = "
        "'apply'\nstate = '<dread|daze|ward>'\n");
    add("[[script]]\ntick = <0..59>\nunit = 'man'\ndo = 'cast'\nskill = 'pass'\ntarget = 'lord'\n");
    return text_;
  }

  std::string scripted_fight() {
    add("tick_ms = <20|40|100>\nticks = <200..500>\n");
    add_map();
    add(R"(factions = { a.b = 'aggressive', b.a = '<aggressive|aggressive|neutral>' }
[states]
daze = { duration_ms = <1..2900>, <stun = true|stun = true|stun = true, breaks_on_damage = true|fear = true|silence = true> }
ward = { duration_ms = <200..3000>, immune_to = ['fire'], max_stacks = <1..2><||, absorb = 30|, reflect_percent = 50> }
[skills]
slash = { kind = 'melee', damage = <1..20>, cooldown_ms = <0..2500><||, interrupt_ms = 700|, recovery_ms = 900><||||, knockback = 2|, state = 'daze'> }
dart = { kind = 'ranged', range = <2..12>, damage = <1..20>, cooldown_ms = <300..3000><|, cost = 9><|, element = 'fire'><|||, state = 'daze'><|||, cast_ms = 400|, speed = 9><||||, channel_ms = 1000, pulse_ms = 300> }
blast = { kind = 'area', radius = <1..4>, damage = 20, cooldown_ms = <500..4000> }
pool = { kind = 'ground', radius = <1..3>, damage = 3, duration_ms = <1000..3000>, cooldown_ms = 5000 }
mend = { kind = 'heal', heal = 30, cost = <0..9>, cooldown_ms = <0..3000> }
shield = { kind = 'buff', state = 'ward', cooldown_ms = <0..3000> }
call = { kind = 'summon', summon = 'imp', cap = 1, cooldown_ms = 2000 }
[types]
imp = { model = 'script', hp = 20, skills = ['slash'], solid = <true|false> }
)");
    for (const std::string type : {"p", "q", "r", "s"}) {
      add(type +
          " = { model = 'script', hp = <30..400>, mana = 30, mana_regen = <0..5>, hp_regen = "
          "<0|0|3>, solid = <true|true|false>, speed = <0|2|5|9>, "
          "<||immune_to = ['fire'], ><||shield = 20, shield_regen = 9, shield_delay_ms = 300, >");
      if (type == "q" && dice_.below(4) == 0) {
        add("skills = ['shield', 'call'], ai = { fight = true, role = '<none|healer|kiter>', "
            "priorities = [{ cast = 'shield', <target_casting = true|victim_state = 'ward'|"
            "target_is = 'stunned'|target_shield_below = 50> }, "
            "{ cast = 'call'<|, on = 'target'> }]");
      } else if (dice_.below(2) == 0) {
        add("skills = ['<slash|dart>'], ai = { fight = true<|||, keep_distance = 3|, "
            "sight_range = 6|, reaction_ms = 300>");
      } else {
        add("skills = ['slash', 'dart', '<blast|pool|mend|shield|call>'], ai = { fight = true, "
            "role = '<none|none|tank|healer|damage|kiter>'<|||, focus = 'imp'|, focus = 'q'>, "
            "priorities = [{ cast = 'dart'<|, chance = 30|, once = true|, fight_ms_above = "
            "2000|, hp_below = 60|, mana_above = 50|, target_hp_below = 70|, "
            "targeted = true|, enemy_within = 3|, target_casting = true|, has_state = 'ward'|, "
            "pick = 'random'|, pick = 'farthest'|, is = 'shielded'|, target_is = "
            "'channelling'|, target_is_not = 'afraid'|, target_shield_below = 50|, target_is = "
            "'reflecting'> }]");
      }
      add(", period_ms = <40|160|200|700> } }\n");
    }
    for (const std::string type : {"p", "q", "r", "s"}) {
      add(fmt::format("[[spawn]]\nname = '{0}'\ntype = '{0}'\nfaction = '{1}'\n", type,
                      type < "r" ? "a" : "b"));
      add("count = <1|1|2|6>\nat = 'anywhere'\n<respawn_ms = 900|#>\n");
      add("[[script]]\ntick = <0..199>\nunit = '" + type +
          "'\n<do = 'set'\nhp = 1|do = 'set'\nhp = 0|do = 'set'\nmana = 0|do = 'apply'\nstate = "
          "'ward'|do = 'spawn'>\n");
    }
    add("[[script]]\ntick = <0..199>\nunit = 'r'\ndo = 'set'\nat = <@>\n");
    add("[[script]]\ntick = <0..199>\nunit = 'p'\ndo = 'attack'\ntarget = 's'\n");
    return text_;
  }

 private:
  void add(std::string_view pattern) {
    for (std::size_t open = pattern.find('<'); open != std::string_view::npos;
         open = pattern.find('<')) {
      const std::size_t close = pattern.find('>');
      text_ += pattern.substr(0, open);
      text_ += draw(pattern.substr(open + 1, close - open - 1));
      pattern.remove_prefix(close + 1);
    }
    text_ += pattern;
  }

  std::string draw(std::string_view what) {
    if (what == "@" || what == "x")
      place_ = floor_[static_cast<std::size_t>(dice_.below(std::ssize(floor_)))];
    if (what == "@") return fmt::format("[{}, {}]", place_.x, place_.y);
    if (what == "x" || what == "y") return std::to_string(what == "x" ? place_.x : place_.y);
    if (const std::size_t dots = what.find(".."); dots != std::string_view::npos)
      return std::to_string(dice_.between(present(parse_integer(what.substr(0, dots))),
                                          present(parse_integer(what.substr(dots + 2)))));
    const std::vector<std::string_view> options = split(what, '|');
    return std::string(options[static_cast<std::size_t>(dice_.below(std::ssize(options)))]);
  }

  void add_map() {
    const std::int64_t width = dice_.between(10, 36);
    const std::int64_t height = dice_.between(10, 24);
    const std::int64_t walls = dice_.between(0, 35);
    text_ += "map.rows = [\n";
    for (Tile t; t.y < height; ++t.y) {
      text_ += '\'';
      for (t.x = 0; t.x < width; ++t.x) {
        const std::int64_t roll = dice_.below(100);
        const char open = roll > 96 ? '+' : '.';
        text_ += roll < walls ? '#' : open;
        if (roll >= walls) floor_.push_back(t);
      }
      text_ += "',\n";
    }
    text_ += "]\n";
  }

  void add_type(const std::string& name, const std::string& model, const std::string& rest) {
    add(name + " = { model = '" + model +
        "', hp = <1|40|150|400|2000000000>, mana = <9..60>, hp_regen = <0|0|7|0.6>, speed = "
        "<2|4|5|9|40>, "
        "attack_rate = <1..200>, solid = <true|true|true|false>, corpse_ms = <0|500|60000>, "
        "<|||||shield = 90, |shield = 30, shield_regen = 12.5, |shield = 60, shield_regen = 40, "
        "shield_delay_ms = 700, shield_defence = 2, >"
        "<|||||||reflect_percent = 40, ><||tags = 'big', >" +
        rest + " }\n");
  }

  void add_lua() {
    add_type("elf", "lua", "skills = ['<dart|blast|slash>', 'slash'], ai.script = 'elf.lua'");
    add(R"([lua.scripts]
'elf.lua' = '''
local elf = { memory = { blows = 0 }, reasons = { "wait", "fight", "flee" } }
function elf.think(me, memory)
  memory.blows = memory.blows + #me:attackers()
  local enemy = me:enemies(<2..14>)[1]
  if me:step_out() then return me:because("flee") end
  if not enemy then return me:because("wait") end
  if memory.blows % <2..5> == 1 then
    me:because("flee")
    return me:flee_from(enemy)
  end
  me:because("fight")
  me:attack(enemy)
end
return elf
'''
)");
  }

  void add_automata() {
    add(R"([mu]
monster.1 = { Level = 9, HP = <1..900>, DamageMin = 5, DamageMax = 40, Defense = 2, AttackRate = 90, DefenseRate = 9, MoveRange = <0..5>, AttackRange = <1..5>, MoveSpeed = <100..600>, RegenTime = <0..3> }
skill.1 = { Type1 = 0, Unit1 = 1, Type2 = 21, Unit2 = 1, Type3 = 30, Unit3 = 1 }
unit.1 = { Automata = 1, DelayTime = <0..300>, ElementNormal = 0, ElementMove = 1, ElementAttack = 2, ElementHeal = 3 }
skill_unit.1 = { TargetType = 1, ScopeType = <-1..1>, ScopeValue = <1..6>, Slot1 = 1, Slot2 = 2 }
skill_element.1 = { Type = <0|2|5|6|8|9|16|17|18|19|20|21>, ContinuanceTime = <1..3>, IncAndDecType = <1|2|11|12|102|111>, IncAndDecValue = <1..30> }
skill_element.2 = { Type = <8|9|18> }
)");
    for (int i = 0; i < 4; ++i) {
      add(
          fmt::format("element.{} = {{ Type = <{}>, SuccessRate = <50..100>, TargetType = 50, X = "
                      "<x>, Y = <y> }}\n",
                      i,
                      std::array{"1|11|12", "11|12|13", "21|21|22|67",
                                 "32|41|51|62|64|66"}[static_cast<std::size_t>(i)]));
      add(
          fmt::format("group.1.member.{} = {{ Monster = 1, Rank = 0, StartAI = 1, CreateType = "
                      "<0|1>, RegenType = <-1..1>, X = <x>, Y = <y> }}\n",
                      i));
      for (int priority = 0; priority < 3; ++priority) {
        add(fmt::format(
            "automata.1.state.{}.priority.{} = {{ TransitionType = <{}>, NextState = <0..3>, "
            "TransitionRate = <30..100>, TransitionValue = <0..100>, DelayTime = <0..600> }}\n",
            i, priority,
            std::array{"4|5|7|8|10|11|12", "0|1|2", "6"}[static_cast<std::size_t>(priority)]));
      }
    }
  }

  Dice dice_;
  std::string text_;
  std::vector<Tile> floor_;
  Tile place_;
};

}  // namespace

std::string generate_scenario(std::uint64_t seed) { return Generator(seed).scenario(); }
std::string generate_scripted_fight(std::uint64_t seed) { return Generator(seed).scripted_fight(); }

}  // namespace skirmish::test
