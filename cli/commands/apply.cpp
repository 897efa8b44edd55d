#include <fmt/core.h>

#include "cli/design_options.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/commands/line_diff.hpp"
#include "core/document/edit.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::cli {
namespace {

/// A game's rows are far wider than a terminal, so each pair is cut down to round where it differs.
void narrow(std::string& before, std::string& after) {
  constexpr std::size_t widest = 150;
  if (std::max(before.size(), after.size()) <= widest) return;
  const std::vector<std::string_view> old_cells = split(before, '\t');
  const std::vector<std::string_view> new_cells = split(after, '\t');
  if (old_cells.size() != new_cells.size() || old_cells.size() == 1) return;
  std::array<std::string, 2> shown;
  for (std::size_t i = 0, last = 0; i < old_cells.size(); ++i) {
    if (i > 0 && old_cells[i] == new_cells[i]) continue;
    const char* gap = i == 0 ? "" : i == last + 1 ? " | " : " | ... | ";
    shown[0].append(gap).append(old_cells[i]);
    shown[1].append(gap).append(new_cells[i]);
    last = i;
  }
  before = shown[0];
  after = shown[1];
}

/// Where no line came or went, each stays beside its twin.
std::vector<std::string> lines_of(const apply::ChangedFile& file, bool whole) {
  std::array texts{file.before, file.after};
  for (std::string& text : texts) std::erase(text, '\r');
  const std::vector<std::string_view> before = split(texts[0], '\n');
  const std::vector<std::string_view> after = split(texts[1], '\n');
  if (before.size() != after.size()) return changed_lines(texts[0], texts[1]);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] == after[i]) continue;
    std::string old_line(before[i]);
    std::string new_line(after[i]);
    if (!whole) narrow(old_line, new_line);
    lines.push_back(fmt::format("-{}  {}", i + 1, old_line));
    lines.push_back(fmt::format("+{}  {}", i + 1, new_line));
  }
  return lines;
}

}  // namespace

Value apply_changes(const Context& context, apply::Request request, bool is_for_engine) {
  Warnings warnings;
  request.check = [&](const Value& document) {
    const bool has_game = document.find("game") != nullptr &&
                          std::ranges::count(context.registry, "game", &ModelKind::section) == 0;
    is_for_engine || has_game ? void(traces::Game(document, nullptr))
                              : void(load_scenario(document, context.registry, warnings));
  };
  const std::vector<apply::ChangedFile> files = apply::apply(request, context.registry);
  std::erase_if(warnings,
                [](const Finding& finding) { return !is_from_command_line(finding.where); });
  for (Finding& finding : warnings) {
    if (finding.code == "no-effect") finding.message.insert(0, "in this scenario's fight, ");
  }
  context.console.warn(warnings);
  Value list = Value::array();
  for (const apply::ChangedFile& file : files) {
    Value& entry = list.append(Value::table());
    entry.set("file", Value::text(path_text(file.path)));
    entry.set("copy_of", file.copy_of.empty() ? Value() : Value::text(path_text(file.copy_of)));
    Value& lines = entry.set("lines", Value::array());
    for (const std::string& line : lines_of(file, true)) lines.append(Value::text(line));
    if (context.json) continue;
    context.console.out << context.console.paint(path_text(file.path), Tone::strong)
                        << (file.copy_of.empty()
                                ? ""
                                : ", a new copy of the base's " + path_text(file.copy_of))
                        << "\n  " << join(lines_of(file, false), "\n  ") << '\n';
  }
  if (!context.json)
    context.console.out << (files.empty()        ? "The files say that already.\n"
                            : request.is_dry_run ? "Nothing was written, as this is a dry run.\n"
                                                 : "Written, and read back.\n");
  return list;
}

Command apply_command() {
  struct Options {
    std::optional<std::string> scenario;
    std::vector<std::string> assignments;
    bool overrides = false;
    bool dry_run = false;
    EncodingOption encoding;
  };
  const auto options = std::make_shared<Options>();
  return {
      Topic::balancing,
      "apply",
      "Change values in the files that they came from, and nothing else",
      {"skirmish apply kundun.toml --set mu.monster.275.HP=4200000 --dry-run",
       "skirmish apply mage.toml --overrides"},
      {{"scenario", "SCENARIO", "The scenario's file", &options->scenario},
       {"--set", "KEY=VALUE", "A value to write; may be repeated", &options->assignments},
       {"--overrides", "", "Move the scenario's own cells for a game's tables into those tables",
        &options->overrides},
       {"--dry-run", "", "Only show the lines", &options->dry_run},
       encoding_argument(options->encoding)},
      [options](const Context& context) {
        if (options->assignments.empty() && !options->overrides)
          throw InputError("apply needs --set KEY=VALUE or --overrides");
        Value result = Value::table();
        result.set("written", Value::boolean(!options->dry_run));
        result.set("files", apply_changes(context,
                                          {options->scenario.value(),
                                           options->assignments,
                                           options->overrides,
                                           options->encoding.name(),
                                           options->dry_run,
                                           {}},
                                          false));
        if (context.json) context.print(result);
        return fine;
      }};
}

}  // namespace skirmish::cli
