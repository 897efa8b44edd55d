#include <fmt/core.h>

#include <set>
#include <sstream>

#include "core/base/text.hpp"
#include "core/replay/recorder.hpp"
#include "core/runs/runner.hpp"
#include "core/scenario/vocabulary.hpp"
#include "tests/support/context.hpp"
#include "tests/support/generator.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

/// Notes the first breach of what must hold after every tick.
class Invariants final : public Observer {
 public:
  void after_tick(const Simulation& simulation) override {
    const World& world = simulation.world();
    const auto require = [&](bool holds, UnitId unit, const char* breach) {
      if (!holds && fault.empty())
        fault = fmt::format("tick {}: {} {}", world.now(), world.name(unit), breach);
    };
    for (const Event& event : simulation.events()) {
      if (event.kind == vocabulary::spawn) living_.insert(event.unit);
      if (event.kind == vocabulary::death || event.kind == vocabulary::leave)
        living_.erase(event.unit);
      if (event.kind == vocabulary::cast)
        require(living_.contains(event.unit), event.unit, "acts while dead");
      if (event.kind == vocabulary::hit || event.kind == vocabulary::drain) damage += event.value;
    }
    std::set<std::size_t> held;
    for (UnitId unit = UnitId::at(0); unit.index() < world.unit_count();
         unit = UnitId::at(unit.raw())) {
      const Vitals& vitals = world.vitals[unit];
      require(vitals.hp >= 0 && vitals.hp <= world.type(unit).hp, unit, "has life out of bounds");
      require(vitals.mana >= 0 && vitals.mana <= world.type(unit).mana, unit,
              "has mana out of bounds");
      if (vitals.status != Status::alive) continue;
      const Tile tile = tile_of(world.place[unit].position);
      require(vitals.hp > 0, unit, "lives without life");
      require(world.map().walkable(tile), unit, "stands in a wall");
      require(!world.type(unit).solid || held.insert(world.map().index(tile)).second, unit,
              "shares its tile");
    }
  }

  std::string fault;
  std::int64_t damage = 0;

 private:
  std::set<UnitId> living_;
};

/// Adds the damage that was dealt.
void check_generated(std::uint64_t seed, std::int64_t& damage) {
  const auto scenario = load(generate_scenario(seed));
  Invariants invariants;
  Simulation plain(scenario, seed);
  plain.watch(invariants);
  plain.run();
  ASSERT_EQ(invariants.fault, "");
  for (const char* metric : {"all.damage_dealt", "all.damage_taken"})
    ASSERT_EQ(plain.metrics()[present(scenario->metrics.find_row(metric))], invariants.damage)
        << metric;
  damage += invariants.damage;

  Simulation watched(load(scenario->resolved), seed);
  std::ostringstream bytes;
  const replay::Recorder recorder(watched, bytes);
  Trace trace{UnitId::at(seed % watched.world().unit_count())};
  watched.trace(&trace);
  watched.run();
  ASSERT_EQ(watched.hash(), plain.hash()) << "when printed and read again, recorded and traced";
  ASSERT_EQ(self_check(scenario, seed).value_or(""), "");
}

}  // namespace

// SKIRMISH_GENERATED=1..10000 takes other seeds.
TEST(Generated, ScenariosOfAllModelsHoldEveryProperty) {
  const char* wanted = std::getenv("SKIRMISH_GENERATED");
  std::int64_t damage = 0;
  for (const SeedRange& range : parse_seeds(wanted != nullptr ? wanted : "1..150", {})) {
    for (std::uint64_t seed = range.first; seed <= range.last; ++seed) {
      SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, generate_scenario(seed)));
      ASSERT_NO_FATAL_FAILURE(check_generated(seed, damage));
    }
  }
  EXPECT_GT(damage, 0);
}

}  // namespace skirmish::test
