#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/document/edit.hpp"
#include "core/replay/lockstep.hpp"

namespace skirmish::replay {

/// What one unit had in mind in one tick.
struct Account {
  Value reason;
  Value notes = Value::table();  ///< The fields that its model shows beside a reason.
  /// Where it was walking: a table of `to` or `follow`. None if it stood, or the replay doesn't
  /// say.
  Value heading;
  std::vector<Value> events;  ///< Those by or on the unit.
};

/// After the tick that the cursor played last. Empty if there is no such unit.
[[nodiscard]] Account account_of(const Cursor& cursor, const std::string& name);

struct MetricChange {
  std::string name;
  std::int64_t a = 0;
  std::int64_t b = 0;
  std::int64_t scale = 1;
};

struct ReplayDiff {
  /// Nothing if the replays are identical. If one is the other's prefix, it has no unit, and the
  /// field "ticks"; likewise "winner" if only that differs. A change of sides has the field
  /// "faction". Two traces may also differ only in their `outcome_difference`.
  std::optional<Difference> first;
  Aspect aspect = Aspect::behaviour;  ///< Of `first`.
  std::vector<Difference> others;     ///< In the same tick.
  Account a;
  Account b;
  /// Where minds first differed, if that was before `first`: its unit's, or else anyone's.
  std::optional<Difference> mind;
  /// Those of the two accounts' words that `b` has under a new name.
  std::map<std::string, std::string> renamed;

  Leeway leeway;
  std::vector<std::string> idle_names;  ///< Those of the leeway that fit nothing.
  /// The player's last inputs up to `first`, in `a`, or if that has none, in `b`.
  std::vector<Value> inputs;
  /// The first input that the two don't share, if it comes by then and both have inputs.
  std::optional<Difference> changed_input;

  std::vector<DocumentChange> scenario;
  std::vector<MetricChange> metrics;
  /// Fields that could not be compared.
  std::vector<std::string> only_in_a;
  std::vector<std::string> only_in_b;

  [[nodiscard]] bool identical() const { return !first; }
};

/// Compares behaviour, and with `strict` minds too, which both must then hold whole.
///
/// Hashes lead to the tick, and values are compared from there. Where the field lists differ,
/// values are compared throughout, and a behaviour field of `a` that `b` lacks is a difference.
/// `given` adds to the leeway that `b` states, or else `a`. A trace that is cut is identical to
/// nothing.
[[nodiscard]] ReplayDiff diff(const Replay& a, const Replay& b, bool strict,
                              const Leeway& given = {});

}  // namespace skirmish::replay
