#include "core/commands/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include "cli/command.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish::cli {
namespace {

/// Empty for none.
std::string sheet_words(const Value* value) {
  if (value == nullptr) return "";
  if (value->is(Value::Kind::text)) return value->as_text();
  if (value->is(Value::Kind::boolean)) return value->as_boolean() ? "yes" : "no";
  if (value->is(Value::Kind::decimal)) return fmt::format("{}", value->as_decimal());
  if (!value->is(Value::Kind::array)) return print_inline(*value);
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
  std::vector<std::vector<std::string>> rows(skills.size() + 1);
  for (const std::string column : {"name", "kind", "level", "damage", "healing", "element", "range",
                                   "cooldown_ms", "gathered", "note"}) {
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

struct SheetOptions {
  std::optional<std::string> path;
  std::optional<std::string> type;
  std::vector<std::string> overrides;
  EncodingOption encoding;
};

ExitCode show_sheets(const Context& context, const SheetOptions& options) {
  Warnings warnings;
  const auto scenario = load_scenario(
      load_document(options.path.value_or(""), options.encoding.with(options.overrides),
                    context.registry, warnings),
      context.registry, warnings);
  context.console.warn(warnings);
  Value result = Value::table();
  Value& sheets = result.set("types", Value::array());
  std::vector<std::string> names;
  const Value all = sheets_of(*scenario);
  for (const Value& sheet : all.children()) {
    names.push_back(sheet.find("name")->as_text());
    if (options.type.value_or(names.back()) == names.back()) sheets.append(sheet);
  }
  if (options.type && sheets.children().empty())
    throw InputError("the scenario has no type " + quote(*options.type) +
                     suggestion(*options.type, names));
  if (context.json) {
    context.print(result);
    return fine;
  }
  for (const Value& sheet : sheets.children()) {
    context.console.out << fmt::format(
        "{}{} ({})\n", &sheet == sheets.children().data() ? "" : "\n",
        context.console.paint(sheet.find("name")->as_text(), Tone::strong),
        sheet.find("model")->as_text());
    print_settings(context.console, *sheet.find("stats"));
    print_settings(context.console, *sheet.find("ai"));
    print_skills(context.console, sheet.find("skills")->children());
  }
  return fine;
}

}  // namespace

Command sheet_command() {
  const auto options = std::make_shared<SheetOptions>();
  return {Topic::preparing,
          "sheet",
          "Show each type's resolved stats, settings and skills",
          {"skirmish sheet goat.toml",
           "skirmish sheet goat.toml --type pet --set types.pet.ai.level=20"},
          {{"scenario", "SCENARIO", "A scenario file", &options->path},
           {"--type", "NAME", "Only this type", &options->type},
           {"--set", "KEY=VALUE", "Change a value of the scenario; may be repeated",
            &options->overrides},
           encoding_argument(options->encoding)},
          [options](const Context& context) { return show_sheets(context, *options); }};
}

}  // namespace skirmish::cli
