#include "core/report/batch_page.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/report/page.hpp"
#include "core/runs/coverage.hpp"
#include "core/runs/tournaments/standings.hpp"

namespace skirmish::report {
namespace {

/// How many runs of an entry to watch. Of very many entries, an even spread gets one each.
std::int64_t usual_sample(const StoredBatch& batch, const StoredBatch::Entry& entry) {
  constexpr std::int64_t most_in_all = 200;
  constexpr std::int64_t most_each = 20;
  const std::int64_t count = std::ssize(batch.entries());
  if (count <= most_in_all) return std::min(most_each, most_in_all / count);
  return (&entry - batch.entries().data()) * most_in_all % count < most_in_all ? 1 : 0;
}

/// A sweep's variants mostly share a schema, and the first of them then stands for all.
Coverage stored_coverage(const StoredBatch& batch, const BatchSummary& summary,
                         const Registry& registry) {
  std::map<const ResultSchema*, std::vector<Probe>> known;
  return coverage_of(summary, [&](const ScenarioSummary& entry) -> const std::vector<Probe>& {
    const ResultSchema* schema = entry.info->schema.get();
    const auto [place, is_new] = known.try_emplace(schema, schema->probes);
    std::vector<Probe>& probes = place->second;
    const auto runner = is_new ? resolved_if_known(batch, *entry.info, registry) : nullptr;
    if (!runner) return probes;
    for (Probe& probe : probes) {
      probe.moot = std::ranges::any_of(runner->scenario().probes, [&](const Probe& own) {
        return own.moot && own.kind == probe.kind && own.name == probe.name;
      });
    }
    return probes;
  });
}

void write_batch(StoredBatch& batch, std::optional<std::int64_t> sample_size,
                 const Registry& registry, RunLoop& loop, Findings& findings, JsonWriter& json) {
  json.begin_table();
  json.begin_array("entries");
  const StoredBatch::Entry* in_hand = nullptr;
  const auto write_entry = [&](const ScenarioSummary& scenario) {
    const EntryReport report(scenario, batch, *in_hand);
    const Sample sample = take_sample(
        batch, *in_hand, sample_size.value_or(usual_sample(batch, *in_hand)), registry, loop);
    findings.add({batch.folder(), scenario.info.get()}, scenario, report, sample,
                 batch.head().shard.count == 1);
    json.begin_table();
    json.put_all(report.value);
    json.put_all(record({{"heat", sample.heat_map}}));
    json.end();
  };
  BatchSummary summary({{}, batch.head().shard.count == 1, write_entry});
  tournament::GameLog games;
  for (const StoredBatch::Entry& entry : batch.entries()) {
    in_hand = &entry;
    for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr;
         runs.advance()) {
      summary.add(*runs.current());
      if (batch.head().shard.count == 1) games.add(*runs.current());
    }
    summary.end_scenario();
  }
  json.end();
  const Shard& shard = batch.head().shard;
  const std::string part =
      shard.count > 1 ? fmt::format(" (only shard {}/{})", shard.index, shard.count) : "";
  json.put_all(record({{"folder", Value::text(path_text(batch.folder()) + part)},
                       {"runs", Value::integer(summary.runs())},
                       {"failed", Value::integer(summary.failed_runs())},
                       {"failed_shares", Value::integer(summary.failed_wins())},
                       {"tournaments", list_of(tournament::standings_of(games),
                                               [](const auto& one) { return one.to_value(); })},
                       {"coverage", stored_coverage(batch, summary, registry).to_value()}}));
  json.end();
}

/// For each scenario or variant of either batch, its place in each, or -1.
Value twins_value(const StoredBatch& a, const StoredBatch& b) {
  Value list = Value::array();
  for (const EntryPair& pair : pair_entries(a, b, true)) {
    Value& places = list.append(Value::array());
    places.append(Value::integer(pair.a != nullptr ? pair.a - a.entries().data() : -1));
    places.append(Value::integer(pair.b != nullptr ? pair.b - b.entries().data() : -1));
  }
  return list;
}

void write_comparison(const Comparison& comparison, Findings& findings, JsonWriter& json) {
  json.begin_table("comparison");
  comparison.write_json(json, [&](const MetricShift& shift) {
    return shift.moved() && is_shown(shift.name, comparison.b());
  });
  Value commands = Value::array();  // For each scenario, by seed.
  comparison.for_each_scenario([&](const ScenarioComparison& scenario) {
    Value& own = commands.append(Value::map());
    const auto command_for = [&](std::uint64_t seed) {
      const std::string key = std::to_string(seed);
      if (own.find(key) == nullptr)
        own.set(key, Value::text(viewing_command({{comparison.a().folder(), scenario.a.get()},
                                                  {comparison.b().folder(), scenario.b.get()}},
                                                 seed)));
      return own.find(key)->as_text();
    };
    const MetricShift* first = first_moved(scenario);
    if (first == nullptr && !scenario.shifts.empty()) first = scenario.shifts.data();
    findings.add(scenario, first == nullptr || first->outliers.empty()
                               ? ""
                               : command_for(first->outliers[0].seed));
    for (const auto* shifts : {&scenario.wins, &scenario.endings, &scenario.shifts}) {
      for (const MetricShift& shift : *shifts) {
        if (!shift.moved()) continue;
        for (const auto& outlier : shift.outliers) (void)command_for(outlier.seed);
      }
    }
  });
  for (const Unpaired& runs : comparison.unpaired()) findings.add(runs);
  json.put_all(
      record({{"commands", commands}, {"twins", twins_value(comparison.a(), comparison.b())}}));
  json.end();
}

std::string title_of(const ReportInputs& inputs) {
  std::vector<std::string> names;
  for (const StoredBatch& batch : inputs.batches) names.push_back(path_text(batch.folder()));
  if (!names.empty()) return join(names, " against ");
  for (const Value& study : inputs.studies) names.push_back(study.find("file")->as_text());
  return join(names, ", ");
}

}  // namespace

Findings write_batch_page(ReportInputs& inputs, const Registry& registry,
                          const std::filesystem::path& file) {
  std::vector<StoredBatch>& batches = inputs.batches;
  std::optional<Comparison> comparison;
  if (batches.size() > 1) comparison.emplace(batches.front(), batches.back(), CompareOptions{});
  Findings findings(comparison.has_value());
  RunLoop loop(inputs.loop);
  const auto write_data = [&](JsonWriter& json) {
    json.begin_array("batches");
    for (StoredBatch& batch : batches)
      write_batch(batch, inputs.sample, registry, loop, findings, json);
    json.end();
    if (comparison) write_comparison(*comparison, findings, json);
    json.begin_array("studies");
    for (const Value& study : inputs.studies) json.put_item(study);
    json.end();
    json.begin_array("findings");
    for (const Finding& finding : findings.list()) json.put_item(finding.to_value());
    json.end();
    json.put_all(record({{"scope", findings.scope().to_value()}}));
  };
  write_page({title_of(inputs), "report", write_data, true}, file);
  return findings;
}

}  // namespace skirmish::report
