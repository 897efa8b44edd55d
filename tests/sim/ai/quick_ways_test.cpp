// Each of the engine's speed tricks against the plain code that it stands for.
#include <regex>
#include <set>

#include "core/base/branchless.hpp"
#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/thinker.hpp"
#include "core/sim/ai/unit_lists.hpp"
#include "core/sim/ai/viewport.hpp"
#include "core/sim/ai/watch_list.hpp"
#include "core/space/point_index.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

using Visit = std::function<void(Thinker&, UnitId, std::span<const UnitId>)>;

/// A model whose units stand and look, and call the test in every third tick with their whole
/// batch.
class Onlookers final : public Model {
 public:
  explicit Onlookers(Visit visit) : visit_(std::move(visit)) {}
  void read_type(facade::Setup& /*setup*/, TypeId /*id*/, TableReader& /*ai*/,
                 UnitType& /*type*/) override {}
  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return std::make_unique<Eyes>(visit_);
  }

 private:
  struct Eyes final : Brain {
    explicit Eyes(const Visit& test) : visit(test) {}
    std::vector<AnyTable*> tables() override { return {}; }
    void enter(facade::Listener& /*listener*/, UnitId /*unit*/, Entry /*entry*/) override {}
    void notify(facade::Listener& /*listener*/, std::span<const Notice> /*notices*/) override {}
    void think(facade::Thinker& handle, std::span<const UnitId> units) override {
      Thinker& thinker = behind(handle);
      for (const UnitId unit : units) {
        thinker.begin(unit).think_at = thinker.world().now() + 3;
        visit(thinker, unit, units);
      }
    }
    const Visit& visit;
  };
  Visit visit_;
};

/// Twenty onlookers among walls, while two sides of their enemies walk, kill each other and
/// respawn.
void watch_a_brawl(const Visit& visit, int side = 40) {
  constexpr const char* toml = R"(
ticks = 200
tick_ms = 100
map = { size = [36, 30], walls = [[8, 4, 1, 12], [16, 14, 12, 1], [24, 3, 2, 5], [10, 22, 3, 3]] }
factions = { eyes = { red = "aggressive", blue = "aggressive" }, red.blue = "aggressive", blue.red = "aggressive" }
skills.hit = { kind = "melee", damage = 10 }
types = { eye = { model = "eye", hp = 1 }, man = { model = "script", hp = 20, skills = ["hit"], ai.fight = true } }
spawn = [{ name = "eyes", type = "eye", faction = "eyes", at = "anywhere", count = 20 },
         { name = "reds", type = "man", faction = "red", at = "anywhere", count = 40, respawn_ms = 100 },
         { name = "blues", type = "man", faction = "blue", at = "anywhere", count = 40, respawn_ms = 1000 }]
)";
  const ModelKind eye{"eye", "", [&](facade::Setup& /*setup*/, const Input& /*section*/) {
                        return std::make_unique<Onlookers>(visit);
                      }};
  Warnings warnings;
  const std::string sized =
      std::regex_replace(toml, std::regex("count = 40"), "count = " + std::to_string(side));
  Fight fight(load_scenario(parse_toml(sized, "brawl"), builtin_models_and({eye}), warnings));
  EXPECT_GT(fight.run().count("death"), side);
}

/// The living enemies whose tiles suit, the nearest first and then in spawn order.
std::vector<UnitId> enemies_where(const World& world, UnitId self,
                                  const std::function<bool(Tile)>& suits) {
  std::vector<UnitId> found;
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    const UnitId unit = UnitId::at(i);
    if (world.alive(unit) && world.is_enemy(self, unit) && suits(world.tile(unit)))
      found.push_back(unit);
  }
  std::ranges::stable_sort(
      found, {}, [&](UnitId unit) { return squared_distance(world.tile(self), world.tile(unit)); });
  return found;
}

std::vector<UnitId> enemies_in_view(const World& world, UnitId self, int range, bool needs_sight) {
  const Tile here = world.tile(self);
  return enemies_where(world, self, [&](Tile at) {
    return axis_distance(here, at) <= range && (!needs_sight || world.sees(here, at));
  });
}

bool has_lived_since(const World& world, UnitId unit, Tick tick) {
  return world.alive(unit) && world.life[unit].born <= tick;
}

