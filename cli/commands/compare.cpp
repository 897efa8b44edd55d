#include <fmt/core.h>

#include <cmath>

#include "cli/arguments.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/compare.hpp"

namespace skirmish::cli {
namespace {

namespace fs = std::filesystem;

std::string signed_figure(double value) { return (value > 0 ? "+" : "") + figure(value); }

std::string interval_text(const MetricShift& shift) {
  return fmt::format("{} to {}", signed_figure(shift.plain(shift.interval.low)),
                     signed_figure(shift.plain(shift.interval.high)));
}

std::string rate_text(const RunningStats& wins, double alpha) {
  const Interval interval = share_interval(wins.nonzero(), wins.count(), alpha);
  return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * wins.mean(), 100 * interval.low,
                     100 * interval.high);
}

/// Shows one seed's two runs against each other.
std::string replay_command(const Comparison& comparison, const ScenarioComparison& scenario,
                           std::uint64_t seed) {
  std::string text;
  std::vector<std::string> replays;
  for (const auto& [batch, info, side] :
       {std::tuple(&comparison.a(), scenario.a, "a"), {&comparison.b(), scenario.b, "b"}}) {
    const fs::path& folder = batch->folder();
    fs::path replay = folder / info->replay_path(seed);
    if (batch->head().replays != KeepReplays::all || !fs::exists(replay)) {
      const std::string out = fmt::format("seed-{}-{}", seed, side);
      text += fmt::format("skirmish run {} --seed {}{} --out {}; ",
                          shell_quote(path_text(folder / info->scenario_path())), seed,
                          info->engine_option(), out);
      replay = out / EntryInfo{info->scenario}.replay_path(seed);
    }
    replays.push_back(shell_quote(path_text(replay)));
  }
  return text + "skirmish diff " + join(replays, " ");
}

void print_scenario(const Console& console, bool shows_all, const Comparison& comparison,
                    const ScenarioComparison& scenario) {
  const double alpha = comparison.alpha();
  constexpr std::size_t most_shown = 12;
  const auto moved =
      static_cast<std::size_t>(std::ranges::count_if(scenario.shifts, &MetricShift::moved));
  const std::string name = scenario.a->title() == scenario.b->title()
                               ? scenario.a->title()
                               : scenario.a->title() + " -> " + scenario.b->title();
  console.out << console.paint(name, Tone::strong)
              << fmt::format(": behaviour differs in {} of {} seeds; {} of {} metrics moved\n",
                             scenario.changed_runs, scenario.pairs, moved, scenario.shifts.size());
  for (const std::vector<MetricShift>* list : {&scenario.wins, &scenario.endings}) {
    for (const MetricShift& share : *list)
      console.out << fmt::format("  {}: {} -> {}{}\n", share.name, rate_text(share.a, alpha),
                                 rate_text(share.b, alpha), share.moved() ? ", moved" : "");
  }
  const std::size_t shown = shows_all ? scenario.shifts.size() : std::min(moved, most_shown);
  TextRows rows{{"  metric", "before", "after", "change", "interval", ""}};
  for (const MetricShift& shift : std::span(scenario.shifts).first(shown)) {
    const std::string share =
        shift.a.mean() == 0
            ? ""
            : fmt::format("{:+.1f}%", 100 * shift.differences.mean() / std::abs(shift.a.mean()));
    rows.push_back({"  " + shift.name, figure(shift.plain(shift.a.mean())),
                    figure(shift.plain(shift.b.mean())),
                    signed_figure(shift.plain(shift.differences.mean())), interval_text(shift),
                    shift.moved() ? share : "no sure change"});
  }
  if (shown > 0) console.table(rows, "lrrrrl");
  if (moved > shown)
    console.out << fmt::format("  and {} more; --all shows every metric\n", moved - shown);
  if (!scenario.unshared_metrics.empty())
    console.out << fmt::format("  {} metrics are in only one batch, such as {}\n",
                               scenario.unshared_metrics.size(), scenario.unshared_metrics[0]);

  if (scenario.shifts.empty() || scenario.shifts[0].outliers.empty()) return;
  const MetricShift& first = scenario.shifts[0];
  std::vector<std::string> seeds;
  for (const auto& [seed, a, b] : first.outliers)
    seeds.push_back(fmt::format("{} ({} -> {})", seed, metric_text(a, first.scale),
                                metric_text(b, first.scale)));
  console.out << fmt::format("  seeds that differ most in {}: {}\n    {}\n", first.name,
                             join(seeds, ", "),
                             replay_command(comparison, scenario, first.outliers[0].seed));
}

void print_gate(const Console& console, const Gate& gate) {
  const MetricShift& shift = gate.shift;
  const bool is_unsure = gate.verdict == Gate::Verdict::unsure;
  std::string word =
      is_unsure ? console.paint("UNSURE", Tone::strong) : console.paint("passed", Tone::good);
  if (gate.failed) word = console.paint("FAILED", Tone::bad);
  std::string doubt;
  if (gate.seeds_needed != 0)
    doubt =
        fmt::format(". {}: it would take about {} seeds, and there are {}",
                    is_unsure ? "That is not sure yet" : "With so few seeds the size alone decides",
                    gate.seeds_needed, shift.differences.count());
  console.out << fmt::format("{} {}: {} changed by {} ({}); the tolerance is {}{}\n", word,
                             gate.scenario, shift.name,
                             signed_figure(shift.plain(shift.differences.mean())),
                             interval_text(shift), figure(gate.allowed()), doubt);
}

void print_comparison(const Console& console, const commands::CompareResult& result) {
  const Comparison& comparison = result.comparison;
  comparison.for_each_scenario([&](const ScenarioComparison& scenario) {
    print_scenario(console, result.shows_all, comparison, scenario);
  });
  if (comparison.tests() == 0) {
    console.out << (comparison.unpaired().empty()
                        ? "Every difference is exactly zero.\n"
                        : "In the runs that were compared, every difference is exactly zero.\n");
  } else {
    console.out << fmt::format(
        "The intervals of the {} metrics that differ hold together with {}% confidence.\n",
        comparison.tests(), figure(100 - 100 * comparison.alpha()));
  }
  for (const Gate& gate : comparison.gates()) print_gate(console, gate);
  if (!comparison.fails_for_unpaired()) return;
  for (const std::string& line : result.unpaired)
    console.out << console.paint("FAILED", Tone::bad) << ' ' << line << '\n';
  console.out << "If that is meant, --allow-unpaired judges the rest alone.\n";
}

}  // namespace

