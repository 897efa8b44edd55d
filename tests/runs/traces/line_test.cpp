#include "core/runs/traces/line.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/base/hash.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

/// Whether the quick parser takes the line. If it does, it must read what the plain one reads.
bool is_read_quickly(const std::string& text) {
  traces::Line quick;
  if (!quick.parse_quickly(text)) return false;
  traces::Line plain;
  EXPECT_NO_THROW(plain.parse_plainly(text)) << text;
  EXPECT_TRUE(quick == plain) << text;
  return true;
}

TEST(TraceLine, TheQuickParserTakesWhatIsUsualAndLeavesTheRest) {
  const auto is_quick = [](const std::string& value) {
    return is_read_quickly("{\"v\": " + value + "}");
  };
  for (const char* value :
       {"-0", "-9223372036854775808", "9223372036854775807", "null", "[true, [], {}]",
        R"("é\u00e9\ud83d\ude00\u0000\n\/")", R"({"b": null, "a": "x"})",
        R"(1, "mind": {"reason": "r", "a_name_too_long_for_a_small_string": 2})"})
    EXPECT_TRUE(is_quick(value)) << value;
  for (const char* value : {"9223372036854775808", "1e999", "01", "1.", "-", "NaN", "[1,]", "1} {",
                            R"("\udc00")", R"("\ud800")", "\"\xC3\"", "\"\xC0\x80\"",
                            "\"\xF4\x90\x80\x80\"", "\"\t\"", R"(1, "v": 2)"})
    EXPECT_FALSE(is_quick(value)) << value;
  EXPECT_FALSE(is_read_quickly(std::string("{}\0", 3)));
}

#ifdef __cpp_lib_to_chars
TEST(TraceLine, BothParsersReadEachDecimalAlike) {
  for (std::uint64_t i = 0; i < 3000; ++i) {
    const std::uint64_t digits = chain(i, 1) >> (i % 64);
    const int exponent = static_cast<int>(chain(i, 2) % 560) - 280;
    EXPECT_TRUE(is_read_quickly(
        fmt::format(R"({{"v": [{0}.{1}, -0.{0}e{2}, {1}E{2}]}})", digits, i, exponent)));
  }
}
#endif

TEST(TraceLine, BothParsersAgreeOnEachLineThatOneByteHasSpoilt) {
  const std::string sound =
      R"({"tick": 10, "u": "é\u00e9", "p": [-15, null], "mind": {"a": {"b": true}}})";
  int taken = 0;
  for (std::size_t place = 0; place < sound.size(); ++place) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string spoilt = sound;
      spoilt[place] = static_cast<char>(byte);
      taken += is_read_quickly(spoilt) ? 1 : 0;
    }
  }
  EXPECT_GT(taken, std::ssize(sound));
}

}  // namespace skirmish::test
