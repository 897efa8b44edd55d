#include <fmt/core.h>

#include <map>
#include <set>
#include <sstream>

#include "core/base/text.hpp"
#include "core/replay/recorder.hpp"
#include "core/runs/runner.hpp"
#include "core/scenario/vocabulary.hpp"
#include "tests/support/context.hpp"
#include "tests/support/generator.hpp"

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
      if (event.kind == world.scenario().words.absorb) absorbed += event.value;
      if (event.kind == vocabulary::cast) {
        const SkillDef* skill = world.skill(event.unit, event.detail);
        const auto [afraid, silenced] = restraints_[event.unit];
        require(!afraid, event.unit, "acts while afraid");
        require(!silenced || skill == nullptr || skill->works_in_silence(), event.unit,
                "casts while silenced");
      }
      // One that enters in a tick has none of its last life's states.
      if (event.kind == vocabulary::spawn) restraints_.erase(event.unit);
    }
    std::set<std::size_t> held;
    for (UnitId unit = UnitId::at(0); unit.index() < world.unit_count();
         unit = UnitId::at(unit.raw())) {
      const Vitals& vitals = world.vitals[unit];
      require(vitals.hp >= 0 && vitals.hp <= world.type(unit).hp, unit, "has life out of bounds");
      require(vitals.mana >= 0 && vitals.mana <= world.type(unit).mana, unit,
              "has mana out of bounds");
      require(world.shield(unit) >= 0 &&
                  world.shield(unit) <= (world.alive(unit) ? world.type(unit).shield.full : 0),
              unit, "has a shield out of bounds");
      restraints_[unit] = {world.afraid(unit), world.silenced(unit)};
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
  std::int64_t absorbed = 0;

 private:
  std::map<UnitId, std::pair<bool, bool>> restraints_;  // Fear and silence, as of the tick before.
  std::set<UnitId> living_;
};

/// Adds to the totals of the metrics of all units.
void check_generated(std::uint64_t seed, std::map<std::string, std::int64_t>& totals) {
  const auto scenario = load(generate_scenario(seed));
  Invariants invariants;
  Simulation plain(scenario, seed);
  plain.watch(invariants);
  plain.run();
  ASSERT_EQ(invariants.fault, "");
  const std::vector<bool> fired = plain.coverage();
  for (std::size_t i = 0; i < fired.size(); ++i)
    ASSERT_FALSE(fired[i] && scenario->probes[i].moot) << scenario->probes[i].name;
  const MetricPlan& plan = scenario->metrics;
  const std::vector<std::int64_t> values = plain.metrics();
  std::map<std::string, std::int64_t> metrics;
  for (std::size_t row = 0; row < plan.rows.size() && plan.rows[row].subject == 0; ++row)
    totals[plan.name(plan.rows[row])] += metrics[plan.name(plan.rows[row])] = values[row];
  ASSERT_EQ(metrics["all.damage_dealt"], invariants.damage);
  ASSERT_EQ(metrics["all.damage_taken"], invariants.damage);
  ASSERT_EQ(metrics["all.damage_absorbed"], invariants.absorbed);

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
  std::map<std::string, std::int64_t> totals;
  for (const SeedRange& range : parse_seeds(wanted != nullptr ? wanted : "1..150", {})) {
    for (std::uint64_t seed = range.first; seed <= range.last; ++seed) {
      SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, generate_scenario(seed)));
      ASSERT_NO_FATAL_FAILURE(check_generated(seed, totals));
    }
  }
  if (wanted != nullptr) return;
  for (const std::string metric :
       {"damage_dealt", "damage_absorbed", "damage_reflected", "afraid_ms", "silenced_ms",
        "asleep_ms", "states_broken", "knockbacks", "pulses", "hate_transferred",
        "reason.not_controlled"})
    EXPECT_GT(totals["all." + metric], 0) << metric;
}

}  // namespace skirmish::test
