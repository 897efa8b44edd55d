#include <fmt/format.h>

#include "cli/batch_text.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/commands/diff.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/games/game_diff.hpp"
#include "core/runs/folders/folder_diff.hpp"

namespace skirmish::cli {
namespace {

namespace fs = std::filesystem;

Value folder_diff_value(const FolderDiff& diff) {
  Value table = Value::table();
  table.set("identical", Value::boolean(diff.groups.empty()));
  table.set("first", !diff.groups.empty() && diff.groups[0].example
                         ? difference_value(*diff.groups[0].example)
                         : Value());
  table.set("runs", Value::integer(diff.runs));
  table.set("identical_runs", Value::integer(diff.identical_runs));
  Value& groups = table.set("groups", Value::array());
  for (const CauseGroup& group : diff.groups) {
    Value& entry = groups.append(Value::table());
    entry.set("scenario", Value::text(group.scenario));
    entry.set("cause", Value::text(group.cause));
    entry.set("runs", Value::integer(group.runs));
    entry.set("first", group.example ? difference_value(*group.example) : Value());
    Value& seeds = entry.set("seeds", Value::array());
    for (const std::uint64_t seed : group.seeds)
      seeds.append(Value::integer(static_cast<std::int64_t>(seed)));
  }
  return table;
}

void print_folder_diff(const Console& console, const FolderDiff& diff) {
  constexpr std::size_t most_groups = 20;
  if (diff.groups.empty()) {
    console.out << console.paint("identical", Tone::good)
                << fmt::format(" over {} runs\n", diff.runs);
    return;
  }
  console.out << console.paint(fmt::format("{} of {} runs differ", diff.runs - diff.identical_runs,
                                           diff.runs),
                               Tone::bad)
              << '\n';
  std::vector<std::vector<std::string>> rows{
      {"runs", "scenario", "first cause", "for example", "seeds"}};
  for (const CauseGroup& group :
       std::span(diff.groups).first(std::min(diff.groups.size(), most_groups))) {
    rows.push_back({std::to_string(group.runs), group.scenario, group.cause, group.example_words(),
                    fmt::format("{}{}", fmt::join(group.seeds, ", "),
                                group.runs > std::ssize(group.seeds) ? ", ..." : "")});
  }
  console.table(rows, "rllll");
  if (diff.groups.size() > most_groups)
    console.out << fmt::format("and {} more causes\n", diff.groups.size() - most_groups);
  if (const auto& [a, b] = diff.groups[0].replays; !a.empty())
    console.out << fmt::format("The first in full: skirmish diff {} {}\n",
                               shell_quote(path_text(a)), shell_quote(path_text(b)));
}

ExitCode diff_game_files(const Context& context, const fs::path& a, const fs::path& b,
                         const std::string& encoding) {
  Warnings warnings;
  const apply::GameDiff diff = apply::diff_game_folders(a, b, encoding, warnings);
  context.console.warn(warnings);
  const bool identical = diff.cells.empty() && diff.files.empty();
  Value result = Value::table();
  result.set("identical", Value::boolean(identical));
  Value cells = Value::array();
  std::vector<std::vector<std::string>> rows{{"cell", "before", "after", "at"}};
  const auto words = [](const Value& value) {
    return value.is(Value::Kind::none)    ? "-"
           : value.is(Value::Kind::table) ? "a row"
                                          : print_inline(value);
  };
  for (const DocumentChange& change : diff.cells) {
    const Location& where =
        (change.after.is(Value::Kind::none) ? change.before : change.after).where();
    Value& cell = cells.append(Value::table());
    cell.set("key", Value::text(change.path));
    cell.set("a", change.before);
    cell.set("b", change.after);
    cell.set("file", Value::text(where.at(0).text()));
    cell.set("line", Value::integer(where.line));
    rows.push_back(
        {change.path, words(change.before), words(change.after), where.at(where.line).text()});
  }
  result.set("cells", std::move(cells));
  Value& files = result.set("files", Value::array());
  if (!context.json && !diff.cells.empty()) context.console.table(rows, "llll");
  for (const auto& [file, how] : diff.files) {
    files.append(Value::text(file));
    if (!context.json) context.console.out << file << ' ' << how << '\n';
  }
  if (context.json) context.print(result);
  if (!context.json && identical)
    context.console.out << context.console.paint("identical", Tone::good) << " in every cell\n";
  return identical ? fine : differs;
}

bool holds_game_files(const fs::path& path) {
  return fs::is_directory(path) && !fs::exists(path / ledger_name) && apply::is_game_folder(path);
}

std::optional<double> parse_tolerance(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const Value given = parse_toml_value(*text, Location::in("--tolerance"));
  return Input(given, "tolerance").number({0, limits::amount});
}

ExitCode diff_paths(const Context& context, const fs::path& a, const fs::path& b, bool strict,
                    std::optional<double> tolerance, const FolderOption& folders) {
  if (!fs::is_directory(a) && !fs::is_directory(b)) {
    refuse_options({{"--ledger-only", folders.ledger_only}}, "two replays");
    const replay::Replay before(a);
    return report_diff(context, before, replay::Replay(b), strict, tolerance);
  }
  if (fs::is_regular_file(a) || fs::is_regular_file(b))
    throw InputError("give two replays, or two result folders");
  StoredBatch before = folders.open(path_text(a), context.console);
  StoredBatch after = folders.open(path_text(b), context.console);
  const FolderDiff diff = diff_folders(before, after, strict, tolerance, context.registry);
  if (context.json) {
    context.print(folder_diff_value(diff));
  } else {
    print_folder_diff(context.console, diff);
  }
  return diff.groups.empty() ? fine : differs;
}

}  // namespace

Command diff_command() {
  struct Options {
    std::optional<std::string> a;
    std::optional<std::string> b;
    std::optional<std::string> tolerance;
    bool strict = false;
    FolderOption folders;
    EncodingOption encoding;
  };
  const auto options = std::make_shared<Options>();
  return {
      Topic::looking,
      "diff",
      "Name the first tick, unit and field at which two replays or result folders differ",
      {"skirmish diff out/before/replays/duel/1.skr out/after/replays/duel/1.skr",
       "skirmish diff out/before out/after", "skirmish diff stock/Data/Monster mine/Data/Monster"},
      {{"a", "PATH", "The replay, result folder or game's folder from before", &options->a},
       {"b", "PATH", "The one from after", &options->b},
       strict_argument(options->strict),
       {"--tolerance", "AMOUNT", "Decimals that differ by no more than this count as equal",
        &options->tolerance},
       options->folders.argument(),
       encoding_argument(options->encoding)},
      [options](const Context& context) {
        if (holds_game_files(*options->a) || holds_game_files(*options->b)) {
          refuse_options({{"--strict", options->strict},
                          {"--tolerance", options->tolerance.has_value()},
                          {"--ledger-only", options->folders.ledger_only}},
                         "a game's folders");
          return diff_game_files(context, *options->a, *options->b, options->encoding.name());
        }
        refuse_options({{"--encoding", options->encoding.given.has_value()}},
                       "replays or result folders");
        return diff_paths(context, *options->a, *options->b, options->strict,
                          parse_tolerance(options->tolerance), options->folders);
      }};
}

}  // namespace skirmish::cli
