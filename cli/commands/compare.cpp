#include <fmt/core.h>

#include <cmath>
#include <map>

#include "cli/batch_text.hpp"
#include "cli/value_words.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/runs/statistics/comparison.hpp"

namespace skirmish::cli {
namespace {

namespace fs = std::filesystem;

struct CompareArguments {
  std::optional<std::string> a;
  std::optional<std::string> b;
  std::vector<std::string> gates;
  std::vector<std::string> patterns;
  std::optional<std::string> confidence;
  bool all = false;
  bool allow_unpaired = false;
  bool fail_unsure = false;
  bool pass_unsure = false;
  FolderOption folders;
};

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

void print_scenario(const Console& console, const CompareArguments& arguments,
                    const Comparison& comparison, const ScenarioComparison& scenario) {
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
  for (const MetricShift& wins : scenario.wins) {
    console.out << fmt::format("  {}: {} -> {}{}\n", wins.name, rate_text(wins.a, alpha),
                               rate_text(wins.b, alpha), wins.moved() ? ", moved" : "");
  }
  const std::size_t shown = arguments.all || !arguments.patterns.empty()
                                ? scenario.shifts.size()
                                : std::min(moved, most_shown);
  std::vector<std::vector<std::string>> rows{
      {"  metric", "before", "after", "change", "interval", ""}};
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
  const std::string word = gate.failed ? console.paint("FAILED", Tone::bad)
                           : gate.verdict == Gate::Verdict::unsure
                               ? console.paint("UNSURE", Tone::strong)
                               : console.paint("passed", Tone::good);
  const std::string doubt =
      gate.seeds_needed == 0 ? ""
                             : fmt::format(". {}: it would take about {} seeds, and there are {}",
                                           gate.verdict == Gate::Verdict::unsure
                                               ? "That is not sure yet"
                                               : "With so few seeds the size alone decides",
                                           gate.seeds_needed, shift.differences.count());
  console.out << fmt::format("{} {}: {} changed by {} ({}); the tolerance is {}{}\n", word,
                             gate.scenario, shift.name,
                             signed_figure(shift.plain(shift.differences.mean())),
                             interval_text(shift), figure(gate.allowed()), doubt);
}

std::vector<std::string> unpaired_words(const Comparison& comparison) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> lines;
  for (const Unpaired& group : comparison.unpaired())
    lines.push_back(
        fmt::format("{}: {} runs were not compared: {}", group.scenario, group.runs, group.why));
  return first_few(std::move(lines), most_named);
}

void print_comparison(const Console& console, const CompareArguments& arguments,
                      const Comparison& comparison) {
  comparison.for_each_scenario([&](const ScenarioComparison& scenario) {
    print_scenario(console, arguments, comparison, scenario);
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
  for (const std::string& line : unpaired_words(comparison))
    console.out << console.paint("FAILED", Tone::bad) << ' ' << line << '\n';
  console.out << "If that is meant, --allow-unpaired judges the rest alone.\n";
}

/// One warning for each faction that wins in none of the gated scenarios.
void warn_of_gates_without_wins(const Console& console, const Comparison& comparison) {
  std::map<std::string, std::int64_t> wins;
  for (const Gate& gate : comparison.gates()) {
    if (gate.shift.name.starts_with(wins_prefix))
      wins[gate.shift.name] += gate.shift.a.nonzero() + gate.shift.b.nonzero();
  }
  for (const auto& [metric, count] : wins) {
    if (count == 0)
      console.warn(
          {{{}, "no-effect", "--fail-on: " + metric + " is 0 in every run of both batches"}});
  }
}

ExitCode compare(const Context& context, const CompareArguments& arguments) {
  CompareOptions options{.patterns = arguments.patterns,
                         .allow_unpaired = arguments.allow_unpaired,
                         .fail_unsure = !arguments.pass_unsure};
  const double confidence = parse_decimal(arguments.confidence.value_or("95")).value_or(0);
  if (confidence < 50 || confidence > 99.999)
    throw InputError("--confidence must be a percentage from 50 to 99.999");
  options.alpha = (100 - confidence) / 100;
  for (const std::string& gate : arguments.gates)
    options.gates.push_back(Tolerance::parse(gate, "--fail-on"));
  if (options.gates.empty() &&
      (arguments.allow_unpaired || arguments.fail_unsure || arguments.pass_unsure))
    throw InputError("--allow-unpaired, --fail-unsure and --no-fail-unsure need --fail-on");
  if (arguments.fail_unsure && arguments.pass_unsure)
    throw InputError("give --fail-unsure or --no-fail-unsure, not both");
  StoredBatch before = arguments.folders.open(*arguments.a, context.for_command());
  StoredBatch after = arguments.folders.open(*arguments.b, context.for_command());
  const Comparison comparison(before, after, options);
  if (context.json || !comparison.fails_for_unpaired()) {
    for (const std::string& line : unpaired_words(comparison))
      context.console.warn({{{}, "unpaired", line}});
  }
  warn_of_gates_without_wins(context.console, comparison);
  if (context.json) {
    JsonWriter json(context.console.out, JsonStyle::indented);
    json.begin_table();
    comparison.write_json(json);
    json.end();
    context.console.out << '\n';
  } else {
    print_comparison(context.console, arguments, comparison);
  }
  return comparison.failed() ? differs : fine;
}

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<CompareArguments>();
  return {
      Topic::judging,
      "compare",
      "Say which metrics moved between two batches, by how much, and how surely",
      {"skirmish compare out/before out/after",
       "skirmish compare out/before out/after --fail-on wins.heroes:-0.05 --fail-on ticks:10%"},
      {{"a", "DIR", "The results from before", &arguments->a},
       {"b", "DIR", "The results from after", &arguments->b},
       {"--fail-on", "METRIC:TOLERANCE",
        "Exit with 1 if it moved by more than this; + or - for one way only", &arguments->gates},
       {"--no-fail-unsure", "", "Pass a change beyond the tolerance that is not sure yet",
        &arguments->pass_unsure},
       {"--fail-unsure", "", "Fail on such a change (the default)", &arguments->fail_unsure},
       {"--allow-unpaired", "",
        "Don't fail for runs that only one batch has, or that ended in an error",
        &arguments->allow_unpaired},
       {"--metric", "PATTERN", "Look only at these, such as 'heroes.*'; may be repeated",
        &arguments->patterns},
       {"--confidence", "PERCENT", "For all intervals together (default 95)",
        &arguments->confidence},
       {"--all", "", "Show the metrics that did not move too", &arguments->all},
       folder_argument(arguments->folders)},
      [arguments](const Context& context) { return compare(context, *arguments); }};
}

}  // namespace skirmish::cli
