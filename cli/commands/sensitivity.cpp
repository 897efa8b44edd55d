#include <fmt/core.h>

#include <cmath>
#include <map>

#include "cli/result_text.hpp"
#include "core/commands/sensitivity.hpp"

namespace skirmish::cli {
namespace {

std::string effect_words(const commands::Influence& one) {
  return (one.effect > 0 ? "+" : "") + figure(one.effect);
}

void print_influences(const Console& console, const commands::Influences& result) {
  TextRows rows{{"key", "down", "as it is", "up", "effect", "95%", ""}};
  for (const commands::Influence& one : result.influences) {
    const auto tried = [&](const Value& value) {
      return value == one.value ? "-" : print_inline(value);
    };
    const char* doubt = one.interval.holds(0) ? "may be chance" : "";
    rows.push_back({one.key, tried(one.low), print_inline(one.value), tried(one.high),
                    effect_words(one),
                    figure(one.interval.low) + " to " + figure(one.interval.high),
                    one.changes_behaviour ? doubt : "changes nothing"});
  }
  for (const commands::Influence& one : result.unknown)
    rows.push_back({one.key, "", print_inline(one.value), "", "?", "",
                    one.low == one.high ? "can't be nudged" : "no seed has the metric both ways"});
  for (const std::string& key : result.unmeasured)
    rows.push_back({key, "", "", "", "?", "", "not measured yet"});
  console.table(rows, "lrrrrrl");
}

/// A row for each key, with the largest effect first, and a column for each scenario.
void print_side_by_side(const Console& console, const std::vector<commands::Influences>& parts) {
  TextRows rows{{"key"}};
  std::map<std::string, double> largest;
  const auto put = [&](const std::string& key, const std::string& text, double size) {
    if (largest.try_emplace(key, 0).second) rows.emplace_back(parts.size() + 1, "-")[0] = key;
    largest[key] = std::max(largest[key], size);
    (*std::find_if(rows.begin() + 1, rows.end(),
                   [&](const auto& row) { return row[0] == key; }))[rows[0].size() - 1] = text;
  };
  for (const commands::Influences& part : parts) {
    rows[0].push_back(part.scenario + ':' + part.metric);
    for (const commands::Influence& one : part.influences)
      put(one.key,
          one.changes_behaviour ? fmt::format("{} ({} to {})", effect_words(one),
                                              figure(one.interval.low), figure(one.interval.high))
                                : "changes nothing",
          std::abs(one.effect));
    for (const commands::Influence& one : part.unknown) put(one.key, "?", 0);
    for (const std::string& key : part.unmeasured) put(key, "not measured yet", 0);
  }
  std::stable_sort(rows.begin() + 1, rows.end(),
                   [&](const auto& a, const auto& b) { return largest[a[0]] > largest[b[0]]; });
  console.table(rows, 'l' + std::string(parts.size(), 'r'));
}

void print_sensitivity(const Console& console, const commands::SensitivityResult& result) {
  const std::vector<commands::Influences>& parts = result.parts;
  if (parts.empty() || !parts[0].base) {
    console.out
        << "The scenario as it is has not had all its runs, so there is no effect to show.\n";
    return;
  }
  parts.size() == 1 ? print_influences(console, parts[0]) : print_side_by_side(console, parts);
  std::int64_t variants = 0;
  for (const commands::Influences& part : parts) {
    variants += part.variants;
    if (!part.base) continue;
    console.out << fmt::format("{}{} is {} ({}).{}", parts.size() == 1 ? "" : part.scenario + ':',
                               part.metric, figure(part.base->mean), interval_words(*part.base),
                               parts.size() == 1 ? ' ' : '\n');
  }
  console.out << fmt::format(
      "An effect is what one nudge up adds to that. It took {} variants and {} runs.\n", variants,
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
          {fights_argument(request->common),
           {"--metric", "[SCENARIO:]METRIC",
            "Such as wins.heroes or heroes.deaths; may be repeated", &request->metrics},
           {"--keys", "PATTERN", "The numbers to nudge, with * for anything; may be repeated",
            &request->keys},
           {"--nudge", "PERCENT", "How far, each way (default 10)",
            Number{&request->nudge, 1, 100}},
           {"--seeds", "A..B", "For every variant (default 1..200)", &request->seeds},
           set_first_argument(request->common)}),
      performing(request, commands::sensitivity, print_sensitivity)};
}

}  // namespace skirmish::cli
