// Lesson 3, a full model: archers whose arrows take time to fly. An arrow lands where its target
// stood, so it can be outrun, and it hits whichever enemy is there. The model has an order and a
// rule for damage of its own.
#include <map>
#include <skirmish/model.hpp>

using namespace skirmish;

namespace {

/// One type's `ai` table, in the engine's units: ticks, and 4096ths of a tile.
struct Bow {
  Distance range = 0;
  Distance arrow_speed = 0;  ///< A second.
  Tick draw = 0;
};

/// All that the model reads from a scenario. Runs share it, and never change it.
struct Config {
  std::map<TypeId, Bow> bows;
  Symbol shoot;
  Symbol holding_fire;
  Symbol no_enemy;
  Symbol in_range;
  Symbol impact;
  Meter accuracy;
};

struct Arrow {
  Tile to;
  Tick lands_at = 0;

  static void fields(auto& self, auto&& field) {
    field("to", self.to);
    field("lands_at", self.lands_at);
  }
};

/// An onlooker can see arrows, so they are behaviour, and a change in them is a difference.
struct Volley {
  std::vector<Arrow> arrows;

  static void fields(auto& self, auto&& field) { field("arrows", self.arrows); }
};

struct Mind {
  bool holds_fire = false;
  Tick drawn_at = 0;

  static void fields(auto& self, auto&& field) {
    field("holds_fire", self.holds_fire);
    field("drawn_at", self.drawn_at);
  }
};

/// An arrow that lands on a unit always hurts, and ignores defence. Other blows go by the standard
/// rules.
class Piercing final : public Formula {
 public:
  [[nodiscard]] BlowResult decide(const World& world, const Blow& blow, Dice dice) const override {
    if (blow.skill != nullptr) return standard_formula().decide(world, blow, dice);
    return {vocabulary::hit, dice.between(blow.damage.low, blow.damage.high)};
  }
};

class ArcherBrain final : public Brain {
 public:
  explicit ArcherBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override { return {&volleys_, &minds_}; }

  void enter(Listener& /*listener*/, UnitId unit, Entry /*entry*/) override {
    minds_.edit(unit) = {};
  }

  void order(Listener& /*listener*/, UnitId unit, std::size_t order) override {
    minds_.edit(unit).holds_fire = order == 0;
  }

  void think(Thinker& thinker, std::span<const UnitId> units) override {
    for (const UnitId unit : units) decide(thinker, thinker.begin(unit));
  }

  /// Arrows fly on when their archer has died.
  void advance(Stage& stage) override {
    const World& world = stage.world();
    const auto is_due = [&](const Arrow& arrow) { return arrow.lands_at <= world.now(); };
    volleys_.for_each_row([&](UnitId archer) {
      if (std::ranges::none_of(volleys_[archer].arrows, is_due)) return;
      for (const Arrow& arrow : volleys_[archer].arrows) {
        if (is_due(arrow)) land(stage, archer, arrow);
      }
      std::erase_if(volleys_.edit(archer).arrows, is_due);
    });
  }

  void notify(Listener& listener, std::span<const Notice> notices) override {
    for (const Notice& notice : notices) listener.wake(notice.unit);
  }

 private:
  void decide(Thinker& thinker, Intent& intent) {
    const World& world = thinker.world();
    const UnitId self = intent.unit;
    const Bow& bow = config_.bows.at(world.type_id(self));
    if (minds_[self].holds_fire) {  // It sleeps until the next order.
      intent.reason = config_.holding_fire;
      intent.target = {};
      return;
    }
    intent.target = thinker.nearest_in_sight(world.tile(self), bow.range, world.enemies_of(self));
    intent.reason = intent.target ? config_.in_range : config_.no_enemy;
    if (intent.target && minds_[self].drawn_at <= world.now()) shoot(thinker, intent, bow);
    intent.think_at = std::max(minds_[self].drawn_at, world.now() + 1);
  }

  void shoot(Thinker& thinker, const Intent& intent, const Bow& bow) {
    const World& world = thinker.world();
    const std::int64_t way = length_of(world.position(intent.target) - world.position(intent.unit));
    const Tick flight = world.scenario().ticks_for(1000 * way / bow.arrow_speed);
    volleys_.edit(intent.unit)
        .arrows.push_back({world.tile(intent.target), after(world.now(), flight)});
    minds_.edit(intent.unit).drawn_at = after(world.now(), bow.draw);
    thinker.act(config_.shoot, intent.target);
  }

  void land(Stage& stage, UnitId archer, const Arrow& arrow) const {
    const World& world = stage.world();
    // Queries give units in no fixed order, so the choice among them must not depend on it.
    const UnitId victim =
        nearest_among(world, arrow.to, stage.near(arrow.to, 0, world.enemies_of(archer)),
                      [](UnitId /*unit*/) { return true; });
    if (victim)
      stage.emit(
          {.kind = EffectKind::strike, .source = archer, .target = victim, .name = config_.shoot});
    stage.record({.kind = config_.impact, .unit = archer, .target = victim});
    stage.measure(archer, config_.accuracy.sample(victim ? 1000 : 0));
  }

  const Config& config_;
  Table<Volley> volleys_{Aspect::behaviour, "archer."};
  Table<Mind> minds_{Aspect::mind, "archer.", {"holds_fire"}};
};

class ArcherModel final : public Model {
 public:
  explicit ArcherModel(Setup& setup) {
    config_.shoot = setup.action("shoot");
    config_.holding_fire = setup.reason("holding_fire");
    config_.no_enemy = setup.reason("no_enemy");
    config_.in_range = setup.reason("in_range");
    config_.impact = setup.event("impact");
    config_.accuracy = setup.meter("accuracy", Measure::mean);
  }

  void read_type(Setup& setup, TypeId id, TableReader& ai, UnitType& type) override {
    Bow& bow = config_.bows[id];
    bow.range = ai["range"].distance({1, 100}, 12 * one_tile);
    bow.arrow_speed = ai["arrow_speed"].distance({1, 1000}, 20 * one_tile);
    bow.draw = setup.scenario().ticks_for(ai["draw_ms"].ms(800));
    type.uses_skills = false;
    type.uses_damage = true;
    type.actions = {config_.shoot};
    type.hears = notice_mask(NoticeKind::target_lost);
    type.formula = &formula_;
  }

  [[nodiscard]] std::vector<std::string> verbs() const override {
    return {"hold_fire", "open_fire"};
  }
  std::size_t read_order(Setup& /*setup*/, std::size_t verb, TableReader& /*order*/,
                         std::span<const UnitId> /*units*/) override {
    return verb;
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const World& /*world*/) const override {
    return std::make_unique<ArcherBrain>(config_);
  }

 private:
  Config config_;
  Piercing formula_;
};

}  // namespace

int main(int argc, char** argv) {
  const auto make = [](Setup& setup, const Input& /*section*/) {
    return std::make_unique<ArcherModel>(setup);
  };
  return cli::run_program(argc, argv, {ModelKind{"archer", "", make}});
}
