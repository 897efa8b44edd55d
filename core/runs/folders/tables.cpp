#include "core/runs/folders/ledger.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish {

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

CsvText csv_headers() {
  return {"scenario,variant,seed,ticks,winner,hash\n",
          "scenario,variant,seed,subject,metric,value\n"};
}

CsvText csv_rows(const RunResult& run) {
  if (!run.error.empty()) return {};
  const EntryInfo& info = *run.info;
  const std::string start =
      fmt::format("{},{},{},", info.scenario, csv_cell(info.variant), run.seed);
  std::string rows;
  const auto add = [&](std::string_view subject, const std::string& metric, std::int64_t value,
                       std::int64_t scale) {
    rows.append(start).append(subject).append(1, ',').append(csv_cell(metric));
    rows.append(1, ',').append(metric_text(value, scale)).append(1, '\n');
  };
  for (std::size_t i = 0; i < run.metrics.size(); ++i) {
    const MetricName& name = info.schema->metrics[i];
    if (run.metrics[i] != RunResult::no_value)
      add(name.subject, name.metric, run.metrics[i], name.scale);
  }
  for (const auto& [name, value, scale] : run.unlisted)
    add(name.substr(0, name.find('.')), name.substr(name.find('.') + 1), value, scale);
  return {fmt::format("{}{},{},{}\n", start, run.ticks, run.winner, hash_text(run.hash)),
          std::move(rows)};
}

}  // namespace skirmish
