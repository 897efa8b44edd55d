#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "core/models/pet/damage.hpp"
#include "core/models/pet/tables/calc.hpp"
#include "core/models/pet/tables/rows.hpp"

namespace skirmish::pet {

struct SkillLevel {
  int total = 0;
  int base = 0;  ///< Without items.
};

/// What formulas can ask about the unit that has a skill. Keys are in lower case.
struct Caster {
  int level = 1;
  std::map<std::string, SkillLevel> skills;
  std::map<std::string, int> stats;
  const Caster* boss = nullptr;

  /// Its own level, or else its boss's.
  [[nodiscard]] SkillLevel level_of(const std::string& skill) const;
  [[nodiscard]] int stat(const std::string& name) const;
};

/// A row of skills.txt at one level, for one caster. For its damage, a row of missiles.txt will do.
class LearnedSkill {
 public:
  LearnedSkill(Rows& rows, Row row, SkillLevel level, const Caster& caster)
      : rows_(rows), row_(row), level_(level), caster_(caster) {}

  [[nodiscard]] const Row& row() const { return row_; }
  [[nodiscard]] const Caster& caster() const { return caster_; }
  [[nodiscard]] int level() const { return level_.total; }
  /// Another skill, or a missile, at the same level.
  [[nodiscard]] LearnedSkill with_skill(const Row& row) const {
    return {rows_, row, level_, caster_};
  }
  [[nodiscard]] LearnedSkill with_missile(const Row& row) const {
    LearnedSkill missile = with_skill(row);
    missile.is_missile_ = true;
    return missile;
  }

  /// The value of a formula's cell. What can't be evaluated is 0, with a warning.
  [[nodiscard]] int calc(const std::string& column) const;
  /// The value of a name for its parameters, such as "ln12".
  [[nodiscard]] int term(const std::string& name) const { return from_params(name).value_or(0); }

  /// Fine, with synergies, and for `elemental` the caster's mastery. Poison's is for one frame.
  [[nodiscard]] Range physical() const;
  [[nodiscard]] Range elemental() const;
  [[nodiscard]] bool has_damage() const { return physical().high + elemental().high > 0; }
  /// The part of its caster's own blow that it deals, in 128ths.
  [[nodiscard]] int weapon_share() const;
  /// Of its element's effect, in frames.
  [[nodiscard]] int length() const;
  /// Its bonus to the attack rate. For a monster that is in points, and not a percentage.
  [[nodiscard]] int to_hit() const;

 private:
  /// Bounds the work of formulas that refer to each other.
  struct Effort {
    int depth = 0;
    int cells = 0;
  };

  [[nodiscard]] int calc(const std::string& column, Effort& effort) const;
  [[nodiscard]] int look_up(const d2::Reference& reference, Effort& effort) const;
  [[nodiscard]] int of_missile(const d2::Reference& reference, Effort& effort) const;
  [[nodiscard]] int named(const std::string& name, Effort& effort) const;
  [[nodiscard]] std::optional<int> from_params(const std::string& name) const;
  [[nodiscard]] std::int64_t fine_damage(const std::string& base, const std::string& step,
                                         const std::string& synergy, Effort& effort) const;
  [[nodiscard]] std::int64_t fine_elemental(bool most, bool with_mastery, Effort& effort) const;
  [[nodiscard]] int length(Effort& effort) const;
  [[nodiscard]] int to_hit(Effort& effort) const;

  Rows& rows_;
  Row row_;
  SkillLevel level_;
  const Caster& caster_;
  bool is_missile_ = false;
};

}  // namespace skirmish::pet
