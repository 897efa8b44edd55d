#include "core/runs/coverage.hpp"

#include <algorithm>
#include "core/base/files.hpp"
#include "core/document/record.hpp"

namespace skirmish {

Value Coverage::to_value() const {
  const auto probe_value = [](const Probe& probe) {
    return record({{"kind", Value::text(word_for(probe.kind))},
                   {"name", Value::text(probe.name)},
                   {"file", Value::text(probe.where.at(0).text())},
                   {"line", Value::integer(probe.where.line)}});
  };
  return record({{"total", Value::integer(static_cast<std::int64_t>(total))},
                 {"never_fired", list_of(never_fired, probe_value)}});
}

Coverage coverage_of(
    const BatchSummary& batch,
    const std::function<const std::vector<Probe>&(const ScenarioSummary&)>& probes_of) {
  std::map<std::tuple<Probe::Kind, std::string, std::string>, std::pair<Probe, std::int64_t>>
      probes;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    const std::vector<Probe>& own = probes_of(summary);
    for (std::size_t i = 0; i < summary.fired.size(); ++i) {
      const Probe& probe = own[i];
      const std::string file =
          probe.kind == Probe::Kind::reason
              ? ""
              : path_text(std::filesystem::path(probe.where.at(0).text()).lexically_normal());
      if (probe.moot && summary.fired[i] == 0) continue;
      probes.try_emplace({probe.kind, file, probe.name}, probe, 0).first->second.second +=
          summary.fired[i];
    }
  }
  Coverage coverage{probes.size(), {}};
  for (const auto& [key, entry] : probes) {
    coverage.has_nodes |= entry.first.kind == Probe::Kind::node;
    if (entry.second == 0) coverage.never_fired.push_back(entry.first);
  }
  std::ranges::stable_sort(coverage.never_fired, {}, [](const Probe& probe) {
    return std::pair(probe.where.at(0).text(), probe.where.line);
  });
  return coverage;
}

}  // namespace skirmish
