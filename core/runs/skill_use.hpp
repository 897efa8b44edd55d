#pragma once

#include <map>
#include <string>

#include "core/document/value.hpp"
#include "core/sim/ai/trace.hpp"

namespace skirmish {

class World;

/// What became of one skill in the decisions that weighed it.
struct SkillTally {
  using Counts = std::map<std::string, std::int64_t>;

  std::int64_t chosen = 0;
  Counts skipped;  ///< By why.
  Counts failed;   ///< Likewise: it was picked, but could not be used.
  Counts beaten;   ///< By the skill that was picked instead.

  void add(const SkillTally& other);
  [[nodiscard]] Value to_value() const;
};

/// By the name of a type, and then of a skill.
struct SkillUse {
  std::map<std::string, std::map<std::string, SkillTally>> types;

  void add(const World& world, const Deliberation& deliberation);
  void add(const SkillUse& other);
};

}  // namespace skirmish
