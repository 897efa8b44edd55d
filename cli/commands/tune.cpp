#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "core/commands/tune.hpp"

namespace skirmish::cli {
namespace {

void print_tuning(const Console& console, const commands::TuneResult& result) {
  const design::Tuning& tuning = result.tuning;
  if (tuning.answer.values.empty()) {
    console.out << "No value has had enough runs to show.\n";
    return;
  }
  if (result.knobs.size() == 1 && result.aims.size() == 1 && result.aims[0].direction == 0) {
    TextRows rows{{result.knobs[0].key, "runs", result.aims[0].metric, "95%"}};
    for (const design::Tuning::Point& point : tuning.tried)
      rows.push_back({print_inline(point.values[0]), std::to_string(point.runs),
                      figure(point.estimates[0].mean), interval_words(point.estimates[0])});
    console.table(rows, "rrrr");
  }
  const std::string why = tuning.why_not.empty() ? "" : ": " + tuning.why_not;
  const std::string unless_reached =
      tuning.is_confirmed ? "Not reached" + why + ". The nearest is " : "The best so far is ";
  console.out << (tuning.reached() ? console.paint(result.answer(), Tone::good)
                                   : console.paint(unless_reached + result.answer(), Tone::bad));
  if (tuning.reached() && tuning.value_interval)
    console.out << fmt::format(" (the right value is likely from {} to {})",
                               tuning.value_interval->low, tuning.value_interval->high);
  console.out << '\n';
  for (std::size_t i = 0; i < result.aims.size(); ++i) {
    const design::Aim& aim = result.aims[i];
    const Estimate& estimate = tuning.answer.estimates[i];
    const char* extreme =
        aim.direction > 0 ? "the most that was found" : "the least that was found";
    console.out << fmt::format(
        "  {} is {} ({}), {}\n", aim.label(), figure(estimate.mean), interval_words(estimate),
        aim.direction == 0 ? "for a target of " + figure(aim.target) : extreme);
  }
  if (tuning.is_confirmed) {
    console.out << fmt::format("That is on the seeds {}..{}, which the search did not use.",
                               tuning.confirmed_on.first, tuning.confirmed_on.last);
  } else {
    console.out << fmt::format("That is on the {} seeds that chose it, so it may be luck.",
                               tuning.answer.runs);
  }
  console.out << fmt::format(" It took {} runs in all.\n", result.basis.runs);
  if (const std::size_t count = result.basis.approximations.size())
    console.out << approximation_words(count) << '\n';
  if (result.applied) print_applied(console, *result.applied);
}

}  // namespace

Command tune_command() {
  const auto request = std::make_shared<commands::TuneRequest>();
  return {
      Topic::balancing,
      "tune",
      "Find the values that give a win rate, or any other target",
      {"skirmish tune raid.toml --vary types.drake.hp=8000..30000 --target wins.heroes=0.6",
       "skirmish tune duel.toml --vary types.wolf.ai.alert_range=2..12 --maximize "
       "wolves.damage_dealt",
       "skirmish tune easy.toml hard.toml --vary types.orc.hp=50..400 --vary "
       "types.ogre.hp=200..2000 "
       "--target easy:wins.heroes=95% --target hard:wins.heroes=40%"},
      search_arguments(
          request->common,
          {fights_argument(request->common),
           {"--vary", "KEY=LOW..HIGH", "A number to change, with perhaps :STEP; may be repeated",
            &request->knobs},
           {"--target", "[SCENARIO:]METRIC=VALUE",
            "A mean to reach, with perhaps :PRECISION; may be repeated", &request->targets},
           {"--maximize", "METRIC", "Make this as high as the targets allow", &request->maximize},
           {"--minimize", "METRIC", "Make this as low as the targets allow", &request->minimize},
           {"--seed", "N", "The first seed (default 1)", Number{&request->seed, 0, limits::runs}},
           {"--apply", "", "Write the answer into the files, unless it breaks an expectation",
            &request->apply},
           set_first_argument(request->common)}),
      performing(request, commands::tune, print_tuning)};
}

}  // namespace skirmish::cli
