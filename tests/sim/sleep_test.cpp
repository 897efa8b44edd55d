#include <fmt/core.h>
#include <algorithm>

#include "core/commands/registry.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/runs/runner.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/thinker.hpp"
#include "tests/support/context.hpp"
#include "tests/support/generator.hpp"

namespace skirmish::test {
namespace {

struct Calls {
  std::vector<Tick> thoughts;
  std::vector<Tick> notices;
  int advances = 0;
};

/// Its units stare at `b`, every fourth tick, and then sleep until tick 50. The reason that they
/// give says whether `b` is hurt.
class Starers final : public Model {
 public:
  Starers(Setup& setup, engine::Reads reads, Calls& calls)
      : reads_(reads), calls_(calls), whole_(setup.reason("whole")), hurt_(setup.reason("hurt")) {
    setup.scenario().uses.sleep = true;
  }
  void read_type(facade::Setup& /*setup*/, TypeId /*id*/, TableReader& /*ai*/,
                 UnitType& type) override {
    type.hears = notice_mask(NoticeKind::attacked);
  }
  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return std::make_unique<Eyes>(*this);
  }

 private:
  struct Eyes final : Brain {
    explicit Eyes(const Starers& of) : model(of) {}
    std::vector<AnyTable*> tables() override { return {}; }
    void enter(facade::Listener& /*listener*/, UnitId /*unit*/, Entry /*entry*/) override {}
    [[nodiscard]] EveryTick every_tick() const override {
      return {.advance = false, .notify = false};
    }
    [[nodiscard]] std::uint32_t events_heard() const override { return 0; }
    void advance(facade::Stage& /*stage*/) override { ++model.calls_.advances; }
    void notify(facade::Listener& listener, std::span<const Notice> /*notices*/) override {
      model.calls_.notices.push_back(listener.world().now());
    }
    void think(facade::Thinker& handle, std::span<const UnitId> units) override {
      Thinker& thinker = behind(handle);
      const World& world = thinker.world();
      for (const UnitId unit : units) {
        model.calls_.thoughts.push_back(world.now());
        Intent& intent = thinker.begin(unit);
        intent.target = UnitId::at(1);
        intent.reason = world.hp(intent.target) < 100 ? model.hurt_ : model.whole_;
        intent.think_at = world.turn_from(unit, world.now() + 1, 4);
        intent.halt();
        thinker.sleep({model.reads_, 50, 4});
      }
    }
    const Starers& model;
  };

  engine::Reads reads_;
  Calls& calls_;
  Symbol whole_;
  Symbol hurt_;
};

std::shared_ptr<const Scenario> staring(engine::Reads reads, Calls& calls,
                                        const std::string& order) {
  const ModelKind kind{"starer", "", [&](facade::Setup& setup, const Input& /*section*/) {
                         return std::make_unique<Starers>(behind(setup), reads, calls);
                       }};
  Value document = parse_toml(pair_toml, "pair.toml");
  for (const std::string& set :
       Sets{"types.a={model='starer', hp=100}", "ticks=50", "script=[{tick=20, " + order + "}]"})
    apply_override(document, set);
  Warnings warnings;
  return load_scenario(document, builtin_models_and({kind}), warnings);
}

/// Whether it really thought in tick 20 or later.
bool is_woken(engine::Reads reads, const std::string& order) {
  Calls calls;
  Fight(staring(reads, calls, order)).run();
  return calls.thoughts.back() >= 20;
}

}  // namespace

TEST(Sleep, ASleeperIsAskedOnceButDecidesAtEachOfItsTurns) {
  Calls calls;
  const auto scenario = staring(engine::Reads::target, calls, "unit='b', do='stop'");
  Fight asleep(scenario);
  asleep.run();
  EXPECT_THAT(calls.thoughts, ElementsAre(0));
  Fight awake(scenario);
  awake.simulation.forbid_sleep();
  awake.run();
  // Tick 0, and 12 or 13 turns in the 49 ticks after it.
  EXPECT_THAT(awake.metric("a.decisions"), AllOf(Ge(13), Le(14)));
  EXPECT_EQ(asleep.simulation.metrics(), awake.simulation.metrics());
  EXPECT_EQ(asleep.hashes, awake.hashes);
}

