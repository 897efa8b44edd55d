#include "core/runs/idle_watcher.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish {

void IdleWatcher::add(const RunResult& run) {
  Seen& seen = seen_[run.entry];
  seen.results = chain(chain(seen.results, run.hash),
                       name_key(run.winner) + run.failures.size() + run.outcome.value_or(0));
  seen.undecided += run.error.empty() && run.ending == FightEnd::undecided ? 1 : 0;
  seen.most_ticks = std::max(seen.most_ticks, run.error.empty() ? run.ticks : never);
  const std::vector<std::size_t>& probes = entries_[run.entry].places->trigger_probes;
  seen.orders_given.resize(probes.size());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (probes[i] >= run.fired.size() || run.fired[probes[i]]) seen.orders_given[i] = true;
  }
}

void IdleWatcher::warn(Warnings& warnings) const {
  warn_of_undecided_runs(warnings);
  if (shard_.count == 1) {
    warn_of_expectations(warnings);
    warn_of_orders(warnings);
    warn_of_sweeps(warnings);
  } else if (std::ranges::any_of(entries_, [](const BatchEntry& entry) {
               return !entry.info->schema->share_bounds.empty();
             })) {
    warnings.push_back(
        {{},
         "shard",
         "expectations on wins, draws and timeouts need all seeds, so `merge` will judge them"});
  }
}

void IdleWatcher::warn_of_expectations(Warnings& warnings) const {
  std::map<std::string, std::pair<Location, bool>> reached;  // By any variant.
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const SourcePlaces& places = *entries_[i].places;
    for (std::size_t j = 0; j < places.expectations.size(); ++j) {
      const Location& where = places.expectations[j];
      reached.try_emplace(where.text(), where, false).first->second.second |=
          places.first_ticks[j] < seen_[i].most_ticks;
    }
  }
  for (const auto& [text, expectation] : reached) {
    if (!expectation.second)
      warnings.push_back({expectation.first, "no-effect",
                          "this expectation saw nothing, as every run ended before its from_tick"});
  }
}

void IdleWatcher::warn_of_undecided_runs(Warnings& warnings) const {
  std::map<std::string, std::pair<Finding, std::int64_t>> unsure;  // Over all variants.
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    for (const ShareBound& bound : entries_[i].info->schema->share_bounds) {
      if (seen_[i].undecided == 0 || !end_counted_by(bound.share)) continue;
      const Location& where = entries_[i].places->expectations[bound.expectation];
      auto& [finding, runs] = unsure[where.text()];
      runs += seen_[i].undecided;
      finding = {
          where, "undecided",
          fmt::format("{} runs are undecided, so they don't count as {}", runs, bound.share)};
    }
  }
  for (const auto& [place, found] : unsure) warnings.push_back(found.first);
}

void IdleWatcher::warn_of_orders(Warnings& warnings) const {
  std::map<std::string, std::pair<Location, bool>> given;  // In any variant.
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const SourcePlaces& places = *entries_[i].places;
    for (std::size_t j = 0; j < seen_[i].orders_given.size(); ++j) {
      const Probe& probe = places.probes[places.trigger_probes[j]];
      given.try_emplace(probe.where.text() + probe.name, probe.where, false).first->second.second |=
          seen_[i].orders_given[j];
    }
  }
  for (const auto& [text, order] : given) {
    if (!order.second)
      warnings.push_back({order.first, "no-effect",
                          "this order was obeyed in no run: its \"when\" never held, the run ended "
                          "first, or its unit could not obey"});
  }
}

// A key did something if two variants that differ in it alone have other results.
void IdleWatcher::warn_of_sweeps(Warnings& warnings) const {
  std::map<std::string, bool> mattered;
  std::map<std::uint64_t, std::uint64_t> results_by_rest;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Variant& variant = entries_[i].info->swept;
    for (const auto& [key, value] : variant) {
      if (key.starts_with(side_prefix)) continue;
      std::uint64_t rest = chain(name_key(path_text(entries_[i].file)), name_key(key));
      for (const SweptValue& other : variant)
        rest = other.key == key ? rest : chain(rest, name_key(other.value));
      const auto [first, is_new] = results_by_rest.emplace(rest, seen_[i].results);
      // The unchanged scenario comes first, and each named variant is held against that.
      const std::string option = key == variant_key ? "--variants " + value : "--sweep " + key;
      if (!is_new) mattered[option] |= first->second != seen_[i].results;
    }
  }
  for (const auto& [option, did] : mattered) {
    if (did) continue;
    warnings.push_back({Location::in(option), "no-effect",
                        option.starts_with("--sweep")
                            ? "its values all gave the same behaviour, in every seed"
                            : "it gave the unchanged scenario's behaviour, in every seed"});
  }
}

}  // namespace skirmish
