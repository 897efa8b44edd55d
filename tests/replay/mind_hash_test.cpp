#include "core/commands/registry.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/replay/replay.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "tests/support/context.hpp"

// `diff` looks at no mind before these hashes part, so they must miss nothing.
namespace skirmish::test {
namespace {

constexpr Tick slip_tick = 7;
constexpr int slips = 12;

/// Makes the slip that its scenario asks for, in one tick.
struct Slipper {
  struct Mind {
    std::int32_t steady = 0;
    std::int32_t other = 0;
    std::int64_t wide = 0;
    std::array<double, 2> reals{};
    bool flag = false;
    Status choice = Status::absent;
    UnitId unit;
    std::vector<std::int32_t> list;
    std::vector<UnitId> units;

    static void fields(auto& self, auto&& field) {
      field("steady", self.steady);
      field("other", self.other);
      field("wide", self.wide);
      field("real", self.reals[0]);
      field("other_real", self.reals[1]);
      field("flag", self.flag);
      field("choice", self.choice);
      field("unit", self.unit);
      field("list", self.list);
      field("units", self.units);
    }
  };

  Slipper(facade::Setup& /*setup*/, TableReader& ai) : slip(ai["slip"].integer({0, slips}, 0)) {}

  void think(Agent& agent, Mind& mind) const {
    const std::int64_t now = agent.world().now() == slip_tick ? slip : 0;
    const UnitId self = agent.self();
    if (now != 1) mind.steady += now == 2 ? 2 : 1;
    mind.other += now == 2 ? 1 : 2;
    mind.wide += now == 3 ? std::int64_t{1} << 32U : 0;
    mind.reals.fill(now == 4 ? -1.5 : 1.5);
    mind.flag = now == 5;
    mind.choice = now == 6 ? Status::dead : Status::alive;
    mind.unit = now == 7 ? UnitId() : self;
    mind.list.assign(now == 8 ? 101 : 100, 0);
    if (now == 9) mind.list.pop_back();
    mind.list[now == 10 ? 71 : 70] = agent.world().now();
    mind.list[90] = now == 11 ? 1 : 0;
    mind.units = {now == 12 ? UnitId() : self, self};
    agent.think_again_in(1);
  }

  std::int64_t slip;
};

std::vector<std::uint64_t> mind_hashes(const Sets& sets) {
  Registry registry = builtin_models();
  registry.push_back(simple_model<Slipper>("slipper"));
  Value document = parse_toml(pair_toml, "pair.toml");
  for (const std::string& set : Sets{"types.a.model=slipper", "types.b.ai.fight=true"} + sets)
    apply_override(document, set);
  Warnings warnings;
  const TemporaryFolder folder;
  const replay::Replay recorded(record(load_scenario(document, registry, warnings),
                                       folder.path() / "r.skr", 1, 1));  // A keyframe ends a chunk.
  replay::CheckpointReader reader(recorded);
  std::vector<std::uint64_t> hashes(20);
  for (std::uint64_t& hash : hashes) hash = reader.next().hash.mind;
  return hashes;
}

}  // namespace

TEST(MindHash, PartsInTheTickOfAnyKindOfChange) {
  const std::vector<std::uint64_t> plain = mind_hashes({});
  for (int slip = 1; slip <= slips; ++slip) {
    const std::vector<std::uint64_t> slipped =
        mind_hashes({"types.a.ai.slip=" + std::to_string(slip)});
    EXPECT_EQ(std::mismatch(plain.begin(), plain.end(), slipped.begin()).first - plain.begin(),
              slip_tick)
        << slip;
  }
}

TEST(MindHash, GoesByNamesAndNotByNumbers) {
  const std::string swapped =
      "spawn=[{name='b', type='b', faction='blue', at=[6,5]}, {name='a', type='a', faction='red', "
      "at=[5,5]}]";
  EXPECT_EQ(mind_hashes({swapped, "states.unused={}"}), mind_hashes({}));
}

}  // namespace skirmish::test
