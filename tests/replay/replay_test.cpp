#include <sstream>
#include <thread>

#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/lockstep.hpp"
#include "core/replay/recorder.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "tests/support/context.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {
namespace {

/// What opening these bytes throws as damage, or "".
std::string damage_in(const std::filesystem::path& path, const std::string& bytes) {
  try {
    const replay::Replay replay(write_file(path, bytes));
  } catch (const IoError& error) {
    return error.what();
  }
  return "";
}

auto told(std::span<const Event> events) {
  std::vector<std::tuple<Symbol, UnitId, UnitId, Symbol, std::int64_t, Symbol, Aspect>> all;
  for (const auto& [kind, unit, target, detail, value, reason, aspect] : events)
    all.emplace_back(kind, unit, target, detail, value, reason, aspect);
  return all;
}

void expect_same_state(const Snapshot& played, const Snapshot& live) {
  if (played.ticks % replay::Checkpoint::interval == 0) {
    ASSERT_EQ(played.hash, live.hash);
  }
  ASSERT_EQ(played.units.size(), live.units.size());
  for (std::size_t field = 0; field < live.columns.size(); ++field) {
    for (std::size_t i = 0; i < live.units.size(); ++i) {
      ASSERT_TRUE(std::ranges::equal(played.columns[field][UnitId::at(i)],
                                     live.columns[field][UnitId::at(i)]))
          << "field " << field << " of " << live.units[i].name << " after " << live.ticks
          << " ticks";
    }
  }
}

void expect_playback_as_live(const std::shared_ptr<const Scenario>& scenario) {
  const TemporaryFolder folder;
  const replay::Replay recorded(record(scenario, folder.path() / "r.skr"));
  Fight live(scenario);
  for (replay::Cursor cursor(recorded); !testing::Test::HasFailure() && cursor.advance();) {
    live.simulation.step();
    EXPECT_TRUE(told(cursor.events()) == told(live.simulation.events())) << cursor.tick();
    expect_same_state(cursor.state(), live.simulation.snapshot());
  }
  expect_same_state(replay::Cursor(recorded, scenario->ticks).state(),
                    live.run().simulation.snapshot());
}

template <class T>
struct Three {
  std::array<T, 3> parts{};

  static void fields(auto& self, auto&& field) {
    field("a", self.parts[0]);
    field("b", self.parts[1]);
    field("c", self.parts[2]);
  }
};

/// Its mind is wider than a group, and holds the values that are hardest to code.
struct Hoarder {
  struct Mind {
    Three<Three<Three<Three<std::int64_t>>>> numbers;
    double real = 0;
    std::vector<std::int64_t> list;
    std::int32_t narrow = 0;
    std::vector<std::int32_t> narrow_list;

    static void fields(auto& self, auto&& field) {
      field("numbers", self.numbers);
      field("real", self.real);
      field("list", self.list);
      field("narrow", self.narrow);
      field("narrow_list", self.narrow_list);
    }
  };

  Hoarder(facade::Setup& /*setup*/, TableReader& /*ai*/) {}

  static void think(Agent& agent, Mind& mind) {
    Dice dice = agent.world().dice(agent.self(), "hoard");
    const auto changed = [&](std::int64_t old) {
      constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
      const std::array<std::int64_t, 8> values{old,
                                               old,
                                               0,
                                               old >> 4,
                                               old % 1000 + 7,
                                               most,
                                               -most - 1,
                                               static_cast<std::int64_t>(dice.bits())};
      return values[static_cast<std::size_t>(dice.below(8))];
    };
    Words words;
    fields::append_words(mind.numbers, words);
    std::ranges::transform(words, words.begin(), changed);
    WordSpan rest = words;
    fields::take_words(mind.numbers, rest);
    mind.real = -1.7 * mind.real + 0.1;
    if (dice.below(3) == 0)
      mind.list.resize(static_cast<std::size_t>(dice.below(4) * dice.below(65)));
    std::ranges::transform(mind.list, mind.list.begin(), changed);
    mind.narrow = static_cast<std::int32_t>(changed(mind.narrow));
    mind.narrow_list.clear();
    for (const std::int64_t word : mind.list)
      mind.narrow_list.push_back(static_cast<std::int32_t>(word));
    agent.think_again_in(1);
  }
};

}  // namespace

TEST(Replay, PlaysBackEveryFieldAndEventOfEveryTick) {
  for (const char* file : {"script/gatehouse", "script/control", "automata/bog-witch", "arena"})
    expect_playback_as_live(
        load_file(source_path(std::string("scenarios/") + file + ".toml"), {"ticks=900"}));
}

TEST(Replay, PlaysBackWideRowsLongListsAndExtremeValues) {
  Registry registry = builtin_models();
  registry.push_back(simple_model<Hoarder>("hoarder"));
  Value document = parse_toml(pair_toml, "pair.toml");
  for (const char* set : {"types.a.model=hoarder", "types.b.model=hoarder", "ticks=230"})
    apply_override(document, set);
  Warnings warnings;
  expect_playback_as_live(load_scenario(document, registry, warnings));
}

TEST(Replay, PlaysBackCrowdsThatFillManyBlocksOfRows) {
  const Registry models = builtin_models();
  Warnings warnings;
  for (const char* model : {"automata", "hate", "bot"})
    expect_playback_as_live(
        load_scenario(brawl_document(models, model, 700, 60), models, warnings));
}

