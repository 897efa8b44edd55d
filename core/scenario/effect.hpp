#pragma once

#include <array>
#include <string_view>

#include "core/base/geometry.hpp"
#include "core/base/ids.hpp"

namespace skirmish {

/// What one unit can do to the world. The effects of a tick resolve in this order.
enum class EffectKind : std::uint8_t {
  message,  ///< Tells `target` the word `name` and the number `amount`.
  pay,      ///< The cost and cooldown of the skill `name`. Only a thought can emit it.
  consume,  ///< Uses up the target's corpse. If another was first, the thought has no other effect.
  heal,     ///< Adds `amount` life.
  swell,    ///< As `heal`, but past the target's full life.
  mana,     ///< Adds `amount` mana, which may be negative.
  recharge,  ///< Adds `amount` to the target's shield.
  drain,     ///< Takes `amount` life, but never the last point.
  strike,    ///< A blow of `amount`, or else of the skill `name`'s or the source's own damage.
  wound,     ///< Takes `amount` life, with no roll and no defence.
  leech,     ///< As `heal`, but for those that have survived the tick's blows.
  dispel,    ///< Ends every state that raises the `Stat` numbered `amount`.
  lift,      ///< Ends the state `name`.
  state,     ///< Applies the state `name`, `amount` times as strong, for `duration`.
  push,  ///< Moves the target `amount` tiles away from the source, or by a skill's `knockback` from
         ///< `at`.
  teleport,  ///< Puts the target on the free tile nearest `at`.
  revive,    ///< Brings the dead target back near `at`, with its mind.
  spawn,     ///< Brings in the target, if it is not alive, as a script would.
  summon,    ///< Calls the units of the skill `name` near `at`.
  dismiss,   ///< Takes the target off the map, as `leave` would.
  restart,   ///< The target starts over, as after a lost fight. `name` is the event that says so.
};
constexpr std::array<std::string_view, 21> choices(EffectKind /*tag*/) {
  return {"message", "pay",      "consume", "heal",  "swell",  "mana",    "recharge",
          "drain",   "strike",   "wound",   "leech", "dispel", "lift",    "state",
          "push",    "teleport", "revive",  "spawn", "summon", "dismiss", "restart"};
}

struct Effect {
  EffectKind kind = EffectKind::message;
  UnitId source = {};
  UnitId target = {};
  Symbol name = {};
  std::int64_t amount = 0;
  bool percent = false;  ///< `amount` is a percentage of the target's current life or mana.
  Tick duration = 0;
  Tile at = {};
  Tick due =
      0;  ///< If later than now, it waits until then, unless its source or target dies first.
  Tick made = 0;  ///< Set by the engine.

  bool operator==(const Effect&) const = default;

  static void fields(auto& self, auto&& field) {
    field("kind", self.kind);
    field("source", self.source);
    field("target", self.target);
    field("name", self.name);
    field("amount", self.amount);
    field("percent", self.percent);
    field("duration", self.duration);
    field("at", self.at);
    field("due", self.due);
    field("made", self.made);
  }
};

}  // namespace skirmish
