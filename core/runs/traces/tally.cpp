#include "core/runs/traces/tally.hpp"

#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/base/wide.hpp"
#include "core/replay/traced.hpp"
#include "core/scenario/load/setup.hpp"

namespace skirmish::traces {

std::string metric_name(const std::string& given, const Location& where) {
  for (const std::string_view part : split(given, '.')) Setup::check_name(std::string(part), where);
  return given.find('.') == std::string::npos ? "all." + given : given;
}

std::int64_t scale_of(std::string_view metric_name) {
  const std::string_view metric = metric_name.substr(metric_name.find('.') + 1);
  return std::ranges::count(counted_metrics, metric) > 0 ? 1 : 1000;
}

void Tally::set_status(std::size_t unit, std::string_view status) {
  if (unit >= down_.size()) down_.resize(unit + 1);
  if (down_[unit] != is_down(status)) of(unit)[survivors] = down_[unit] ? 1 : 0;
  down_[unit] = is_down(status);
}

void Tally::add(std::string_view kind, const Event& event) {
  if (kind == "death" || kind == "spawn") of(event.unit.raw())[survivors] = kind == "spawn" ? 1 : 0;
  if (kind == "death") {
    ++of(event.unit.raw())[deaths];
    ++of(event.target.raw())[kills];
  } else if (kind == "hit" || kind == "heal") {
    // A NaN or an infinity is a text here, and counts as 0.
    const std::int64_t amount =
        std::llround(std::abs(replay::traced_event_value(event.value).as_decimal()) * 1000);
    of(event.unit.raw())[kind == "hit" ? damage_dealt : healing_done] += amount;
    if (kind == "hit") of(event.target.raw())[damage_taken] += amount;
  }
}

std::vector<replay::Metric> Tally::metrics(const Transcript& transcript,
                                           const std::vector<Input>& own) {
  constexpr std::int64_t largest_metric = 1'000'000'000'000'000;
  std::map<std::string, Counts> factions{{"", {}}};  // All units come first.
  for (std::size_t unit = 1; unit <= transcript.units.size(); ++unit) {
    const Transcript::Unit& known = transcript.units[unit - 1];
    if (!known.is_described) of(unit)[survivors] = 0;
    for (std::size_t i = 0; i < counted_metrics.size(); ++i) {
      factions[""][i] += of(unit)[i];
      if (!known.faction.empty()) factions[known.faction][i] += of(unit)[i];
    }
  }
  std::map<std::string, std::int64_t> given;
  for (const Input& metric : own) {
    const std::string name = metric_name(metric.name(), {});
    if (replay::non_finite_number(metric.value().as_text())) continue;
    const std::int64_t scale = scale_of(name);
    const std::int64_t value =
        metric.scaled({scale == 1 ? 0 : -largest_metric, largest_metric}, scale);
    if (!given.emplace(name, value).second)
      metric.fail("the metric " + quote(name) + " is given twice");
  }
  std::vector<replay::Metric> metrics;
  for (const auto& [faction, counts] : factions) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const std::string name = (faction.empty() ? "all" : faction) + "." + counted_metrics[i];
      const Wide count =
          std::min<Wide>(i < kills ? (counts[i] + 500) / 1000 : counts[i], largest_metric);
      const auto replaced = given.extract(name);
      metrics.push_back({name, replaced ? replaced.mapped() : static_cast<std::int64_t>(count), 1});
    }
  }
  for (const auto& [name, value] : given) metrics.push_back({name, value, scale_of(name)});
  return metrics;
}

}  // namespace skirmish::traces
