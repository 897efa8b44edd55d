#include "core/models/pet/tables/dead_ends.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/models/pet/tables/skills.hpp"

namespace skirmish::pet {

std::vector<std::string> leash_faults(const Params& params) {
  constexpr int nearest_offscreen = 19;
  std::vector<std::string> faults;
  if (params.leash_distance == 0)
    faults.emplace_back(
        "never fights while its boss lives, as its leash_distance (aip1) is 0; the stock pets have "
        "30");
  if (params.warp_distance < nearest_offscreen) {
    faults.push_back(fmt::format(
        "warps again and again once it has warped, as its warp_distance (aip1(N)) is {} and a warp "
        "lands at least {} squares from the boss; the stock pets have 30",
        params.warp_distance, nearest_offscreen));
  }
  return faults;
}

std::string fight_fault(const Params& params, bool has_attack) {
  if (suits_mode_attack(static_cast<AiType>(params.mode_attack_type))) return "";
  if (!has_attack) {
    return "can't fight: it has no mode attack, and no gathered skill with an aitype; set aip4 and "
           "aip4(N) to 4 for a melee attack, or give a skill an aitype";
  }
  if (params.choose_type == Params::roll) return "";
  return "can't fight: its only skill is the first of skills.txt, which has no aitype and is only "
         "the last resort of a roll; set aip3(H) to 1, or give the skill an aitype";
}

bool is_for_synergy(const Row& summoning, int number) {
  const std::string skill = lowercase(summoning.text(fmt::format("sumskill{}", number)));
  const Value* level = summoning.cell(fmt::format("sumsk{}calc", number));
  return skill == lowercase(summoning.name()) ||
         (level != nullptr &&
          lowercase(level->as_text()).find("'" + skill + "'") != std::string::npos);
}

}  // namespace skirmish::pet
