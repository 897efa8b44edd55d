#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/document/toml.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(FrozenValue, AnEditOfACopyLeavesTheOriginalAloneAndSharesTheRest) {
  Value original = parse_toml("a.x = 1\nb.y = [2, 3]\n", "test.toml");
  original.freeze();
  Value copy = original;
  apply_override(copy, "a.x=4");
  EXPECT_EQ(print_inline(original), "{ a = { x = 1 }, b = { y = [2, 3] } }");
  EXPECT_EQ(print_inline(copy), "{ a = { x = 4 }, b = { y = [2, 3] } }");
  EXPECT_EQ(&copy.children()[1].children(), &original.children()[1].children());
}

TEST(FrozenValue, AnAnswerIsWorkedOutOnceForEachQuestionUntilAnEdit) {
  int worked_out = 0;
  const auto size_of = [&](const Value& value, const char* question) {
    return remembered(value, question, [&] {
      ++worked_out;
      return value.children().size();
    });
  };
  Value table = parse_toml("a = 1", "test.toml");
  table.freeze();
  EXPECT_EQ(size_of(table, "first") + size_of(Value(table), "first"), 2);
  EXPECT_EQ(worked_out, 1);
  EXPECT_EQ(size_of(table, "second"), 1);
  EXPECT_EQ(worked_out, 2);
  table.set("b", Value::integer(2));
  EXPECT_EQ(size_of(table, "first"), 2);
}

TEST(ValueTable, FindsEachKeyAsItGrowsAndShrinks) {
  constexpr int most = 100;
  Value table = Value::table();
  const auto expect_keys = [&](int first, int end) {
    for (int key = 0; key < most; ++key) {
      const Value* found = table.find(std::to_string(key));
      EXPECT_EQ(found != nullptr ? found->as_integer() : -1, key >= first && key < end ? key : -1);
    }
  };
  for (int key = 0; key < most; ++key) {
    table.set(std::to_string(key), Value::integer(key));
    expect_keys(0, key + 1);
  }
  for (int key = 0; key < most; ++key) {
    table.erase(std::to_string(key));
    expect_keys(key + 1, most);
  }
}

}  // namespace skirmish::test
