#include "core/runs/run.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/row_account.hpp"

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

Location portable_location(const Location& where) {
  const std::string file = where.file ? *where.file : "";
  return Location::in(file.substr(file.rfind('/') + 1)).at(where.line);
}

std::vector<std::string> approximations_in(const Warnings& findings) {
  std::vector<std::string> lines;
  for (const Finding& finding : findings) {
    if (finding.code != approximated) continue;
    std::string line = portable_location(finding.where).says(finding.message);
    if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
  }
  return lines;
}

ResultSchema ResultSchema::of(const Scenario& scenario) {
  ResultSchema schema;
  const MetricPlan& plan = scenario.metrics;
  schema.metrics.reserve(plan.rows.size());
  for (const MetricRow& row : plan.rows) {
    schema.metrics.push_back({plan.subjects[row.subject].name, plan.metrics[row.metric].name,
                              plan.metrics[row.metric].scale()});
  }
  for (const Expectation& expect : scenario.expectations) {
    if (expect.is_share)
      schema.share_bounds.push_back({schema.expectations.size(), expect.label,
                                     expect.min.value_or(0), expect.max.value_or(1000)});
    schema.expectations.push_back(expect.label);
  }
  for (const Probe& probe : scenario.probes)
    schema.probes.push_back({probe.kind, probe.name, portable_location(probe.where)});
  // The faction of props is no subject.
  for (const std::string& faction : scenario.factions.names()) {
    if (std::ranges::count(plan.subjects, faction, &Subject::name) > 0)
      schema.factions.push_back(faction);
  }
  schema.sides = replay::sides_of(scenario);
  return schema;
}

bool ResultSchema::is_same_for(const Scenario& a, const Scenario& b) {
  const auto alike = [](const auto& ours, const auto& theirs, auto... members) {
    return std::ranges::equal(ours, theirs, [&](const auto& x, const auto& y) {
      return ((x.*members == y.*members) && ...);
    });
  };
  return alike(a.metrics.rows, b.metrics.rows, &MetricRow::subject, &MetricRow::metric) &&
         alike(a.metrics.subjects, b.metrics.subjects, &Subject::name) &&
         alike(a.metrics.metrics, b.metrics.metrics, &MetricDef::name, &MetricDef::measure) &&
         alike(a.expectations, b.expectations, &Expectation::label, &Expectation::is_share,
               &Expectation::min, &Expectation::max) &&
         alike(a.probes, b.probes, &Probe::kind, &Probe::name, &Probe::where) &&
         a.factions.names() == b.factions.names() && replay::sides_of(a) == replay::sides_of(b);
}

void ResultSchema::learn(const std::string& name) {
  const std::string subject = name.substr(0, name.find('.'));
  const bool is_wins = name.starts_with(wins_prefix);
  if (is_wins || (name.ends_with(".survivors") && subject != "all")) {
    const std::string faction = is_wins ? name.substr(wins_prefix.size()) : subject;
    if (std::ranges::count(factions, faction) == 0) factions.push_back(faction);
  }
  if (!is_wins && !find_metric(name))
    metrics.push_back({subject, name.substr(subject.size() + 1), traces::scale_of(name)});
}

std::optional<std::size_t> ResultSchema::find_metric(const std::string& full_name) const {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const MetricName& name = metrics[i];
    if (full_name.size() == name.subject.size() + 1 + name.metric.size() &&
        full_name.ends_with(name.metric) && name.full() == full_name)
      return i;
  }
  return std::nullopt;
}

bool ResultSchema::has_wins(const std::string& name) const {
  return name.starts_with(wins_prefix) &&
         std::ranges::count(factions, name.substr(wins_prefix.size())) > 0;
}

std::uint64_t EntryInfo::definition_of(std::string_view resolved) {
  if (resolved.find('\r') == std::string_view::npos) return name_key(resolved);
  std::string text(resolved);
  std::erase(text, '\r');
  return name_key(text);
}

std::string EntryInfo::title() const {
  return variant.empty() ? scenario : scenario + " (" + variant + ")";
}