/// Returns the index of the slot with the highest value in view, or -1.
std::ptrdiff_t refresh_plainly(const World& world, UnitId self, const WatchRules& rules, Tick since,
                               std::vector<WatchSlot>& slots) {
  std::vector<UnitId> strangers = enemies_in_view(world, self, rules.range, rules.needs_sight);
  for (WatchSlot& slot : slots) {
    const bool alive = has_lived_since(world, slot.unit, since);
    const bool recognised = slot.in_view || !rules.lists_twice || rules.forgets_unseen;
    slot.in_view = alive && recognised && std::erase(strangers, slot.unit) > 0;
    if (!alive || (rules.forgets_unseen && !slot.in_view)) slot = {};
  }
  for (const UnitId unit : strangers) {
    auto free = std::ranges::find(slots, UnitId(), &WatchSlot::unit);
    if (free == slots.end() && slots.size() == rules.slots) break;
    (free == slots.end() ? slots.emplace_back() : *free) = {unit, rules.first_value, true};
  }
  const auto claim = [](const WatchSlot& slot) { return slot.in_view ? slot.value : 0; };
  const auto best = std::ranges::max_element(slots, {}, claim);
  return best != slots.end() && claim(*best) > 0 ? best - slots.begin() : -1;
}

std::vector<std::tuple<UnitId, int, bool>> contents_of(const auto& slots) {
  std::vector<std::tuple<UnitId, int, bool>> contents;
  contents.reserve(slots.size());
  for (const WatchSlot& slot : slots) contents.emplace_back(slot.unit, slot.value, slot.in_view);
  return contents;
}

}  // namespace

TEST(QuickWays, AWatchListIsRefreshedAsItsTwoStepsSay) {
  struct Lists {
    WatchList quick;
    std::vector<WatchSlot> plain;
    engine::SightCache cache;
    Tick since = 0;
  };
  std::map<UnitId, Lists> all;
  Dice dice(1);
  watch_a_brawl([&](Thinker& thinker, UnitId self, std::span<const UnitId> /*batch*/) {
    const std::size_t n = self.index();
    const WatchRules rules{n % 5 == 0 ? 12 : 6, n % 7 != 0, n % 2 == 0 ? 4U : 30U,
                           n % 4 == 1 ? 0 : 2,  n % 3 == 1, n % 3 == 2};
    Lists& lists = all[self];
    const WatchSlot* best =
        refresh_watch_list(thinker, self, rules, lists.since, lists.quick, lists.cache);
    const std::ptrdiff_t expected =
        refresh_plainly(thinker.world(), self, rules, lists.since, lists.plain);
    ASSERT_EQ(contents_of(lists.quick), contents_of(lists.plain));
    ASSERT_EQ(best == nullptr ? -1 : best - &lists.quick[0], expected);
    lists.since = thinker.world().now();
    for (std::size_t i = 0; i < lists.plain.size(); ++i) {
      if (lists.plain[i].unit)
        lists.quick[i].value = lists.plain[i].value = static_cast<int>(dice.below(4));
    }
  });
}

namespace {

void expect_lists_as_plain_filters(int side) {
  struct Sighting {
    UnitId unit;
    Tile at;
  };
  std::map<UnitId, std::vector<Sighting>> last_seen;
  watch_a_brawl(
      [&](Thinker& thinker, UnitId self, std::span<const UnitId> /*batch*/) {
        const World& world = thinker.world();
        const Tick since = world.now() - 3;
        std::vector<UnitId> seen = enemies_in_view(world, self, 7, true);
        engine::CompactVector<UnitId> sorted;
        engine::CompactVector<Sighting> followed;
        std::set<UnitId> known;
        std::vector<UnitId> living;
        std::vector<UnitId> in_view;
        std::vector<Tile> tiles;
        for (const Sighting& old : last_seen[self]) {
          insert_in_spawn_order(world, sorted, old.unit);
          followed.push_back(old);
          known.insert(old.unit);
          if (has_lived_since(world, old.unit, since))
            tiles.push_back(std::ranges::count(seen, old.unit) > 0 ? world.tile(old.unit) : old.at);
        }
        ASSERT_TRUE(std::ranges::equal(sorted, known));
        for (const UnitId unit : known) {
          if (!has_lived_since(world, unit, since)) continue;
          living.push_back(unit);
          if (std::ranges::count(seen, unit) > 0) in_view.push_back(unit);
        }
        engine::CompactVector<UnitId> survivors = sorted;
        drop_the_dead(survivors, world.alive_since(since));
        ASSERT_TRUE(std::ranges::equal(survivors, living));
        follow_those_seen(thinker, followed, seen, world.alive_since(since));
        ASSERT_TRUE(std::ranges::equal(followed, tiles, {}, &Sighting::at));
        last_seen[self].clear();
        for (const UnitId unit : seen) last_seen[self].push_back({unit, world.tile(unit)});
        if (world.grid().has_few()) {
          FewViewport few{few_in(seen), world.grid().few(), world.tile(self)};
          survivors = sorted;
          keep_those_in_view(world, survivors, few, world.alive_since(since));
          ASSERT_TRUE(std::ranges::equal(survivors, in_view));
          ASSERT_EQ(few.seen, few_in(seen) & ~few_in(in_view));
        }
        ListViewport viewport(thinker, world.tile(self), seen);
        keep_those_in_view(world, sorted, viewport, world.alive_since(since));
        ASSERT_TRUE(std::ranges::equal(sorted, in_view));
      },
      side);
}

}  // namespace

