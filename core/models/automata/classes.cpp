#include "core/models/automata/classes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::automata {
namespace {

struct Classes {
  std::vector<Range> numbers;
  std::string_view code;
};

struct CodedClasses {
  std::vector<int> numbers;
  ClassCode code;
};

bool is_within(int number, const std::vector<Range>& ranges) {
  return std::ranges::any_of(
      ranges, [&](Range range) { return number >= range.low && number <= range.high; });
}

}  // namespace

Conduct conduct_of(int monster_class, const Row& row) {
  if (is_within(monster_class, {{100, 110}, {523, 523}})) return Conduct::trap;
  const bool is_gate = row["Attribute"] >= 51 && row["Attribute"] <= 58;
  const bool is_object =
      is_within(monster_class, {{131, 134}, {200, 200}, {278, 278}, {283, 283}, {288, 288}});
  return row["Attribute"] == 0 || is_gate || is_object ? Conduct::passive : Conduct::roams;
}

bool is_hunted(int monster_class, const Row& row) {
  return conduct_of(monster_class, row) == Conduct::roams && monster_class != 247 &&
         monster_class != 249 && monster_class != maya_class;
}

// MuEmu means to teach spells to the last two classes of Kundun and of the Necron as well, but a
// slip leaves them out.
ClassCode code_of(int monster_class) {
  using enum OwnAttack;
  static const std::vector<CodedClasses> all{
      {{66, 73}, {second_spell, 150, {17}}},
      {{77, 89, 95, 112, 118, 124, 130, 143, 433}, {second_spell, 150, {3}}},
      // Kalima's monsters, its Necrons, Kundun's illusions, and Kundun.
      {{144, 145, 146, 147, 148, 160, 174, 175, 176, 177, 178, 180, 182, 183, 184,
        185, 186, 188, 190, 191, 192, 193, 194, 196, 260, 261, 262, 263, 264, 266},
       {first_spell_or_hit, 17, {17}}},
      {{268, 269, 270, 271, 272, 274}, {first_spell_or_hit, 17}},
      {{149, 179, 187, 195, 265}, {first_or_second_spell, 17, {1, 17}}},
      {{273}, {first_or_second_spell, 17}},
      {{161, 181, 189, 197, 267}, {spell_and_blast, 150, {1, 17, 55, 200, 201, 202}}},
      {{275, 338}, {spell_and_blast, 150}},
      // Chaos Castle's wizards, the Doppelgangers, and Medusa.
      {{163, 165, 167, 169, 171, 173, 427}, {first_spell, 17, {17}}},
      {{529, 530, 533, 534, 535, 536, 537, 538, 539}, {aimed_first_spell, 50}},
      {{561}, {mostly_second_spell, 9, {9, 38, 238}}}};
  const auto found = std::ranges::find_if(all, [&](const CodedClasses& classes) {
    return std::ranges::count(classes.numbers, monster_class) > 0;
  });
  return found != all.end() ? found->code : ClassCode();
}

int first_minion_of(int monster_class) {
  static const std::map<int, int> minions{{161, 147}, {181, 177}, {189, 185}, {197, 193},
                                          {267, 263}, {275, 271}, {892, 890}, {selupan_class, 457}};
  const auto found = minions.find(monster_class);
  return found != minions.end() ? found->second : -1;
}

bool can_be_pushed(int monster_class) {
  static const std::vector<Range> fixed{{131, 134}, {204, 209}, {215, 219}, {275, 275},
                                        {277, 278}, {283, 283}, {286, 288}, {348, 348},
                                        {459, 462}, {524, 525}, {527, 528}};
  return !is_within(monster_class, fixed);
}

bool adds_a_hit(int monster_class) {
  return (monster_class >= 454 && monster_class <= 459) ||
         (monster_class >= 504 && monster_class <= 521) || monster_class == 562 ||
         monster_class == 563 || monster_class == 565 || monster_class == 892;
}

bool is_npc(int monster_class, const Row& row) {
  static const std::vector<Range> npcs{{204, 259}, {367, 371}, {375, 385}, {406, 408}, {415, 417},
                                       {450, 453}, {464, 465}, {467, 475}, {478, 479}, {492, 492},
                                       {522, 522}, {540, 547}, {566, 568}, {577, 579}};
  return row["Level"] == 0 || is_within(monster_class, npcs);
}

std::string_view own_code_of(int monster_class) {
  static const std::vector<Classes> all{
      {{{84, 99}, {111, 130}, {138, 143}, {428, 433}},
       "that in Blood Castle it turns on its last attacker at one action in ten"},
      {{{100, 110}, {523, 523}}, "that a trap with a range strikes only where its Dir points"},
      {{{162, 173}, {426, 427}}, "Chaos Castle's blasts and shrinking floor"},
      {{{247, 247}, {249, 249}}, "that a guard attacks only murderers"},
      {{{286, 288}}, "its part in the castle siege"},
      {{{504, 521}, {524, 528}},
       "the Imperial Guardian event, which gives it an AI unit and scales its stats"},
      {{{529, 539}},
       "the Doppelganger event, which gives it a march and skills, and scales its stats"}};
  const auto found = std::ranges::find_if(
      all, [&](const Classes& classes) { return is_within(monster_class, classes.numbers); });
  return found != all.end() ? found->code : "";
}

std::string class_text(int monster_class, const Row& row) {
  const std::string name = row.name();
  return fmt::format("class {}{}", monster_class, name.empty() ? "" : " (" + quote(name) + ")");
}

}  // namespace skirmish::automata
