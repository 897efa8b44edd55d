#include <sstream>

#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "tests/support/context.hpp"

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

}  // namespace

TEST(Replay, PlaysBackEveryFieldAndEventOfEveryTick) {
  const TemporaryFolder folder;
  for (const char* file :
       {"scenarios/script/gatehouse.toml", "scenarios/automata/bog-witch.toml"}) {
    const auto scenario = load_file(source_path(file), {"ticks=900"});
    const replay::Replay recorded(record(scenario, folder.path() / "r.skr"));
    Fight live(scenario);
    Words row;
    for (replay::Cursor cursor(recorded); cursor.advance();) {
      live.simulation.step();
      ASSERT_EQ(cursor.state().units.size(), live.world().unit_count());
      ASSERT_EQ(cursor.events().size(), live.simulation.events().size());
      ASSERT_EQ(cursor.state().hash, live.simulation.hash());
      std::size_t first_field = 0;
      for (const AnyTable* table : live.simulation.tables()) {
        for (std::size_t i = 0; i < live.world().unit_count(); ++i) {
          if (!table->has(UnitId::at(i))) continue;
          Words played;
          for (std::size_t field = 0; field < table->fields().size(); ++field) {
            const WordSpan words = cursor.state().columns[first_field + field][UnitId::at(i)];
            played.push_back(std::ssize(words));
            played.insert(played.end(), words.begin(), words.end());
          }
          table->read(UnitId::at(i), row);
          ASSERT_EQ(played, row) << file << " tick " << cursor.tick();
        }
        first_field += table->fields().size();
      }
    }
    EXPECT_TRUE(live.simulation.finished());
  }
}

// The fixture is a duel that the knight wins. It stands for what users have stored, so it is never
// recorded again.
TEST(Replay, AVersionOneFileOpensWhole) {
  const replay::Replay stored(source_path("tests/fixtures/v1/duel.skr"));
  const std::size_t hp = stored.find_field("hp").value();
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

TEST(Replay, AnIntactFileOfANewerFormatIsBadInputAndNotDamage) {
  const TemporaryFolder folder;
  std::ostringstream bytes;
  replay::FrameWriter(bytes, replay::format_version + 1)
      .write(replay::FrameKind::header, "anything");
  const Outcome outcome = command({"inspect", write_file(folder.path() / "new.skr", bytes.str())});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("use a newer Skirmish"));
}

}  // namespace skirmish::test
