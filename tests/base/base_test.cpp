#include <atomic>
#include <thread>

#include "core/base/background_thread.hpp"
#include "core/base/calendar.hpp"
#include "core/base/compact_vector.hpp"
#include "core/base/dice.hpp"
#include "core/base/encoding.hpp"
#include "core/base/spread_sort.hpp"
#include "core/base/team.hpp"
#include "core/base/text.hpp"
#include "core/base/unit_set.hpp"
#include "tests/support/context.hpp"
#include "tests/support/present.hpp"

namespace skirmish::test {

// The published outputs of SplitMix64 for the seed 1234567.
TEST(Dice, DrawsAreSplitMix64) {
  Dice dice(1234567);
  EXPECT_EQ(dice.bits(), 6457827717110365317U);
  EXPECT_EQ(dice.bits(), 3203168211198807973U);
  EXPECT_EQ(dice.bits(), 9817491932198370423U);
}

// The published FNV-1a hash of "foobar".
TEST(Hash, NameKeysAreScrambledFnv1a) {
  EXPECT_EQ(name_key("foobar"), scramble(0x85944171f73967e8));
}

TEST(Dice, BetweenCoversBothEndsEvenly) {
  Dice dice(1);
  std::array<int, 5> counts{};
  for (int i = 0; i < 50'000; ++i) ++counts.at(static_cast<std::size_t>(dice.between(-2, 2) + 2));
  EXPECT_THAT(counts, Each(AllOf(Ge(9600), Le(10'400))));
}

TEST(Geometry, TileOfAPointIsTheNearestCentre) {
  EXPECT_EQ(tile_of({half_tile - 1, -half_tile}), (Tile{0, 0}));
  EXPECT_EQ(tile_of({half_tile, -half_tile - 1}), (Tile{1, -1}));
}

TEST(Geometry, WithinIncludesItsRange) {
  EXPECT_TRUE(within({0, 0}, {3, 4}, 5 * one_tile));
  EXPECT_FALSE(within({0, 0}, {3, 4}, 5 * one_tile - 1));
  EXPECT_TRUE(within({0, 0}, {4095, 4095}, 8192 * one_tile));
}

TEST(Geometry, WholeRootRoundsDownEvenWhereADoubleCannotTell) {
  for (const std::int64_t root : {2, 3, 4096, 94'906'267, 2'147'483'647}) {
    EXPECT_EQ(whole_root(root * root - 1), root - 1);
    EXPECT_EQ(whole_root(root * root), root);
    EXPECT_EQ(whole_root(root * root + 2 * root), root);
  }
}

TEST(UnitSet, VisitsItsMembersInOrderOnEveryPage) {
  UnitSet set;
  set.make_room(UnitId::from_raw(20'000));
  const auto members = [&] {
    std::vector<std::uint32_t> raws;
    set.for_each([&](UnitId unit) { raws.push_back(unit.raw()); });
    return raws;
  };
  for (const unsigned raw : {20'000U, 4095U, 1U, 4096U}) set.insert(UnitId::from_raw(raw));
  EXPECT_THAT(members(), ElementsAre(1, 4095, 4096, 20'000));
  set.clear();
  set.insert_shared(UnitId::from_raw(19'999));
  EXPECT_THAT(members(), ElementsAre(19'999));
}

TEST(UnitSet, KeepsItsMembersAsItGrows) {
  UnitSet set;
  std::vector<std::uint32_t> added;
  EXPECT_TRUE(set.is_plainly_empty() && set.is_untouched());
  for (const unsigned raw : {1U, 63U, 64U, 127U, 128U, 4095U, 4096U, 9000U}) {
    set.make_room(UnitId::from_raw(raw));
    set.insert(UnitId::from_raw(added.emplace_back(raw)));
    std::vector<std::uint32_t> members;
    set.for_each([&](UnitId unit) { members.push_back(unit.raw()); });
    EXPECT_EQ(members, added);
    EXPECT_FALSE(set.is_plainly_empty() || set.is_untouched());
  }
}

TEST(Text, SuggestsOnlyNearNames) {
  EXPECT_EQ(closest("alert_rnage", {"chase_range", "alert_range"}), "alert_range");
  EXPECT_EQ(closest("colour", {"hp", "speed"}), std::nullopt);
}

TEST(Text, BytesThatAreNotUtf8AreShownAsReplacementCharacters) {
  EXPECT_EQ(to_utf8("caf\xe9") + to_utf8(" \xc3\xa9"), "caf\ufffd é");
  EXPECT_EQ(quote("a\"\\\n"), R"("a\"\\\u000a")");
}

TEST(Calendar, KnowsWeekdaysAndRefusesImpossibleDates) {
  const CalendarTime time = calendar_time(present(parse_calendar_time("2024-02-29T13:05")));
  EXPECT_THAT((std::array{time.month, time.day, time.weekday, time.hour, time.minute}),
              ElementsAre(2, 29, 5, 13, 5));
  EXPECT_EQ(parse_calendar_time("1970-01-02 00:00:07"), 86'407);
  for (const char* bad : {"2023-02-29 00:00", "2024-01-01 24:00", "2024-1-1 0:00", "tomorrow"}) {
    EXPECT_EQ(parse_calendar_time(bad), std::nullopt) << bad;
  }
}

TEST(OutputFile, LeavesTheOldFileAloneUntilItIsCommitted) {
  const TemporaryFolder folder;
  const auto path = write_file(folder.path() / "result", "old");
  OutputFile(path).stream() << "abandoned";
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  OutputFile file(path);
  file.stream() << "new";
  file.commit();
  EXPECT_EQ(read_file(path), "new");
}

TEST(Team, EachPartIsDoneOnceAndHelpersJoinInAfterARest) {
  engine::Team team(4);
  for (std::size_t round = 0; round < 300; ++round) {
    std::vector<int> done(round % 9);
    team.for_each(done.size(), [&](std::size_t i) { ++done[i]; });
    ASSERT_THAT(done, Each(1));
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  std::atomic<int> present = 0;
  team.for_each(4, [&](std::size_t /*i*/) {
    for (++present; present < 4;) std::this_thread::yield();  // None ends until all have begun.
  });
  EXPECT_EQ(present, 4);
}

TEST(CompactVector, ItHoldsWhatAVectorWould) {
  engine::CompactVector<int> few;
  few.clear();
  for (int i = 0; i < 9; ++i) few.push_back(i);
  few.insert(few.begin() + 2, few.back());
  few.erase(few.begin());
  const engine::CompactVector<int> copy = few;
  EXPECT_EQ(few.erase_if([](int i) { return i % 2 == 0; }), 5U);
  EXPECT_THAT(std::vector(few.begin(), few.end()), ElementsAre(1, 3, 5, 7));
  EXPECT_THAT(std::vector(copy.begin(), copy.end()), ElementsAre(1, 8, 2, 3, 4, 5, 6, 7, 8));
  few.trim();
  EXPECT_THAT(std::vector(few.begin(), few.end()), ElementsAre(1, 3, 5, 7));
}

TEST(SpreadSort, SortsWhetherOrNotTheGuessesAreSpread) {
  Dice dice(1);
  SpreadSort<std::int64_t> sort;
  for (const std::int64_t count : {0, 1, 25, 3000}) {
    for (const std::int64_t limit : {3, 1'000'000}) {
      BigVector<std::int64_t> items;
      for (std::int64_t i = 0; i < count; ++i) items.push_back(dice.below(limit));
      BigVector<std::int64_t> expected = items;
      std::sort(expected.begin(), expected.end());
      sort(items,
           [&](std::int64_t item) { return static_cast<std::size_t>(item * count / limit); });
      EXPECT_EQ(items, expected);
    }
  }
}

TEST(BigVector, BlocksOfAllSizesStartAtCacheLinesAndNeverOverlap) {
  Dice dice(2);
  std::vector<BigVector<std::uint8_t>> blocks(12);
  for (int round = 0; round < 200; ++round) {
    const auto i = static_cast<std::uint8_t>(dice.below(std::ssize(blocks)));
    const std::string_view held(reinterpret_cast<const char*>(blocks[i].data()), blocks[i].size());
    ASSERT_TRUE(held == std::string(held.size(), static_cast<char>(i)));
    const std::int64_t size = (std::int64_t{1} << dice.between(14, 21)) + dice.between(-1, 1);
    blocks[i] = BigVector<std::uint8_t>(static_cast<std::size_t>(size), i);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(blocks[i].data()) % 64, 0U);
  }
}

TEST(BackgroundThread, DoesErrandsInTurnAndPassesOnAFailure) {
  std::vector<int> done;
  BackgroundThread helper;
  for (int i = 0; i < 3; ++i) helper.add([&done, i] { done.push_back(i); });
  EXPECT_EQ(helper.wait(0), 0U);
  const auto fail_and_go_on = [&] {
    helper.add([] { throw IoError("full"); });
    helper.add([&] { done.push_back(3); });
    helper.wait(0);
  };
  EXPECT_THROW(fail_and_go_on(), IoError);
  EXPECT_THAT(done, ElementsAre(0, 1, 2));
}

TEST(Text, APercentSignNeedsTwoDigitsToBeACode) {
  EXPECT_EQ(percent_decode("a%20b%4z%4"), "a b%4z%4");
}

}  // namespace skirmish::test
