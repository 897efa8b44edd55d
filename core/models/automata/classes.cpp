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

/// The classes of Kundun that MuEmu teaches its spells.
std::vector<Range> spell_casters() {
  return {{161, 161}, {181, 181}, {189, 189}, {197, 197}, {267, 267}};
}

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
         monster_class != 249;
}

// MuEmu means to teach all seven of Kundun's classes six spells, but a slip leaves out the last
// two.
OwnAttack own_attack_of(int monster_class) {
  if (is_within(monster_class, spell_casters())) return OwnAttack::spell_and_blast;
  return monster_class == 275 || monster_class == 338 ? OwnAttack::blast : OwnAttack::hit;
}

std::string_view own_code_of(int monster_class) {
  static const std::vector<Classes> all{
      {spell_casters(), "its summons, its immunities and its poison"},
      {{{144, 149}, {160, 160}, {174, 196}, {260, 274}, {331, 337}},
       "the spells of Kalima's monsters"},
      {{{66, 66},
        {73, 73},
        {77, 77},
        {89, 89},
        {95, 95},
        {112, 112},
        {118, 118},
        {124, 124},
        {130, 130},
        {143, 143},
        {433, 433},
        {561, 561}},
       "its choice of spells"},
      {{{162, 173}, {426, 427}}, "Chaos Castle's blasts and shrinking floor"},
      {{{247, 247}, {249, 249}}, "that a guard attacks only murderers"},
      {{{286, 288}}, "its part in the castle siege"},
      {{{362, 364}}, "Maya's ice storm and broken shower, and the waves before each hand"},
      {{{459, 462}}, "Selupan's attack patterns, rage and eggs"},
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
