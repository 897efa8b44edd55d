#include "core/state/table.hpp"

#include <set>

#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

struct OldRow {
  std::int64_t hp = 0;
  std::vector<UnitId> foes;

  static void fields(auto& self, auto&& field) {
    field("hp", self.hp);
    field("foes", self.foes);
  }
};

struct NewRow {
  std::vector<UnitId> foes;
  bool extra = false;
  std::int16_t hp = 0;

  static void fields(auto& self, auto&& field) {
    field("foes", self.foes);
    field("extra", self.extra);
    field("hp", self.hp);
  }
};

constexpr UnitId unit_one = UnitId::at(0);
constexpr UnitId unit_two = UnitId::at(1);
constexpr std::array<std::uint64_t, 3> ann_then_bob{0, name_key("ann"), name_key("bob")};
constexpr std::array<std::uint64_t, 3> bob_then_ann{0, name_key("bob"), name_key("ann")};

}  // namespace

TEST(Table, HashFollowsNamesAndValuesNotLayoutOrDefaults) {
  Table<OldRow> before(Aspect::behaviour);
  Table<NewRow> now(Aspect::behaviour);
  for (const UnitId unit : {unit_one, unit_two}) {
    before.add(unit, unit);
    now.add(unit, unit);
  }
  EXPECT_EQ(before.rehash({ann_then_bob.data(), nullptr}), 0U);
  before.edit(unit_one) = {-7, {unit_two}};
  now.edit(unit_two) = {{unit_one}, false, -7};
  const std::uint64_t hash = before.rehash({ann_then_bob.data(), nullptr});
  EXPECT_EQ(now.rehash({bob_then_ann.data(), nullptr}), hash);
  now.edit(unit_two).extra = true;
  EXPECT_NE(now.rehash({bob_then_ann.data(), nullptr}), hash);
}

TEST(Table, HashKeptUpByEditsTellsApartOwnersOrdersAndLengths) {
  Table<OldRow> table(Aspect::behaviour);
  table.add(unit_one, unit_two);
  const auto hash_with = [&](const OldRow& a, const OldRow& b) {
    table.forget_edits();
    table.edit(unit_one) = a;
    table.edit(unit_two) = b;
    return table.rehash({ann_then_bob.data(), nullptr});
  };
  const std::set<std::uint64_t> hashes{hash_with({1, {}}, {2, {}}),
                                       hash_with({2, {}}, {1, {}}),
                                       hash_with({0, {unit_one, unit_two}}, {}),
                                       hash_with({0, {unit_two, unit_one}}, {}),
                                       hash_with({0, {UnitId()}}, {}),
                                       hash_with({}, {})};
  EXPECT_EQ(hashes.size(), 6U);
  EXPECT_EQ(hash_with({}, {}), 0U);
}

TEST(Tables, OnlyTheUnitsThatWereAddedHaveRowsAndAskingForAnotherThrows) {
  Table<Tile> table(Aspect::mind);
  std::vector<std::size_t> visited;
  const auto visit = [&](UnitId unit) { visited.push_back(unit.index()); };
  table.for_each_row(visit);
  table.add(UnitId::at(2), UnitId::at(3));
  table.for_each_row(visit);
  EXPECT_EQ(visited, (std::vector<std::size_t>{2, 3}));
  for (const UnitId unit : {UnitId(), UnitId::at(1), UnitId::at(4)}) {
    EXPECT_THROW((void)table[unit], std::out_of_range);
    EXPECT_THROW((void)table.edit(unit), std::out_of_range);
  }
}

}  // namespace skirmish::test