TEST(Sleep, ItEndsWhenWhatTheDecisionReadChanges) {
  using enum engine::Reads;
  for (const char* order : {"unit='b', do='set', at=[9,9]", "unit='b', do='set', hp=0",
                            "unit='a', do='set', at=[9,9]"}) {
    for (const engine::Reads reads : {target, places, lives})
      EXPECT_TRUE(is_woken(reads, order)) << order;
  }
  EXPECT_FALSE(is_woken(target, "unit='b', do='fight'"));
  EXPECT_TRUE(is_woken(places, "unit='b', do='fight'"));
  EXPECT_FALSE(is_woken(places, "unit='b', do='set', hp=50"));
  EXPECT_TRUE(is_woken(lives, "unit='b', do='set', hp=50"));
}

TEST(Sleep, TheSelfCheckFindsAPromiseThatLeavesSomethingOut) {
  Calls calls;
  const std::string wound = "unit='b', do='set', hp=50";
  EXPECT_EQ(self_check(staring(engine::Reads::lives, calls, wound), 1), std::nullopt);
  EXPECT_THAT(self_check(staring(engine::Reads::places, calls, wound), 1).value_or(""),
              AllOf(HasSubstr(R"("reason" of a)"), HasSubstr("when no unit sleeps")));
}

TEST(Sleep, ItEndsWhenASilenceIsRenewed) {
  // The first silence would end between two of the unit's turns.
  const auto scenario =
      load(pair_toml,
           {"ticks=60", "states.hush={silence=true, duration_ms=840}",
            "skills.spark={kind='ranged', range=30, damage=1, element='fire'}",
            "types.a={model='script', hp=100, skills=['spark'], ai={fight=true, period_ms=400}}",
            "script=[{tick=1, unit='a', do='apply', state='hush'}, {tick=5, unit='a', do='apply', "
            "state='hush', duration_ms=2000}]"});
  EXPECT_EQ(self_check(scenario, 1), std::nullopt);
}

TEST(Sleep, AModelThatNeedsNoCallInEveryTickIsCalledOnlyForItsNotices) {
  Calls calls;
  Fight fight(staring(engine::Reads::target, calls, "unit='b', do='fight'"));
  fight.run();
  EXPECT_THAT(calls.notices, ElementsAre(20, 30, 40));
  EXPECT_EQ(calls.advances, 0);
}

// SKIRMISH_GENERATED=1..10000 takes other seeds.
TEST(Generated, ScriptedUnitsFightAlikeWhetherOrNotTheySleep) {
  const char* wanted = std::getenv("SKIRMISH_GENERATED");
  std::int64_t hits = 0;
  for (const SeedRange& range : parse_seeds(wanted != nullptr ? wanted : "1..400", {})) {
    for (std::uint64_t seed = range.first; seed <= range.last; ++seed) {
      const std::string text = generate_scripted_fight(seed);
      const auto scenario = load(text);
      Fight asleep(scenario, seed);
      Fight awake(scenario, seed);
      awake.simulation.forbid_sleep();
      const auto parted = std::ranges::mismatch(asleep.run().hashes, awake.run().hashes).in1;
      ASSERT_EQ(parted - asleep.hashes.begin(), std::ssize(awake.hashes))
          << "seed " << seed << ":\n"
          << text;
      ASSERT_EQ(asleep.simulation.metrics(), awake.simulation.metrics()) << "seed " << seed;
      hits += asleep.simulation.load().hits;
    }
  }
  EXPECT_GT(hits, 0);
}

}  // namespace skirmish::test
