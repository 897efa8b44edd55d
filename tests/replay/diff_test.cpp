#include "core/replay/diff.hpp"

#include <fmt/core.h>

#include "core/document/toml.hpp"
#include "tests/support/context.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {

class Diff : public testing::Test {
 protected:
  replay::ReplayDiff diff(const Sets& before, const Sets& after, bool strict = false) {
    const Sets fight{"types.a.ai.fight=true", "types.b.hp=500", "skills.hit.damage=[5,15]"};
    return replay::diff(replay::Replay(record(load(pair_toml, fight + before), a)),
                        replay::Replay(record(load(pair_toml, fight + after), b, 1, 7)), strict);
  }

  /// Records a copy of `a` as if another build, whose header `edit` makes, had written it.
  replay::ReplayDiff diff_with_other_build(const std::function<void(replay::Header&)>& edit,
                                           bool strict = false) {
    const replay::Replay original(record(load(pair_toml, {"types.a.ai.fight=true"}), a));
    replay::Header header = original.header();
    edit(header);
    replay::Ending ending = original.ending();
    ending.keyframes.clear();
    OutputFile file(b);
    replay::FrameWriter writer(file.stream());
    replay::FrameReader reader(a);
    replay::Frame frame;
    for (reader.read(frame); frame.kind != replay::FrameKind::ending; reader.read(frame)) {
      if (frame.kind == replay::FrameKind::header) frame.payload = encode(header);
      if (frame.kind != replay::FrameKind::keyframe) {
        writer.write(frame.kind, frame.payload);
        continue;
      }
      Snapshot keyframe;
      decode(frame.payload, keyframe, original.header());
      ending.keyframes.push_back(
          {keyframe.ticks, writer.write(frame.kind, encode(keyframe, header))});
    }
    writer.write(frame.kind, encode(ending));
    file.commit();
    return replay::diff(original, replay::Replay(b), strict);
  }

  static std::string summary(const std::optional<replay::Difference>& d) {
    return d ? fmt::format("{} {} {}: {} > {}", d->tick, d->unit, d->field, print_inline(d->a),
                           print_inline(d->b))
             : "none";
  }

  TemporaryFolder folder;
  std::filesystem::path a = folder.path() / "a.skr";
  std::filesystem::path b = folder.path() / "b.skr";
};

namespace {

void rename_field(replay::Header& header, const std::string& name) {
  for (FieldInfo& field : header.fields) {
    if (field.name == name) field.name += "2";
  }
}

}  // namespace

TEST_F(Diff, TheSameRunIsIdenticalWhateverItsKeyframes) {
  EXPECT_TRUE(diff({}, {}, true).identical());
}

TEST_F(Diff, APlantedChangeIsNamedAtTheFirstAMiddleAndTheLastTick) {
  for (const int tick : {0, 49, 50, 63, 64, 65, 99}) {
    const replay::ReplayDiff result =
        diff({}, {fmt::format("script=[{{tick={}, unit='a', do='set', hp=42}}]", tick)});
    EXPECT_EQ(summary(result.first), fmt::format("{} a hp: 100 > 42", tick));
    EXPECT_EQ(result.a.reason.as_text(), "in_range");
    EXPECT_EQ(result.b.reason.as_text(), "in_range");
    ASSERT_EQ(result.scenario.size(), 1U);
    EXPECT_EQ(result.scenario[0].path, "script.0");
  }
}

TEST_F(Diff, ADecisionIsNamedBeforeItsEffectsWithBothReasons) {
  const replay::ReplayDiff result = diff({}, {"script=[{tick=30, unit='a', do='move', to=[1,1]}]"});
  EXPECT_EQ(summary(result.first), R"(30 a target: "b" > (not set))");
  EXPECT_EQ(result.a.reason.as_text(), "in_range");
  EXPECT_EQ(result.b.reason.as_text(), "move");
  EXPECT_EQ(print_inline(result.b.notes), R"({ order = "move [1, 1]" })");
}

TEST_F(Diff, AStateFieldIsNamedBeforeAnEventButAnEventAloneCounts) {
  EXPECT_EQ(present(diff({}, {"types.a.attack=1"}).first).field, "hp");
  const replay::Difference first =
      present(diff({"types.b.dodge=100"}, {"types.b.block=100"}).first);
  EXPECT_EQ(first.field, "event");
  EXPECT_EQ(first.a.find("event")->as_text(), "dodge");
  EXPECT_EQ(first.b.find("event")->as_text(), "block");
}

TEST_F(Diff, AReplayDiffersFromItsOwnPrefix) {
  EXPECT_EQ(summary(diff({}, {"ticks=60"}).first), "60  ticks: 100 > 60");
  EXPECT_EQ(summary(diff({"ticks=99"}, {}).first), "99  ticks: 99 > 100");
}

