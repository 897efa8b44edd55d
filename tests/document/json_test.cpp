#include "core/document/json.hpp"

#include <sstream>

#include "core/document/record.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(JsonText, HasTheNearestDigitsAndNoBytesThatAreNotText) {
  const Value table =
      skirmish::record({{"third", Value::decimal(100.0 / 3)},
                        {"whole", Value::decimal(2)},
                        {"endless", Value::decimal(std::numeric_limits<double>::infinity())},
                        {"name", Value::text("<a\xff")},
                        {"large", Value::integer(std::int64_t{1} << 53U)}});
  EXPECT_EQ(print_json(table, JsonStyle::in_page),
            R"({"third":33.333333333333336,"whole":2.0,"endless":null,"name":"\u003ca�",)"
            R"("large":9007199254740992,"large_text":"9007199254740992"})");
}

TEST(JsonText, PiecesMakeWhatTheWholeDoes) {
  const Value item = skirmish::record({{"a", Value::integer(1)}, {"none", Value::array()}});
  for (const JsonStyle style : {JsonStyle::one_line, JsonStyle::indented}) {
    std::ostringstream text;
    JsonWriter writer(text, style);
    writer.begin_table();
    writer.put_all(skirmish::record({{"first", item}}));
    writer.begin_array("items");
    writer.put_item(item);
    writer.put_printed("", [&](std::ostream& out) { JsonWriter(out, style, 2).put_item(item); });
    writer.end();
    writer.end();
    EXPECT_EQ(
        text.str(),
        print_json(skirmish::record({{"first", item}, {"items", list_of(std::vector{item, item})}}),
                   style));
  }
}

}  // namespace skirmish::test
