#include "core/runs/folders/wide_table.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/csv.hpp"
#include "core/document/record.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish {
namespace {

/// A spreadsheet would run text that looks like a formula.
std::string text_cell(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_decimal(text);
  return csv_cell(is_formula ? "'" + text : text);
}

/// Text goes without its quotes.
std::string swept_cell(const Variant& variant, const std::string& key) {
  const auto swept = std::ranges::find(variant, key, &SweptValue::key);
  return swept == variant.end() ? "" : text_cell(swept->text());
}

void add_once(std::vector<std::string>& list, const std::string& name) {
  if (std::ranges::count(list, name) == 0) list.push_back(name);
}

}  // namespace

WideTable::WideTable(std::ostream& out, const std::vector<const EntryInfo*>& entries,
                     const std::vector<std::string>& patterns)
    : out_(out) {
  std::string metrics;
  std::string names;
  const ResultSchema* latest = nullptr;
  for (const EntryInfo* entry : entries) {
    names += entry->title();
    for (const auto& [key, value] : entry->swept) add_once(keys_, key);
    if (std::exchange(latest, entry->schema.get()) == entry->schema.get()) continue;
    for (const std::string& faction : latest->factions) add_once(factions_, faction);
    for (const MetricName& name : latest->metrics) {
      if ((patterns.empty() || fits_any(name.full(), patterns)) &&
          metric_columns_.emplace(name.full(), metric_columns_.size()).second)
        metrics += "," + text_cell(name.full());
    }
  }
  std::string header = "scenario,seed,";
  for (const std::string& key : keys_)
    header += text_cell(key == "ticks" ? "most_ticks" : key) + ",";
  header += "winner,ticks";
  for (const std::string& faction : factions_)
    header.append(",").append(wins_prefix).append(faction);
  header += metrics + ",failed,ending\n";
  // Without this mark, Excel would not read such names as UTF-8.
  if (std::ranges::any_of(header + names,
                          [](char c) { return static_cast<unsigned char>(c) >= 0x80; }))
    out_ << "\xef\xbb\xbf";
  out_ << header;
}

void WideTable::add(const RunResult& run) {
  if (std::exchange(schema_, run.info->schema) != run.info->schema) {
    rows_.assign(metric_columns_.size(), std::nullopt);
    for (std::size_t i = 0; i < schema_->metrics.size(); ++i) {
      if (const auto column = metric_columns_.find(schema_->metrics[i].full());
          column != metric_columns_.end())
        rows_[column->second] = i;
    }
  }
  std::string line = fmt::format("{},{},", text_cell(run.info->scenario), run.seed);
  for (const std::string& key : keys_) line += swept_cell(run.info->swept, key) + ",";
  const bool has_ended = run.error.empty();
  const std::string winner = run.winner.empty() ? "undecided" : run.winner;
  line += has_ended ? fmt::format("{},{}", winner, run.ticks) : "error,";
  for (const std::string& faction : factions_) {
    line += ',';
    if (has_ended && std::ranges::count(schema_->factions, faction) > 0)
      line += is_among_winners(run.winner, faction) ? '1' : '0';
  }
  for (const std::optional<std::size_t>& row : rows_)
    line += "," + (has_ended && row && run.metrics[*row] != RunResult::no_value
                       ? metric_text(run.metrics[*row], schema_->metrics[*row].scale)
                       : "");
  out_ << line << (run.failed() ? ",1," : ",0,") << (has_ended ? word_for(run.ending) : "error")
       << '\n';
}

WideTableFile::WideTableFile(const std::filesystem::path& path,
                             const std::vector<const EntryInfo*>& entries,
                             std::vector<std::string> patterns)
    : file_(path), patterns_(std::move(patterns)) {
  if (!entries.at(0)->schema->is_open) {
    table_.emplace(file_.stream(), entries, patterns_);
    return;
  }
  waiting_.emplace(scratch_.emplace().path() / ledger_name);
  waiting_->stream() << writer_.head({.shard = {}, .is_open = true});
}

void WideTableFile::add(RunResult run) {
  run.index = runs_++;  // A shard's runs are not numbered in a row.
  if (table_) table_->add(run);
  if (waiting_) waiting_->stream() << writer_.lines(run);
}

void WideTableFile::commit() {
  if (waiting_ && scratch_) {
    waiting_->stream() << writer_.end({});
    waiting_->commit();
    Warnings none;
    StoredBatch batch(scratch_->path(), Scrutiny::ledger_only, none);
    write_wide_table(batch, patterns_, file_.stream());
  }
  file_.commit();
}

void write_wide_table(StoredBatch& batch, const std::vector<std::string>& patterns,
                      std::ostream& out) {
  WideTable table(out, batch.infos(), patterns);
  for (const StoredBatch::Entry& entry : batch.entries()) {
    for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr; runs.advance())
      table.add(*runs.current());
  }
}

void require_fitting_metrics(const std::vector<const EntryInfo*>& entries,
                             const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    const bool fits =
        pattern == "ticks" || end_counted_by(pattern) ||
        std::ranges::any_of(entries, [&](const EntryInfo* entry) {
          return std::ranges::any_of(
                     entry->schema->metrics,
                     [&](const MetricName& name) { return fits_pattern(name.full(), pattern); }) ||
                 std::ranges::any_of(entry->schema->factions, [&](const std::string& faction) {
                   return fits_pattern(std::string(wins_prefix) + faction, pattern);
                 });
        });
    if (!fits)
      throw InputError(
          Location::in("--metrics " + pattern),
          std::string("no metric has such a name; write one like 'heroes.*' or '*.deaths'") +
              (!entries.empty() && entries[0]->schema->is_open
                   ? R"(, or list one that the first run lacks under "metrics")"
                   : ""));
  }
}

}  // namespace skirmish
