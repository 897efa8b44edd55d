#include "cli/result_text.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/line_diff.hpp"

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
    const char* gap = i == last + 1 ? " | " : " | ... | ";
    if (i == 0) gap = "";
    shown[0].append(gap).append(old_cells[i]);
    shown[1].append(gap).append(new_cells[i]);
    last = i;
  }
  before = shown[0];
  after = shown[1];
}

}  // namespace

void print_applied(const Console& console, const commands::ApplyResult& result) {
  for (const commands::ChangedFile& file : result.files) {
    console.out << console.paint(path_text(file.path), Tone::strong)
                << (file.copy_of.empty() ? ""
                                         : ", a new copy of the base's " + path_text(file.copy_of))
                << "\n  " << join(commands::changed_lines(file.before, file.after, narrow), "\n  ")
                << '\n';
    if (!file.included_by.empty())
      console.out << "  These include it too: " << join(names_of(file.included_by, path_text), ", ")
                  << '\n';
  }
  const char* outcome =
      result.written ? "Written, and read back.\n" : "Nothing was written, as this is a dry run.\n";
  console.out << (result.files.empty() ? "The files say that already.\n" : outcome);
}

Command apply_command() {
  const auto options = std::make_shared<commands::ApplyRequest>();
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
      performing(options, commands::apply, print_applied)};
}

}  // namespace skirmish::cli
