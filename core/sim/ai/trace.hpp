#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/base/ids.hpp"

namespace skirmish {

/// One named part of a candidate's rating, hate or rule.
struct Term {
  std::string name;
  std::int64_t value = 0;

  bool operator==(const Term&) const = default;
};

/// Something that a unit weighed: a skill, a target, a rule or a place.
struct Candidate {
  std::string choice;  ///< What it was a candidate for, such as "skill" or "melee target".
  std::string name;
  UnitId target = {};
  std::vector<Term> terms = {};
  std::optional<std::int64_t> total = {};
  std::string verdict = {};  ///< "chosen", or why not.
};

struct Roll {
  std::string purpose;
  std::int64_t value = 0;
  std::int64_t sides = 0;  ///< The value is from 0 to one less than this.
};

/// All that went into one turn of thought.
struct Deliberation {
  Tick tick = 0;
  Symbol reason = {};  ///< Set by the engine. Without one, it was a look round and not a decision.
  std::vector<UnitId> seen = {};
  std::vector<Candidate> candidates = {};
  std::vector<Roll> rolls = {};
  UnitId unit = {};

  /// Whether it is a decision, or a thought in which a script printed or ran a behaviour tree.
  [[nodiscard]] bool is_telling() const {
    return reason || std::any_of(candidates.begin(), candidates.end(), [](const Candidate& one) {
             return one.choice == "remark" || one.choice == "node";
           });
  }
};

/// The sink for one unit's deliberations. They are never state, and tracing changes nothing.
struct Trace {
  UnitId unit;
  std::vector<Deliberation> deliberations = {};
  /// Also those of every unit whose type `rates_skills`. The run must then have one thread.
  bool all_raters = false;
  bool everyone = false;  ///< Likewise, those of all units.
};

}  // namespace skirmish