TEST(QuickWays, ListsOfUnitsKeepWhatPlainFiltersWould) {
  for (const int side : {15, 40}) expect_lists_as_plain_filters(side);
}

// The bystanders take the run past the most units for which answers are remembered.
TEST(QuickWays, BotsFightAlikeAmongFewUnitsAndAmongMany) {
  const std::string few = read_file(source_path("scenarios/bot/cloister.toml"));
  const std::string many = few + R"(
[types.ghost]
model = "script"
hp = 1
solid = false
[[spawn]]
name = "ghosts"
type = "ghost"
faction = "ghosts"
at = [0, 0]
count = 64
)";
  Fight quick(few, {"ticks=1000"});
  Fight plain(many, {"ticks=1000", "factions.ghosts={}"});
  EXPECT_TRUE(quick.run().world().grid().has_few());
  EXPECT_FALSE(plain.run().world().grid().has_few());
  EXPECT_GT(quick.count("pickup"), 10);
  for (const char* kind : {"pickup", "target", "hit"})
    EXPECT_TRUE(quick.events(kind) == plain.events(kind)) << kind;
}

TEST(QuickWays, AWatcherOfReasonsIsShownOnlyTheRowsThatWereEdited) {
  struct Watcher final : Observer {
    void after_tick(const Simulation& simulation) override {
      for (const AnyTable* table : simulation.tables()) {
        if (table->aspect() == Aspect::behaviour) rows += table->list_edited().size();
      }
    }
    [[nodiscard]] bool watches_reasons() const override { return true; }
    std::size_t rows = 0;
  } watcher;
  Simulation simulation(load(pair_toml, {"factions={ red = {}, blue = {} }"}), 1);
  simulation.watch(watcher);
  simulation.step();
  EXPECT_GT(std::exchange(watcher.rows, 0), 0);
  for (int i = 0; i < 5; ++i) simulation.step();
  EXPECT_EQ(watcher.rows, 0);
}

TEST(QuickWays, TheNearestThatSuitsIsTheFirstOfASortedList) {
  watch_a_brawl([&](Thinker& thinker, UnitId self, std::span<const UnitId> /*batch*/) {
    const World& world = thinker.world();
    const Tile here = world.tile(self);
    const Distance range = static_cast<int>(self.raw()) * one_tile * 2 / 3;
    for (const bool needs_sight : {false, true}) {
      std::vector<UnitId> plain = enemies_where(world, self, [&](Tile at) {
        return within(here, at, range) && (!needs_sight || world.sees(here, at));
      });
      const FactionFilter& enemies = world.enemies_of(self);
      ASSERT_TRUE(std::ranges::is_permutation(
          plain, needs_sight ? thinker.in_range_and_sight(here, range, enemies)
                             : thinker.in_range(here, range, enemies)));
      const auto is_odd = [](UnitId unit) { return unit.raw() % 2 == 1; };
      std::erase_if(plain, std::not_fn(is_odd));
      ASSERT_NE(world.map().sight_table(), nullptr);
      ASSERT_TRUE(!needs_sight ||
                  std::ranges::is_permutation(
                      plain, thinker.in_range_and_sight_if(here, range, enemies, is_odd)));
      ASSERT_EQ(nearest_that(thinker, here, range, enemies, needs_sight, is_odd),
                plain.empty() ? UnitId() : plain[0]);
    }
  });
}

