#pragma once

#include <string>
#include <vector>

#include "core/models/pet/params.hpp"

// Why a pet may do less than its author meant. `run` says it of types, and `lint` of rows too.
// Each fault is the end of a sentence about the pet.
namespace skirmish::pet {

/// What its parameters keep a pet with a boss from doing.
[[nodiscard]] std::vector<std::string> leash_faults(const Params& params);

/// For a pet none of whose gathered skills has an aitype that is ever chosen. Empty if it can fight
/// all the same. `has_attack` is whether the first skill of skills.txt is gathered.
[[nodiscard]] std::string fight_fault(const Params& params, bool has_attack);

/// Whether a summoning skill gives its `sumskill` of this number only for formulas to read.
[[nodiscard]] bool is_for_synergy(const Row& summoning, int number);

inline constexpr const char* only_monstats_skills =
    R"("gather_type" (aip3) takes only the skills of monstats)";

}  // namespace skirmish::pet
