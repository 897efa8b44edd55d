#include "core/commands/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include "cli/arguments.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

/// Empty for none.
std::string sheet_words(const Value* value) {
  if (value == nullptr) return "";
  if (value->is(Value::Kind::text)) return value->as_text();
  if (value->is(Value::Kind::boolean)) return value->as_boolean() ? "yes" : "no";
  if (value->is(Value::Kind::decimal)) return fmt::format("{}", value->as_decimal());
  if (!value->is(Value::Kind::array)) return print_inline(*value);
  if (value->children().front().is(Value::Kind::text))
    return join(names_of(value->children(), &Value::as_text), " and ");
  const std::string low = print_inline(value->children().front());
  const std::string high = print_inline(value->children().back());
  return low == high ? low : low + "-" + high;
}

void print_settings(const Console& console, const Value& table) {
  constexpr std::size_t width = 96;
  std::string line;
  for (const Value& cell : table.children()) {
    const std::string words = cell.key() + " " + sheet_words(&cell);
    if (line.size() + words.size() > width) console.out << std::exchange(line, "") << ",\n";
    line += (line.empty() ? "  " : ", ") + words;
  }
  if (!line.empty()) console.out << line << '\n';
}

void print_skills(const Console& console, const std::vector<Value>& skills) {
  TextRows rows(skills.size() + 1);
  for (const std::string column :
       {"name", "kind", "level", "damage", "poison", "hits", "bonus", "healing", "element",
        "attack_rate", "range", "time_ms", "cooldown_ms", "channel_ms", "pulse_ms", "knockback",
        "gathered", "note"}) {
    if (std::ranges::none_of(skills,
                             [&](const Value& skill) { return skill.find(column) != nullptr; }))
      continue;
    const std::string indent = rows[0].empty() ? "  " : "";
    rows[0].push_back(indent + (column == "name" ? "skill" : column));
    for (std::size_t i = 0; i < skills.size(); ++i)
      rows[i + 1].push_back(indent + sheet_words(skills[i].find(column)));
  }
  if (!skills.empty()) console.table(rows, std::string(rows[0].size(), 'l'));
}

void print_cells(const Console& console, const Value& result) {
  if (const Value* rows = result.find("rows")) {
    for (const Value& row : rows->children()) {
      console.out << fmt::format("\n{}:{}: {}\n", row.find("file")->as_text(),
                                 row.find("line")->as_integer(),
                                 console.paint(row.find("name")->as_text(), Tone::strong));
      for (const auto& [key, words] :
           {std::pair("read", "read"), {"without_effect", "no effect"}, {"reported", "reported"}}) {
        const std::vector<std::string> columns =
            names_of(row.find(key)->children(), &Value::as_text);
        if (!columns.empty()) console.out << fmt::format("  {}: {}\n", words, join(columns, ", "));
      }
    }
  }
  const auto count = [&](const char* key) { return result.find("cells")->find(key)->as_integer(); };
  if (count("rows") > 0)
    console.out << fmt::format(
        "\nFilled cells in the {} rows that the fight reaches: {} read, {} without effect on it, "
        "and {} reported.\n",
        count("rows"), count("read"), count("without_effect"), count("reported"));
  const std::vector<Value>& approximations = result.find("approximations")->children();
  if (!approximations.empty())
    console.out << '\n' << console.paint("Not simulated exactly", Tone::strong) << '\n';
  for (const Value& line : approximations) console.out << "  " << line.as_text() << '\n';
}

void print_sheets(const Console& console, const Value& result) {
  const Value& sheets = *result.find("types");
  for (const Value& sheet : sheets.children()) {
    console.out << fmt::format("{}{} ({})\n", &sheet == sheets.children().data() ? "" : "\n",
                               console.paint(sheet.find("name")->as_text(), Tone::strong),
                               sheet.find("model")->as_text());
    print_settings(console, *sheet.find("stats"));
    print_settings(console, *sheet.find("ai"));
    print_skills(console, sheet.find("skills")->children());
  }
  print_cells(console, result);
}

}  // namespace

Command sheet_command() {
  const auto options = std::make_shared<commands::SheetRequest>();
  return {Topic::preparing,
          "sheet",
          "Show each type's resolved stats, settings and skills",
          {"skirmish sheet goat.toml",
           "skirmish sheet goat.toml --type pet --set types.pet.ai.level=20"},
          {{"scenario", "SCENARIO", "A scenario file", &options->path},
           {"--type", "NAME", "Only this type", &options->type},
           {"--cells", "", "List what became of each cell of a game's rows", &options->cells},
           set_argument(options->overrides),
           encoding_argument(options->encoding)},
          performing(options, commands::sheet, print_sheets)};
}

}  // namespace skirmish::cli
