#include "core/batch/run.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

/// One part of a path, whatever the text.
std::string folder_name(const std::string& text) {
  constexpr std::size_t longest = 120;
  const std::string name = percent_encode(text, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("_-=.,+").find(c) != std::string_view::npos;
  });
  return name.size() <= longest && name[0] != '.'
             ? name
             : "~" + name.substr(0, longest) + "~" + hash_text(name_key(text));
}

}  // namespace

ResultSchema ResultSchema::of(const Scenario& scenario) {
  ResultSchema schema;
  const MetricPlan& plan = scenario.metrics;
  for (const MetricRow& row : plan.rows) {
    schema.metrics.push_back({plan.subjects[row.subject].name, plan.metrics[row.metric].name,
                              plan.metrics[row.metric].scale()});
  }
  for (const Expectation& expect : scenario.expectations) {
    if (!expect.wins_of.empty())
      schema.wins_bounds.push_back({schema.expectations.size(), expect.wins_of,
                                    expect.min.value_or(0), expect.max.value_or(1000)});
    schema.expectations.push_back(expect.label);
  }
  for (const Probe& probe : scenario.probes) {
    const std::string file = probe.where.file ? *probe.where.file : "";
    schema.probes.push_back({probe.kind, probe.name,
                             Location::in(file.substr(file.rfind('/') + 1)).at(probe.where.line)});
  }
  // The faction of props is no subject.
  for (const std::string& faction : scenario.factions.names()) {
    if (std::ranges::count(plan.subjects, faction, &Subject::name) > 0)
      schema.factions.push_back(faction);
  }
  schema.sides = replay::sides_of(scenario);
  return schema;
}

std::optional<std::size_t> ResultSchema::find_metric(const std::string& full_name) const {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (full_name.ends_with(metrics[i].metric) && metrics[i].full() == full_name) return i;
  }
  return std::nullopt;
}

bool ResultSchema::has_wins(const std::string& name) const {
  return name.starts_with(wins_prefix) &&
         std::ranges::count(factions, name.substr(wins_prefix.size())) > 0;
}

std::uint64_t EntryInfo::definition_of(std::string resolved) {
  std::erase(resolved, '\r');
  return name_key(resolved);
}

std::string EntryInfo::title() const {
  return variant.empty() ? scenario : scenario + " (" + variant + ")";
}

std::string EntryInfo::key() const {
  std::vector<std::string_view> parts = split(variant, ';');
  std::ranges::sort(parts);
  std::string text = scenario;
  for (const std::string_view part : parts) text.append(1, ';').append(part);
  return text;
}

std::filesystem::path EntryInfo::replay_path(std::uint64_t seed) const {
  const std::filesystem::path folder = std::filesystem::path("replays") / scenario;
  return (variant.empty() ? folder : folder / folder_name(variant)) /
         (std::to_string(seed) + ".skr");
}

std::filesystem::path EntryInfo::scenario_path() const {
  const std::filesystem::path folder = "resolved";
  return variant.empty() ? folder / (scenario + ".toml")
                         : folder / scenario / (folder_name(variant) + ".toml");
}

bool RunResult::agrees_with(const RunResult& other) const {
  return error.empty() == other.error.empty() && ticks == other.ticks && hash == other.hash &&
         winner == other.winner && metrics == other.metrics;
}

bool RunResult::is_recorded_in(const replay::Replay& replay) const {
  const replay::Ending& ending = replay.ending();
  return replay.header().seed == seed && ending.hash == hash && ending.ticks == ticks &&
         ending.winner == winner;
}

bool RunResult::has_winner_of(const RunResult& other) const {
  return winner == other.winner ||
         replay::renamed_winner(winner, info->schema->sides, other.info->schema->sides) ==
             other.winner;
}

}  // namespace skirmish