Command compare_command() {
  const auto request = std::make_shared<commands::CompareRequest>();
  return {
      Topic::changes,
      "compare",
      "Say which metrics moved between two batches, by how much, and how surely",
      {"skirmish compare out/before out/after",
       "skirmish compare out/before out/after --fail-on wins.heroes:-0.05 --fail-on ticks:10%"},
      {{"a", "DIR", "The results from before", &request->a},
       {"b", "DIR", "The results from after", &request->b},
       {"--fail-on", "METRIC:TOLERANCE",
        "Exit with 1 if it moved by more than this; + or - for one way only", &request->gates},
       {"--no-fail-unsure", "", "Pass a change beyond the tolerance that is not sure yet",
        &request->pass_unsure},
       {"--fail-unsure", "", "Fail on such a change (the default)", &request->fail_unsure},
       {"--allow-unpaired", "",
        "Don't fail for runs that only one batch has, or that ended in an error",
        &request->allow_unpaired},
       {"--metric", "PATTERN", "Look only at these, such as 'heroes.*'; may be repeated",
        &request->patterns},
       {"--confidence", "PERCENT", "For all intervals together (default 95)", &request->confidence},
       {"--all", "", "Show the metrics that did not move too", &request->all},
       folder_argument(request->folders)},
      performing(request, commands::compare, print_comparison)};
}

}  // namespace skirmish::cli