TEST(QuickWays, ALongLookFindsTheSameAmongFewUnitsAsAmongMany) {
  for (const int side : {4, 15, 40}) {
    std::size_t seen = 0;
    watch_a_brawl(
        [&](Thinker& thinker, UnitId self, std::span<const UnitId> /*batch*/) {
          const World& world = thinker.world();
          ASSERT_EQ(world.grid().has_few(), side < 40);
          const Tile here = world.tile(self);
          const Distance range = (5 + world.now() / 15 * 2) * one_tile;
          const std::span<UnitId> found = thinker.in_range_and_sight_if(
              here, range, world.enemies_of(self), [](UnitId /*unit*/) { return true; });
          seen += found.size();
          ASSERT_THAT(std::vector(found.begin(), found.end()),
                      testing::UnorderedElementsAreArray(enemies_where(world, self, [&](Tile tile) {
                        return world.in_range_and_sight(here, tile, range);
                      })));
        },
        side);
    EXPECT_GT(seen, 1000) << side;
  }
}

TEST(QuickWays, LoopsThatLoadAheadVisitEachOnceAndInOrder) {
  const engine::CompactVector<UnitId> list;
  const auto lists_of = [&](UnitId /*unit*/) { return std::tie(list); };
  watch_a_brawl([&](Thinker& thinker, UnitId self, std::span<const UnitId> batch) {
    const std::span<const UnitId> units =
        batch.first(self.index());  // Of every length from 0 to 19.
    const auto tables = std::tie(thinker.world().vitals);
    std::vector<Notice> notices;
    for (const UnitId unit : units) notices.push_back({NoticeKind::attacked, unit});
    std::array<std::vector<UnitId>, 3> visited;
    for_each_thinking(thinker, units, Look::all_round, tables, lists_of,
                      [&](UnitId unit) { visited[0].push_back(unit); });
    for_each_unit(units, tables, lists_of, [&](UnitId unit) { visited[1].push_back(unit); });
    for_each_notice(thinker.world(), notices, Hearing::both_parties, tables, lists_of,
                    [&](const Notice& notice) { visited[2].push_back(notice.unit); });
    ASSERT_THAT(visited, Each(testing::ElementsAreArray(units)));
  });
}

TEST(QuickWays, TheLowestRatedIsTheFirstMinimumAndASieveMissesNothing) {
  Dice dice(2);
  for (int round = 0; round < 500; ++round) {
    std::vector<std::int64_t> ratings;
    LowestRated lowest;
    UnitSieve sieve;
    EXPECT_TRUE(sieve.empty());
    for (std::size_t i = 0; i < 9; ++i) {
      lowest.offer(UnitId::at(i), ratings.emplace_back(dice.below(5) << (round % 60)));
      const UnitId unit = UnitId::from_raw(static_cast<std::size_t>(dice.below(1000)));
      sieve.add(unit);
      EXPECT_TRUE(sieve.may_hold(unit) && !sieve.empty());
    }
    EXPECT_EQ(lowest.unit().index(),
              static_cast<std::size_t>(std::ranges::min_element(ratings) - ratings.begin()));
  }
}

TEST(QuickWays, BranchlessTestsAreThePlainOnes) {
  for (int value = -4; value <= 4; ++value) {
    const bool odd = value % 2 != 0;
    const bool negative = value < 0;
    EXPECT_EQ(both(odd, negative), odd && negative);
    EXPECT_EQ(either(odd, negative), odd || negative);
    for (const int limit : {0, 3})
      EXPECT_EQ(is_within_either_way(value, limit), std::abs(value) <= limit);
  }
  std::array<int, 4> odd_ones{};
  int* end = odd_ones.data();
  for (const int value : {1, 2, 3, 4}) append_if(end, value, value % 2 == 1);
  EXPECT_THAT(std::vector(odd_ones.data(), end), ElementsAre(1, 3));
}

