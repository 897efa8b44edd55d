#include "core/runs/folders/ledger.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <charconv>

#include "core/base/text.hpp"
#include "core/document/csv.hpp"
#include "core/document/record.hpp"

namespace skirmish {
namespace {

std::string metric_label(std::string_view subject, const std::string& metric) {
  return std::string(subject) + ',' + csv_cell(metric) + ',';
}

}  // namespace

CsvText CsvRows::headers() const {
  return {
      std::string("scenario,variant,seed,ticks,winner,hash") + (has_endings_ ? ",ending\n" : "\n"),
      "scenario,variant,seed,subject,metric,value\n"};
}

void CsvRows::append(const RunResult& run, CsvText& text) {
  if (!run.error.empty()) return;
  const EntryInfo& info = *run.info;
  if (schema_ != info.schema) {
    schema_ = info.schema;
    labels_.clear();
    for (const MetricName& name : schema_->metrics)
      labels_.push_back(metric_label(name.subject, name.metric));
  }
  const std::string start =
      fmt::format(FMT_COMPILE("{},{},{},"), info.scenario, csv_cell(info.variant), run.seed);
  auto& [runs, metrics] = text;
  runs += fmt::format(FMT_COMPILE("{}{},{},{}"), start, run.ticks, run.winner, hash_text(run.hash));
  if (has_endings_) runs.append(1, ',').append(word_for(run.ending));
  runs += '\n';

  // Room is made for all rows at once, which is several times as fast as appending their cells.
  constexpr std::size_t longest_value = 22;
  std::vector<std::string> more_labels;
  for (const replay::Metric& metric : run.unlisted) {
    const std::size_t dot = metric.name.find('.');
    more_labels.push_back(metric_label(metric.name.substr(0, dot), metric.name.substr(dot + 1)));
  }
  const std::size_t earlier = metrics.size();
  std::size_t room = (labels_.size() + more_labels.size()) * (start.size() + longest_value);
  for (const std::string& label : labels_) room += label.size();
  for (const std::string& label : more_labels) room += label.size();
  metrics.resize(earlier + room);
  char* end = metrics.data() + earlier;
  const auto add = [&](const std::string& label, std::int64_t value, std::int64_t scale) {
    end = std::copy(label.begin(), label.end(), std::copy(start.begin(), start.end(), end));
    if (scale == 1 || value == 0) {
      end = std::to_chars(end, end + longest_value, value).ptr;
    } else {
      end = std::ranges::copy(metric_text(value, scale), end).out;
    }
    *end++ = '\n';
  };
  for (std::size_t i = 0; i < run.metrics.size(); ++i) {
    if (run.metrics[i] != RunResult::no_value)
      add(labels_[i], run.metrics[i], schema_->metrics[i].scale);
  }
  for (std::size_t i = 0; i < more_labels.size(); ++i)
    add(more_labels[i], run.unlisted[i].value, run.unlisted[i].scale);
  metrics.resize(static_cast<std::size_t>(end - metrics.data()));
}

}  // namespace skirmish
