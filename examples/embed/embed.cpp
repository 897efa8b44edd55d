// Lesson 4, Skirmish inside your own program: load a scenario, step and observe it, record it, read
// the replay back, and diff it against a run with one number changed.
#include <iostream>
#include <skirmish/model.hpp>
#include <skirmish/run.hpp>

using namespace skirmish;

namespace {

constexpr const char* duel = R"(
ticks = 1000
stop = "one_side_left"
map.size = [20, 10]
factions = { north = { south = "aggressive" }, south = { north = "aggressive" } }
skills.sword = { kind = "melee", damage = [8, 14] }
types.knight = { model = "script", hp = 120, skills = ["sword"], ai.fight = true }
types.raider = { model = "script", hp = 90, skills = ["sword"], ai.fight = true }
spawn = [
  { name = "knight", type = "knight", faction = "north", at = [3, 5] },
  { name = "raider", type = "raider", faction = "south", at = [16, 5] },
]
)";

/// Sees the events of every tick as it ends.
class Obituaries final : public Observer {
 public:
  void after_tick(const Simulation& simulation) override {
    const World& world = simulation.world();
    for (const Event& event : simulation.events()) {
      if (event.kind == vocabulary::death)
        std::cout << "tick " << world.now() << ": " << world.name(event.unit) << " dies\n";
    }
  }
};

void record(const std::vector<std::string>& overrides, const std::filesystem::path& file) {
  constexpr std::uint64_t seed = 7;
  Obituaries obituaries;
  Simulation simulation(load_scenario_text(duel, "duel", {.overrides = overrides}), seed);
  simulation.watch(obituaries);
  ReplayWriter replay(simulation, file);
  while (!simulation.finished()) simulation.step();
  replay.finish();

  const World& world = simulation.world();
  std::cout << simulation.winner() << " wins. The knight has "
            << world.hp(find_unit(world, "knight")) << " life left, and dealt "
            << metrics_by_name(simulation).at("knight.damage_dealt") << " damage.\n";
}

void print_first_hit(const std::filesystem::path& file) {
  for (ReplayReader replay(file); replay.advance();) {
    for (const Value& event : replay.events()) {
      if (event.find("event")->as_text() != "hit") continue;
      std::cout << "The first hit is " << print_inline(event) << ", with the knight at "
                << print_inline(replay.field("knight", "position")) << ".\n";
      return;
    }
  }
}

}  // namespace

int main() try {
  record({}, "before.skr");
  record({"types.raider.speed=6"}, "after.skr");
  print_first_hit("before.skr");
  if (const std::optional<ReplayDifference> first = diff_replays("before.skr", "after.skr")) {
    std::cout << "The runs part at tick " << first->tick << ": " << first->unit << ' '
              << first->field << ' ' << print_inline(first->before) << " -> "
              << print_inline(first->after) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
