#pragma once

#include "core/models/bot/kit.hpp"
#include "core/models/bot/memory.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::bot {

struct Facing {
  Angle angle = 0;

  static void fields(auto& self, auto&& field) { field("facing", self.angle); }
};

struct alignas(64) Mind {
  /// The enemies and items that it has met and that no wall has hidden since. Meeting one of these
  /// again is no news. Sorted.
  engine::CompactVector<UnitId> met;
  Tick thought_at = 0;
  Tick fire_at = 0;
  Tick move_until = 0;  ///< When it gives up its destination or its roaming, or changes its strafe.
  UnitId bound_for;
  UnitId given_up;  ///< It is no destination again while it stays among those met.
  bool strafes_left = false;

  static void fields(auto& self, auto&& field) {
    field("met", self.met);
    field("thought_at", self.thought_at);
    field("fire_at", self.fire_at);
    field("move_until", self.move_until);
    field("bound_for", self.bound_for);
    field("given_up", self.given_up);
    field("strafes_left", self.strafes_left);
  }
};

/// One thread's room for lists that last for one thought.
struct Notepad {
  Scratch<RankedUnit> news;
  Scratch<const Sighting*> missiles;
};

struct Tables {
  engine::UncheckedTable<Facing> facings{Aspect::behaviour};
  engine::UncheckedTable<Kit> kits{Aspect::behaviour};
  engine::UncheckedTable<Mind> minds{Aspect::mind, "bot."};
  engine::UncheckedTable<Memory> memories{
      Aspect::mind, "bot.", {"destinations", "enemies", "threats"}};
  /// Who `matters` to each bot when it is whole, and when it is hurt. It is no part of the state.
  std::array<engine::FewAnswers, 2> concerns;

  [[nodiscard]] Kit& edit_kit(UnitId bot) {
    for (engine::FewAnswers& answers : concerns) answers.forget(bot);
    return kits.edit(bot);
  }
};

/// One bot's turn of thought. It looks, and then dodges, fights, travels or roams: the first that
/// applies.
class Decision {
 public:
  Decision(const Config& config, Tables& tables, Notepad& notepad, Thinker& thinker, UnitId self);

  void think();

 private:
  static constexpr int strafing = -20;  // Its haste.
  /// The missiles that it remembers, which are near and not past.
  using Threats = std::span<const Sighting* const>;

  // senses.cpp
  void forget_the_gone();
  void look_round();
  [[nodiscard]] std::span<RankedUnit> look_for_news();
  /// Returns the news, of at `most` so many units. Each piece is a unit, with above it a number
  /// that is less for one further off.
  std::span<RankedUnit> meet(auto&& viewport, std::size_t most);
  void remember(std::span<RankedUnit> news);
  [[nodiscard]] bool is_item(UnitId unit) const { return has_items_ && world_.type(unit).prop; }
  [[nodiscard]] std::int64_t rating_of(UnitId enemy) const;
  void trace_enemies(UnitId chosen) const;
  [[nodiscard]] UnitId choose_enemy() const;
  [[nodiscard]] Threats watch_missiles();
  void trace_missiles(Threats coming) const;
  [[nodiscard]] std::span<const Sighting*> missiles_coming() const;
  [[nodiscard]] bool is_headed_here(const Sighting& missile) const;
  [[nodiscard]] bool faces(Point there, Heading half_view) const;
  [[nodiscard]] bool is_hurt() const { return world_.hp(self_) < world_.type(self_).hp; }
  /// Whether it is an enemy, or an item that it wants.
  [[nodiscard]] bool matters(UnitId unit) const;
  [[nodiscard]] engine::FewUnits::Set those_that_matter(engine::FewUnits::Set units) const;

  // dodge.cpp
  struct Outlook {
    std::int64_t danger = 0;  ///< The sum of how much too near the missiles would pass.
    std::int64_t clearance = std::numeric_limits<Distance>::max();  ///< From the nearest.
  };
  struct Escape {
    Point to;
    NextSteps route;
    Outlook outlook;
  };
  /// If it strafes straight to a point.
  [[nodiscard]] Outlook outlook(Threats threats, Point to) const;
  /// Where its next steps lead.
  [[nodiscard]] Point course() const;
  [[nodiscard]] bool is_threatened(Threats threats) const;
  [[nodiscard]] Escape best_escape(Threats threats) const;
  void dodge(Threats threats);

  // moves.cpp
  /// Of at most 3 tiles.
  [[nodiscard, gnu::always_inline]] NextSteps straight_run(Direction direction, int tiles) const {
    return NextSteps::repeating(
        direction,
        std::min(tiles, world_.map().clear_steps(here_, direction, world_.held_tiles())));
  }
  void strafe(UnitId enemy, Distance hold);
  bool seek_health();
  bool travel();
  void roam();
  /// Runs straight, for up to `tiles`, in the open direction that is nearest to `wish`.
  bool run(Angle wish, int tiles, int leeway);

  // decision.cpp
  void shoot(UnitId enemy, const Weapon& weapon);
  /// Returns whether it faces that way now.
  bool turn_to(Angle angle);
  void settle(Symbol reason, Symbol state);

  const Config& config_;
  Tables& tables_;
  Notepad& notepad_;
  Thinker& thinker_;
  const World& world_;
  UnitId self_;
  bool has_items_;
  Tile here_;
  Point position_;
  const TypeConfig& own_;
  mutable std::optional<Heading> facing_;  // Worked out when it is first needed.
  Mind& mind_;
  Memory& memory_;
  Intent& intent_;
};

}  // namespace skirmish::bot
