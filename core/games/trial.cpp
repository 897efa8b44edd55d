#include "core/games/trial.hpp"

#include <algorithm>

#include <fmt/core.h>
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/sim/simulation.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::init {
namespace {

/// Makes those that a path lacks, and removes them again.
class MissingFolders {
 public:
  explicit MissingFolders(std::filesystem::path path) {
    std::error_code error;
    for (; !path.empty() && !std::filesystem::exists(path, error); path = path.parent_path())
      made_.push_back(path);
    if (!made_.empty()) std::filesystem::create_directories(made_.front(), error);
  }
  MissingFolders(const MissingFolders&) = delete;
  MissingFolders& operator=(const MissingFolders&) = delete;
  ~MissingFolders() {
    std::error_code error;
    for (const std::filesystem::path& folder : made_) std::filesystem::remove(folder, error);
  }

 private:
  std::vector<std::filesystem::path> made_;
};

/// What keeps a faction from finishing off its enemies.
std::string why_timeout(const World& world, const std::string& faction) {
  std::vector<UnitId> own;
  std::vector<UnitId> enemies;
  bool come_back = false;
  for (std::size_t index = 0; index < world.unit_count(); ++index) {
    const UnitId unit = UnitId::at(index);
    const bool is_own = world.scenario().factions.names()[world.faction(unit)] == faction;
    come_back |= !is_own && world.life[unit].lives > 2;
    if (world.alive(unit)) (is_own ? own : enemies).push_back(unit);
  }
  for (const UnitId enemy : enemies) {
    const Tile tile = world.tile(enemy);
    if (!own.empty() && !world.map().connected(world.tile(own[0]), tile))
      return world.name(enemy) + " stands where the party can't get to";
    if (world.map().safe(tile)) return world.name(enemy) + " stands in a safe zone";
  }
  if (come_back || enemies.empty()) return "the monsters come back as fast as they fall";
  return fmt::format("time runs out while {} has {}% of its life", world.name(enemies[0]),
                     world.hp(enemies[0]) * 100 / world.type(enemies[0]).hp);
}

}  // namespace

Trial::Trial(const std::string& toml, const Origin& origin, const Registry& registry)
    : evaluator_(registry, nullptr, origin.loop) {
  const std::string name = "the new scenario";
  Warnings for_run_to_give;
  Value document = parse_toml(toml, name);
  document.set("name", Value::text("trial"));
  // No path leads up from a folder that doesn't exist yet.
  const MissingFolders home_for_now(origin.home);
  resolve_imports(document, origin.home, registry, for_run_to_give);
  scenario_ = load_scenario(std::move(document), registry, for_run_to_give);
  resolved_ = parse_toml(scenario_->resolved, name);
}

const UnitType& Trial::type(const std::string& name) const {
  return *std::ranges::find(scenario_->types, name, &UnitType::name);
}

Trial::Outcome Trial::run(const std::string& faction, int seeds,
                          const std::vector<std::string>& assignments,
                          const std::string& toml) const {
  Value document = resolved_;
  overlay(document, parse_toml(toml, "the new scenario"));
  const Evaluator::Loaded fight = evaluator_.load(std::move(document), assignments, true);
  const auto run_seed = [&](std::uint64_t seed) {
    Outcome one;
    const auto judge = [&](const Simulation& ended) {
      if (!ended.winner().empty()) ++(ended.winner() == faction ? one.wins : one.losses);
      if (ended.ending() == FightEnd::draw) ++one.draws;
      if (ended.ending() != FightEnd::timeout) return;
      ++one.timeouts;
      one.stalemate = why_timeout(ended.world(), faction);
    };
    require_ended(fight.run(seed, {.at_end = judge}));
    return one;
  };
  Outcome outcome;
  evaluator_.loop().run(SeedQueue({{1, static_cast<std::uint64_t>(seeds)}}), run_seed,
                        [&](const Outcome& one) {
                          outcome.wins += one.wins;
                          outcome.losses += one.losses;
                          outcome.draws += one.draws;
                          outcome.timeouts += one.timeouts;
                          if (outcome.stalemate.empty()) outcome.stalemate = one.stalemate;
                        });
  return outcome;
}

std::int64_t least_enough(std::int64_t low, std::int64_t high,
                          const std::function<bool(std::int64_t)>& is_enough) {
  if (is_enough(low)) return low;
  while (high - low > std::max<std::int64_t>(low / 20, 1)) {
    const std::int64_t middle = std::clamp<std::int64_t>(whole_root(low * high), low + 1, high - 1);
    (is_enough(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace skirmish::init