TEST(QuickWays, APointIndexFindsAllInTheSquareOnceAndOnlyInItsPlanes) {
  struct Thing {
    std::size_t number;
    Point at;
  };
  const auto scenario = load(pair_toml, {"map.size=[90, 50]"});
  Dice dice(3);
  const auto anywhere = [&] {
    const auto x = static_cast<Distance>(dice.between(-2, 92) * one_tile + dice.below(one_tile));
    return Point{x, static_cast<Distance>(dice.between(-2, 52) * one_tile + dice.below(one_tile))};
  };
  engine::PointIndex<Thing> index;
  for (const std::size_t count : {2000U, 0U, 1U, 40U}) {
    std::vector<Thing> things;
    while (things.size() < count) things.push_back({things.size(), anywhere()});
    index.build(things, scenario->map, 3,
                [](const Thing& thing) { return std::pair(thing.number % 3, thing.at); });
    for (unsigned query = 0; query < 80; ++query) {
      const Point around = anywhere();
      const auto range = static_cast<Distance>(dice.below(std::int64_t{12} * one_tile));
      std::vector<int> visits(count);
      index.for_each_near(around, range, query % 8,
                          [&](const Thing& thing) { ++visits[thing.number]; });
      for (const auto& [number, at] : things) {
        const bool in_plane = (query % 8 >> number % 3 & 1U) != 0;
        const bool is_near =
            std::abs(at.x - around.x) <= range && std::abs(at.y - around.y) <= range;
        ASSERT_THAT(visits[number], AllOf(Ge(in_plane && is_near ? 1 : 0), Le(in_plane ? 1 : 0)));
      }
    }
  }
}

TEST(QuickWays, TheNearestFarAndWideIsTheFirstOfASortedListAmongFewUnitsAndAmongMany) {
  for (const int side : {10, 130}) {
    watch_a_brawl(
        [&](Thinker& thinker, UnitId self, std::span<const UnitId> /*batch*/) {
          const World& world = thinker.world();
          const Tile here = world.tile(self);
          for (const int furthest : {2, 9, 80}) {
            const auto suits = [&](Tile at) {
              return within(here, at, furthest * one_tile) && at.x % 3 != 0;
            };
            const std::vector<UnitId> sorted = enemies_where(world, self, suits);
            ASSERT_EQ(nearest_far_and_wide(
                          thinker, here, furthest, world.enemies_of(self),
                          [&](UnitId unit) { return suits(world.tile(unit)); },
                          [](auto /*found*/, UnitId /*nearest*/) {}),
                      sorted.empty() ? UnitId() : sorted.front());
          }
        },
        side);
  }
}

TEST(QuickWays, ARosterFindsTheNearestWithinItsReachOnAnyMap) {
  Dice dice(7);
  FactionFilter wanted(3);
  wanted.add(0);
  wanted.add(2);
  for (int round = 0; round < 2000; ++round) {
    const int side = std::array{4, 200, limits::map_side}[static_cast<std::size_t>(round % 3)];
    const auto any_tile = [&] { return random_tile(dice, {side / 2, side / 2}, side / 2 - 1); };
    const Tile here = any_tile();
    engine::Roster roster;
    NearestUnit plain(here);
    FactionId faction = 0;
    for (std::int64_t raw = 1, last = dice.between(1, engine::Roster::most_units); raw <= last;
         ++raw) {
      if (dice.below(6) == 0) faction = static_cast<FactionId>(dice.below(3));
      const UnitId unit = UnitId::from_raw(static_cast<std::size_t>(raw));
      const Tile there = any_tile();
      roster.add(unit, faction);
      roster.put(unit, there);
      if (dice.below(3) == 0) {
        roster.take(unit);
      } else if (faction != 1 && within(here, there, engine::Roster::reach * one_tile)) {
        plain.offer(unit, there);
      }
    }
    ASSERT_EQ(roster.nearest(here, wanted), plain.unit()) << round;
  }
}

TEST(QuickWays, UnitsWalkAndSeeOnAMapWithoutWallsAsTheyWouldWithOneFarOff) {
  const auto hash_with = [](const std::string& walls, std::uint64_t seed) {
    const Sets sets{"map.size=[120,60]", "map.walls=" + walls};
    return Fight(load_file(source_path("bench/training.toml"), sets), seed).run().hashes;
  };
  for (std::uint64_t seed = 1; seed <= 20; ++seed)
    EXPECT_TRUE(hash_with("[]", seed) == hash_with("[[119,59,1,1]]", seed)) << seed;
}

TEST(QuickWays, TacticiansWhoStrikeWithoutListingTheirMovesFightAsTracedOnesDo) {
  const Registry models = builtin_models();
  Warnings warnings;
  const auto scenario =
      load_scenario(brawl_document(models, "tactics", 200, 400), models, warnings);
  Fight traced(scenario);
  Trace trace;
  trace.everyone = true;
  traced.simulation.trace(&trace);
  EXPECT_TRUE(traced.run().hashes == Fight(scenario).run().hashes);
  EXPECT_GT(traced.count("death"), 0);
}

}  // namespace skirmish::test
