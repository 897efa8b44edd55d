#pragma once

#include "core/scenario/load/setup.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::engine {

/// What a priority can ask that a unit is.
enum class Trait : std::uint8_t {
  stunned,
  afraid,
  silenced,
  asleep,
  channelling,
  shielded,
  reflecting
};
constexpr std::array<std::string_view, 7> choices(Trait /*tag*/) {
  return {"stunned", "afraid", "silenced", "asleep", "channelling", "shielded", "reflecting"};
}

/// The conditions that a priority can set both on its caster and on its target.
struct Conditions {
  std::vector<Trait> is;
  std::vector<Trait> is_not;
  int shield_below = 101;  ///< Percent, as is the next.
  int shield_above = -1;
  Symbol has_state;
  Symbol lacks_state;
  Symbol tag;

  [[nodiscard]] bool is_empty() const {
    return is.empty() && is_not.empty() && !reads_shield() && !has_state && !lacks_state && !tag;
  }
  [[nodiscard]] bool asks_about(Trait trait) const;
  [[nodiscard]] bool reads_shield() const;
  /// Why a living unit fails them, or null.
  [[nodiscard]] const char* fault_of(const World& world, UnitId unit, bool is_caster) const;
};

/// Reads the keys that begin with `prefix`. Only a target is asked for a tag.
[[nodiscard]] Conditions read_conditions(Setup& setup, TableReader& table,
                                         const std::string& prefix);

/// Whether a value is strictly between two percentages of its most. `above` is -1 for no bound.
[[nodiscard]] inline bool is_between(std::int64_t value, std::int64_t most, int above, int below) {
  if (most == 0) return above < 0;
  return value * 100 > most * above && value * 100 < most * below;
}

}  // namespace skirmish::engine