// The fixture is a duel that the knight wins. It stands for what users have stored, so it is never
// recorded again.
TEST(Replay, AVersionOneFileOpensWhole) {
  const replay::Replay stored(source_path("tests/fixtures/v1/duel.skr"));
  const std::size_t hp = present(stored.find_field("hp"));
  const UnitId archer = UnitId::at(1);
  std::int64_t life = 150;
  replay::Cursor cursor(stored);
  while (cursor.advance()) {
    for (const Event& event : cursor.events()) life -= event.target == archer ? event.value : 0;
    ASSERT_EQ(cursor.value(hp, archer).as_integer(), life) << cursor.tick();
  }
  EXPECT_EQ(life, 0);
  EXPECT_EQ(replay::Cursor(stored, 200).state().units.at(1).name, "archer");
  EXPECT_EQ(stored.ending().winner, "north");
  EXPECT_EQ(load(stored.header().scenario)->name, "duel");
}

TEST(Replay, HoldsNoPathOfItsInputs) {
  const TemporaryFolder folder;
  const replay::Replay recorded(
      record(load_file(source_path("scenarios/automata/bog-witch.toml")), folder.path() / "r.skr"));
  EXPECT_THAT(recorded.header().scenario,
              AllOf(Not(HasSubstr("import")), Not(HasSubstr("/")), HasSubstr("[mu.monster.900]")));
}

TEST(Replay, EveryCutAndEveryFlippedByteIsDamage) {
  const TemporaryFolder folder;
  const auto path = folder.path() / "r.skr";
  const std::string bytes =
      read_file(record(load(pair_toml, {"ticks=12", "types.a.ai.fight=true"}), path, 1, 6));
  ASSERT_EQ(damage_in(path, bytes), "");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << (i % 8)));
    ASSERT_THAT(damage_in(path, flipped), HasSubstr("damaged replay at offset")) << i;
    ASSERT_THAT(damage_in(path, bytes.substr(0, i)), HasSubstr("damaged replay at offset")) << i;
  }
  EXPECT_THAT(damage_in(path, bytes + "x"), HasSubstr("the last good tick is 11"));
}

TEST(Replay, AFlagThatIsNeitherTrueNorFalseIsMalformed) {
  const replay::Replay stored(source_path("tests/fixtures/v1/duel.skr"));
  const std::string seed(8, '\0');
  std::string bytes = replay::unpack(encode(stored.header()).substr(seed.size()));
  replay::Header header;
  decode(seed + replay::pack(bytes), header);
  // The last "position" is the field's name. Its aspect follows, and then whether it is a list.
  bytes.at(bytes.rfind("position") + 9) = 2;
  EXPECT_THROW(decode(seed + replay::pack(bytes), header), replay::Malformed);
}

TEST(Replay, AnIntactFileOfANewerFormatIsBadInputAndNotDamage) {
  const TemporaryFolder folder;
  std::ostringstream bytes;
  replay::FrameWriter(bytes, replay::format_version + 1)
      .write(replay::FrameKind::header, "anything");
  const Outcome outcome = command({"inspect", write_file(folder.path() / "new.skr", bytes.str())});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("use a newer Skirmish"));
}

TEST(Replay, ItsBytesDoNotDependOnWhatItsThreadRecordedBefore) {
  const TemporaryFolder folder;
  for (const char* file : {"pet/barrow", "arena"}) {
    const auto scenario =
        load_file(source_path(std::string("scenarios/") + file + ".toml"), {"ticks=400"});
    std::string first;
    std::thread([&] { first = read_file(record(scenario, folder.path() / "a.skr", 2)); }).join();
    record(scenario, folder.path() / "b.skr", 1);
    EXPECT_TRUE(read_file(record(scenario, folder.path() / "b.skr", 2)) == first) << file;
    EXPECT_EQ(
        replay::Replay(record(scenario, folder.path() / "b.skr", 2, 100)).ending().keyframes.size(),
        4U);
  }
}

TEST(Replay, AKeyframeOfManyUnitsIsLeftOutUntilAsManyRowsHaveChanged) {
  const TemporaryFolder folder;
  const auto keyframes_with = [&](int resting) {
    const auto scenario = load(pair_toml, {"map.size=[80,80]", "ticks=100", "spawn.1.at='anywhere'",
                                           "spawn.1.count=" + std::to_string(resting)});
    return replay::Replay(record(scenario, folder.path() / "r.skr", 1, 10))
        .ending()
        .keyframes.size();
  };
  EXPECT_EQ(keyframes_with(1000), 10U);
  EXPECT_EQ(keyframes_with(2000), 2U);  // At the start, and after they have all come.
}

TEST(Replay, OneWithOnlyReasonsHoldsWhatAWholeOneDoesOfItsFields) {
  const TemporaryFolder folder;
  const auto scenario = load_file(source_path("scenarios/arena.toml"), {"ticks=400"});
  const replay::Replay whole(record(scenario, folder.path() / "whole.skr"));
  Simulation simulation(scenario, 1);
  replay::record_to_file(simulation, folder.path() / "lean.skr", never, replay::Detail::reasons);
  const replay::Replay lean(folder.path() / "lean.skr");
  ASSERT_LT(lean.header().fields.size(), whole.header().fields.size());
  for (replay::Lockstep both(lean, whole, 0, {{}, lean, whole}); both.advance();) {
    for (const Aspect aspect : {Aspect::behaviour, Aspect::mind})
      ASSERT_TRUE(both.differences(aspect).empty()) << both.a().tick();
  }
}

}  // namespace skirmish::test