TEST_F(Diff, AUnitThatOnlyOneSideHasIsNamedByItsStatus) {
  EXPECT_EQ(summary(diff({}, {"spawn.b.name=c"}).first), R"(0 c status: "absent" > "alive")");
}

TEST_F(Diff, AChangeOfMindAloneCountsOnlyWhenStrict) {
  EXPECT_TRUE(diff({}, {"types.a.ai.period_ms=700"}).identical());
  const replay::ReplayDiff strict = diff({}, {"types.a.ai.period_ms=700"}, true);
  EXPECT_EQ(present(strict.first).field, "think_at");
  EXPECT_EQ(strict.aspect, Aspect::mind);
}

TEST_F(Diff, AnEarlierDifferenceOfMindIsShown) {
  const replay::ReplayDiff result =
      diff({"types.a.skills=['hit']"}, {"skills.hit.cooldown_ms=1100"});
  EXPECT_EQ(present(result.first).tick, 10);
  EXPECT_THAT(summary(result.mind), testing::StartsWith("0 a cooldowns"));
}

TEST_F(Diff, RenumberedSymbolsAndUnitsAreNoDifference) {
  const std::string swapped =
      "spawn=[{name='b', type='b', faction='blue', at=[6,5]}, {name='a', type='a', faction='red', "
      "at=[5,5]}]";
  EXPECT_TRUE(diff({}, {swapped, "states.unused={}"}, true).identical());
}

TEST_F(Diff, UnsharedMindFieldsAreListedAndPass) {
  const replay::ReplayDiff result =
      diff_with_other_build([](replay::Header& header) { rename_field(header, "think_at"); });
  EXPECT_TRUE(result.identical());
  EXPECT_THAT(result.only_in_a, ElementsAre("think_at"));
  EXPECT_THAT(result.only_in_b, ElementsAre("think_at2"));
}

TEST_F(Diff, ABehaviourFieldThatHasGoneMissingIsADifference) {
  EXPECT_EQ(present(diff_with_other_build([](replay::Header& header) {
                      rename_field(header, "mana");
                    }).first)
                .field,
            "mana");
}

TEST_F(Diff, WhereFieldListsDifferValuesAreComparedAndNotHashes) {
  const replay::ReplayDiff result = diff_with_other_build([](replay::Header& header) {
    rename_field(header, "mana");
    std::replace(header.symbols.begin(), header.symbols.end(), std::string("idle"),
                 std::string("asleep"));
  });
  EXPECT_EQ(summary(result.first), R"(0 b action: "idle" > "asleep")");
}

TEST_F(Diff, AChangeIsFoundBetweenTheLastSharedCheckpointAndTheShorterRunsEnd) {
  EXPECT_EQ(summary(diff({}, {"ticks=69", "script=[{tick=67, unit='a', do='set', hp=42}]"}).first),
            "67 a hp: 100 > 42");
  EXPECT_EQ(summary(diff({}, {"ticks=69"}).first), "69  ticks: 100 > 69");
}

// The fixtures stand for what users have stored, so they are never recorded again.
TEST_F(Diff, ReplaysOfEveryFormatCompareWithTodays) {
  for (const char* name :
       {"v1/results/replays/still/1.skr", "v2/results/replays/still/1.skr", "v2/long.skr"}) {
    const replay::Replay stored(source_path(std::string("tests/fixtures/") + name));
    const std::string& scenario = stored.header().scenario;
    const replay::Replay again(record(load(scenario), a));
    EXPECT_TRUE(replay::diff(stored, again, false).identical()) << name;
    EXPECT_TRUE(replay::diff(again, stored, false).identical()) << name;
    const Tick tick = stored.ending().ticks * 2 / 3;
    const replay::Replay changed(record(
        load(scenario, {fmt::format("script=[{{tick={}, unit='a', do='set', hp=42}}]", tick)}), b));
    EXPECT_EQ(summary(replay::diff(stored, changed, false).first),
              fmt::format("{} a hp: 100 > 42", tick));
    EXPECT_EQ(summary(replay::diff(changed, stored, false).first),
              fmt::format("{} a hp: 42 > 100", tick));
  }
}

TEST_F(Diff, AReplayOfFormatTwoHasTheSameHashesOfMindAndCanBeRecovered) {
  const Path path = source_path("tests/fixtures/v2/long.skr");
  const replay::Replay stored(path);
  EXPECT_EQ(replay::Replay(record(load(stored.header().scenario), a)).mind_hash(),
            stored.mind_hash());
  const std::string bytes = read_file(path);
  EXPECT_EQ(replay::recover(write_file(a, bytes.substr(0, bytes.size() - 20)), b).ticks, 200);
  EXPECT_EQ(replay::Replay(b).ending().hash, stored.ending().hash);
}

}  // namespace skirmish::test
