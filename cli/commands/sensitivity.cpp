#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "core/commands/sensitivity.hpp"

namespace skirmish::cli {
namespace {

void print_sensitivity(const Console& console, const commands::SensitivityResult& result) {
  if (!result.base) {
    console.out
        << "The scenario as it is has not had all its runs, so there is no effect to show.\n";
    return;
  }
  TextRows rows{{"key", "down", "as it is", "up", "effect", "95%", ""}};
  for (const commands::Influence& one : result.influences) {
    const auto tried = [&](const Value& value) {
      return value == one.value ? "-" : print_inline(value);
    };
    const char* doubt = one.interval.holds(0) ? "may be chance" : "";
    rows.push_back({one.key, tried(one.low), print_inline(one.value), tried(one.high),
                    (one.effect > 0 ? "+" : "") + figure(one.effect),
                    figure(one.interval.low) + " to " + figure(one.interval.high),
                    one.changes_behaviour ? doubt : "changes nothing"});
  }
  for (const commands::Influence& one : result.unknown)
    rows.push_back({one.key, "", print_inline(one.value), "", "?", "",
                    one.low == one.high ? "can't be nudged" : "no seed has the metric both ways"});
  for (const std::string& key : result.unmeasured)
    rows.push_back({key, "", "", "", "?", "", "not measured yet"});
  console.table(rows, "lrrrrrl");
  console.out << fmt::format(
      "{} is {} ({}). An effect is what one nudge up adds to that. It took {} variants and {} "
      "runs.\n",
      result.metric, figure(result.base->mean), interval_words(*result.base), result.variants,
      result.basis.runs);
  if (const std::size_t count = result.basis.approximations.size())
    console.out << approximation_words(count) << '\n';
}

}  // namespace

Command sensitivity_command() {
  const auto request = std::make_shared<commands::SensitivityRequest>();
  return {
      Topic::balancing,
      "sensitivity",
      "Rank a scenario's numbers by how much they move a metric",
      {"skirmish sensitivity raid.toml --metric wins.heroes --keys 'types.*.hp' --keys 'skills.*'"},
      search_arguments(
          request->common,
          {{"--metric", "METRIC", "Such as wins.heroes or heroes.deaths", &request->metric},
           {"--keys", "PATTERN", "The numbers to nudge, with * for anything; may be repeated",
            &request->keys},
           {"--nudge", "PERCENT", "How far, each way (default 10)",
            Number{&request->nudge, 1, 100}},
           {"--seeds", "A..B", "For every variant (default 1..200)", &request->seeds},
           set_first_argument(request->common)}),
      performing(request, commands::sensitivity, print_sensitivity)};
}

}  // namespace skirmish::cli
