#include "core/replay/packing.hpp"

#include "core/base/dice.hpp"
#include "core/replay/records.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// Two bits of chance in each byte.
std::string four_letters(std::size_t size, std::uint64_t seed) {
  Dice dice(seed);
  std::string bytes(size, 'a');
  for (char& byte : bytes) byte = static_cast<char>('a' + dice.below(4));
  return bytes;
}

std::size_t packed_size(const std::string& bytes, replay::PackingHabit& habit) {
  replay::Packer packer;
  packer.add(bytes, &habit);
  const std::string packed = packer.finish();
  EXPECT_TRUE(replay::unpack(packed) == bytes);
  return packed.size();
}

}  // namespace

TEST(Packing, PiecesOfEverySizeComeBackInOrder) {
  replay::PackingHabit habit;
  replay::Packer packer;
  std::string all;
  for (replay::PackingHabit* followed : {static_cast<replay::PackingHabit*>(nullptr), &habit}) {
    for (const std::size_t size : {1U, 0U, 1024U, 16'383U, 16'384U, 5U, 1'048'577U, 2000U}) {
      const std::string piece = four_letters(size, all.size());
      packer.add(piece, followed);
      all += piece;
    }
  }
  EXPECT_TRUE(replay::unpack(packer.finish()) == all);
}

TEST(Packing, AStreamOfChanceTakesAboutItsEntropyAndOneThatComesToRepeatIsNoticed) {
  constexpr std::size_t size = 40'000;
  replay::PackingHabit habit;
  for (std::uint64_t piece = 0; piece < 4; ++piece)
    EXPECT_LT(packed_size(four_letters(size, piece), habit), size / 4 * 103 / 100);
  std::string repeating;
  while (repeating.size() < size) repeating += four_letters(1000, 1);
  for (int piece = 0; piece < 8; ++piece) packed_size(repeating, habit);
  EXPECT_LT(packed_size(repeating, habit), 1000U);
}

TEST(Packing, ACutFrameAndBytesAfterTheLastAreMalformed) {
  const std::string packed = replay::pack("first") + replay::pack("second");
  EXPECT_EQ(replay::unpack(packed), "firstsecond");
  EXPECT_THROW((void)replay::unpack(packed.substr(0, packed.size() - 1)), replay::Malformed);
  EXPECT_THROW((void)replay::unpack(packed + "x"), replay::Malformed);
}

}  // namespace skirmish::test