std::string EntryInfo::key() const {
  std::vector<std::string> parts = assignments_of(swept);
  std::ranges::sort(parts);
  parts.insert(parts.begin(), scenario);
  return join(parts, ";");
}

std::filesystem::path EntryInfo::replay_path(std::uint64_t seed) const {
  std::filesystem::path path = "replays";
  path /= scenario;
  if (!variant.empty()) path /= folder_name(variant);
  path /= std::to_string(seed) + ".skr";
  return path;
}

std::filesystem::path EntryInfo::scenario_path() const {
  const std::filesystem::path folder = "resolved";
  return variant.empty() ? folder / (scenario + ".toml")
                         : folder / scenario / (folder_name(variant) + ".toml");
}

RunResult RunResult::of(std::shared_ptr<const EntryInfo> info, std::uint64_t seed) {
  RunResult run;
  run.info = std::move(info);
  run.seed = seed;
  return run;
}

bool RunResult::agrees_with(const RunResult& other) const {
  return error.empty() == other.error.empty() && ticks == other.ticks && hash == other.hash &&
         winner == other.winner &&
         (info->schema->is_of_a_game() ? has_outcome_of(other) : metrics == other.metrics);
}

std::map<std::string, replay::Metric> RunResult::metrics_by_name() const {
  std::map<std::string, replay::Metric> all;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const MetricName& name = info->schema->metrics[i];
    all[name.full()] = {name.full(), metrics[i], name.scale};
  }
  for (const replay::Metric& metric : unlisted) all[metric.name] = metric;
  return all;
}

// Only the metrics that both keep are compared, as --metrics may have left others out.
std::optional<replay::Difference> RunResult::changed_metric(const RunResult& other) const {
  const std::map<std::string, replay::Metric> theirs = other.metrics_by_name();
  const auto value = [](const replay::Metric& metric) {
    return metric.value == no_value ? Value() : replay::metric_value(metric.value, metric.scale);
  };
  for (const auto& [name, own] : metrics_by_name()) {
    const auto twin = theirs.find(name);
    if (twin != theirs.end() && own.value != twin->second.value &&
        (surely_has(own.value) || other.surely_has(twin->second.value)))
      return replay::Difference{ticks - 1, "", name, value(own), value(twin->second), true};
  }
  return std::nullopt;
}

bool RunResult::has_outcome_of(const RunResult& other) const {
  return outcome && other.outcome ? outcome == other.outcome : !changed_metric(other);
}

void RunResult::widen_to(std::shared_ptr<const EntryInfo> wide) {
  info = std::move(wide);
  if (error.empty()) metrics.resize(info->schema->metrics.size(), no_value);
  for (const replay::Metric& metric : std::exchange(unlisted, {})) {
    if (const std::optional<std::size_t> row = info->schema->find_metric(metric.name))
      metrics.at(*row) = metric.value;
  }
}

std::shared_ptr<const EntryInfo> widened(std::shared_ptr<const EntryInfo> info,
                                         const RunResult& run) {
  if (!info->schema->is_open) return info;
  ResultSchema schema = *info->schema;
  for (const replay::Metric& metric : run.unlisted) schema.learn(metric.name);
  for (const std::string_view faction : split(run.winner, '+')) {
    if (!faction.empty()) schema.learn(std::string(wins_prefix).append(faction));
  }
  if (schema.metrics == info->schema->metrics && schema.factions == info->schema->factions)
    return info;
  const auto wide = std::make_shared<EntryInfo>(*info);
  wide->schema = std::make_shared<const ResultSchema>(std::move(schema));
  return wide;
}

bool RunResult::is_recorded_in(const replay::Replay& replay) const {
  const replay::Ending& last = replay.ending();
  return replay.header().seed == seed && last.hash == hash && last.ticks == ticks &&
         last.winner == winner;
}

bool RunResult::has_winner_of(const RunResult& other) const {
  return winner == other.winner ||
         replay::renamed_winner(winner, info->schema->sides, other.info->schema->sides) ==
             other.winner;
}

}  // namespace skirmish
