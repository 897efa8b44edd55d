#pragma once

#include "core/sim/ai/thinker.hpp"

namespace skirmish::engine {

/// What an afraid unit runs from.
struct Terror {
  Symbol state;   ///< The newest of its states with `fear`.
  UnitId source;  ///< None if the unit gave itself the state, or the source has come back to life
                  ///< since.
  Tile at;        ///< Where the source stands or last stood, or else where the fear began.
};
[[nodiscard]] Terror terror_of(const World& world, UnitId unit);

/// Gives the thinking unit's intent the reason `fear`, and shows its terror in the trace.
void blame_fear(Thinker& thinker, Intent& intent, const Terror& terror);

/// Thinks for the afraid units of every model, but one that `Brain::obeys_fear`. Each runs to the
/// tile nearby that is furthest from its terror, and never into a safe zone.
class Panic final : public Brain {
 public:
  explicit Panic(World& world) : world_(world) {}

  void think(facade::Thinker& handle, std::span<const UnitId> units) override;

  [[nodiscard]] std::vector<AnyTable*> tables() override { return {}; }
  void enter(facade::Listener& /*listener*/, UnitId /*unit*/, Entry /*entry*/) override {}
  void notify(facade::Listener& /*listener*/, std::span<const Notice> /*notices*/) override {}

 private:
  World& world_;
};

}  // namespace skirmish::engine
