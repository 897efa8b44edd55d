#include "core/base/text.hpp"

#include "core/base/code_pages.hpp"
#include "core/base/platform.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(Quoting, PowerShellGetsDoubledQuotesAndNoBareComma) {
  REQUIRE_UNIX();
  EXPECT_EQ(quote_for_powershell(R"(C:\mu\types.a.hp=1..5)"), R"(C:\mu\types.a.hp=1..5)");
  EXPECT_EQ(quote_for_powershell("hp=1,2"), "'hp=1,2'");
  EXPECT_EQ(quote_for_powershell("-a.b"), "'-a.b'");
  EXPECT_EQ(quote_for_powershell("it's $x"), "'it''s $x'");
  EXPECT_EQ(quote_for_powershell("it\u2019s"), "'it\u2019\u2019s'");
  EXPECT_EQ(quote_for_powershell(""), "''");
}

TEST(Quoting, CmdExpandsNothing) {
  EXPECT_EQ(quote_for_cmd(R"(C:\mu\a.toml)"), R"(C:\mu\a.toml)");
  EXPECT_EQ(quote_for_cmd(R"(C:\a & b\)"), R"("C:\a & b\\")");
  EXPECT_EQ(quote_for_cmd("a%PATH%b"), R"("a"^%"PATH"^%"b")");
}

TEST(CodePages, GoByTheUsualNames) {
  EXPECT_EQ(code_page::named("Windows-1251"), 1251);
  EXPECT_EQ(code_page::named("cp949"), 949);
  EXPECT_EQ(code_page::named("Shift_JIS"), 932);
  EXPECT_EQ(code_page::named("ISO-8859-5"), 28595);
  EXPECT_EQ(code_page::named("klingon"), std::nullopt);
}

TEST(Decoding, IsTheSameOnEverySystem) {
  EXPECT_EQ(decode("\xb0\xa1", "CP949"), "\uac00");
  EXPECT_EQ(decode("\xc0", "windows-1251"), "\u0410");
  EXPECT_EQ(decode("\x81", "ISO-8859-1"), "\xc2\x81");
  EXPECT_EQ(decode(std::string("\xfe\xff\0a", 4), "UTF-16"), "a");
  EXPECT_EQ(decode("\x81", "windows-1252"), std::nullopt);
  EXPECT_EQ(decode("\xb0", "CP949"), std::nullopt);
  EXPECT_EQ(decode("\xc0\x80", "UTF-8"), std::nullopt);
  EXPECT_EQ(decode("\xb0\xa1\xb0\"", "CP949", [](char /*stray*/) { return std::string("?"); }),
            "\uac00?\"");
  EXPECT_EQ(encode("\u0410", "windows-1251"), "\xc0");
  EXPECT_EQ(encode("a", "UTF-16BE"), std::string("\0a", 2));
  EXPECT_EQ(encode("\u0410", "windows-1252"), std::nullopt);
}

}  // namespace skirmish::test
