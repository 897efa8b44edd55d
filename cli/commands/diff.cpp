#include <fmt/format.h>

#include "cli/result_text.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

void print_folder_diff(const Console& console, const FolderDiff& diff) {
  constexpr std::size_t most_groups = FolderDiff::shown_groups;
  if (diff.groups.empty()) {
    console.out << console.paint("identical", Tone::good)
                << fmt::format(" over {} runs\n", diff.runs);
    return;
  }
  console.out << console.paint(fmt::format("{} of {} runs differ", diff.runs - diff.identical_runs,
                                           diff.runs),
                               Tone::bad)
              << '\n';
  TextRows rows{{"runs", "scenario", "first cause", "for example", "seeds"}};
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

std::string cell_words(const Value& value) {
  if (value.is(Value::Kind::none)) return "-";
  return value.is(Value::Kind::table) ? "a row" : print_inline(value);
}

void print_game_diff(const Console& console, const GameDiff& diff) {
  TextRows rows{{"cell", "before", "after", "at"}};
  for (const DocumentChange& change : diff.cells) {
    const Location& where = GameDiff::place_of(change);
    rows.push_back({change.path, cell_words(change.before), cell_words(change.after),
                    where.at(where.line).text()});
  }
  if (!diff.cells.empty()) console.table(rows, "llll");
  for (const auto& [file, how] : diff.files) console.out << file << ' ' << how << '\n';
  if (diff.cells.empty() && diff.files.empty())
    console.out << console.paint("identical", Tone::good) << " in every cell\n";
}

void print_diff_result(const Console& console, const commands::DiffResult& result) {
  if (const auto* pair = std::get_if<commands::ReplayPair>(&result.found))
    print_diff(console, pair->a, pair->b, pair->diff);
  if (const auto* folders = std::get_if<FolderDiff>(&result.found))
    print_folder_diff(console, *folders);
  if (const auto* game = std::get_if<GameDiff>(&result.found)) print_game_diff(console, *game);
}

}  // namespace

Command diff_command() {
  const auto options = std::make_shared<commands::DiffRequest>();
  return {
      Topic::changes,
      "diff",
      "Name the first tick, unit and field at which two replays or result folders differ",
      {"skirmish diff out/before/replays/duel/1.skr out/after/replays/duel/1.skr",
       "skirmish diff out/before out/after", "skirmish diff stock/Data/Monster mine/Data/Monster"},
      {{"a", "PATH", "The replay, result folder or game's folder from before", &options->a},
       {"b", "PATH", "The one from after", &options->b},
       strict_argument(options->strict),
       tolerance_argument(options->leeway),
       ignore_argument(options->leeway),
       folder_argument(options->folders),
       jobs_argument(options->jobs),
       encoding_argument(options->encoding)},
      performing(options, commands::diff, print_diff_result)};
}

}  // namespace skirmish::cli
