#include "core/batch/run.hpp"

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

Outline Outline::of(const Scenario& scenario, std::string variant) {
  Outline outline{scenario.name, std::move(variant), {}, {}};
  const MetricPlan& plan = scenario.metrics;
  for (const MetricRow& row : plan.rows) {
    outline.metrics.push_back({plan.subjects[row.subject].name, plan.metrics[row.metric].name,
                               plan.metrics[row.metric].scale()});
  }
  for (const Expectation& expectation : scenario.expectations)
    outline.expectations.push_back(expectation.label);
  for (const Probe& probe : scenario.probes) {
    const std::string file = probe.where.file ? *probe.where.file : "";
    outline.probes.push_back({probe.kind, probe.name,
                              Location::in(file.substr(file.rfind('/') + 1)).at(probe.where.line)});
  }
  return outline;
}

std::string Outline::title() const {
  return variant.empty() ? scenario : scenario + " (" + variant + ")";
}

std::optional<std::size_t> Outline::find_metric(const std::string& full_name) const {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (full_name.ends_with(metrics[i].metric) && metrics[i].full() == full_name) return i;
  }
  return std::nullopt;
}

std::filesystem::path Outline::replay_path(std::uint64_t seed) const {
  const std::filesystem::path folder = std::filesystem::path("replays") / scenario;
  return (variant.empty() ? folder : folder / folder_name(variant)) /
         (std::to_string(seed) + ".skr");
}

std::filesystem::path Outline::scenario_path() const {
  const std::filesystem::path folder = "resolved";
  return variant.empty() ? folder / (scenario + ".toml")
                         : folder / scenario / (folder_name(variant) + ".toml");
}

}  // namespace skirmish
