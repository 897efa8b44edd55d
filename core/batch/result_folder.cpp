#include "core/batch/result_folder.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

constexpr const char* staging_name = ".incomplete";

/// Only variants, and metrics named in a game's files, can need quoting.
std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

/// Moves a tree over another, leaving the other's own files alone.
void move_over(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(from) || !fs::exists(to)) return fs::rename(from, to);
  for (const fs::directory_entry& entry : fs::directory_iterator(from))
    move_over(entry.path(), to / entry.path().filename());
}

void remove_cut_files(const fs::path& folder) {
  std::vector<fs::path> cut;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".part") cut.push_back(entry.path());
  }
  for (const fs::path& file : cut) fs::remove(file);
}

}  // namespace

bool is_output_folder(const fs::path& folder) {
  return folder.filename() == staging_name ||
         (folder.filename() == "resolved" && fs::exists(folder.parent_path() / ledger_name));
}

ResultFolder::ResultFolder(const fs::path& folder, const LedgerHead& head, bool resume,
                           Warnings& warnings)
    : folder_(folder), staging_(folder / staging_name), lock_(folder) {
  const bool unfinished = fs::exists(staging_ / ledger_name);
  was_finished_ = resume && !unfinished && fs::exists(folder / ledger_name);
  if (!unfinished && !fs::exists(folder / ledger_name) && fs::is_directory(folder / "resolved") &&
      !fs::is_empty(folder / "resolved")) {
    throw InputError((folder / "resolved").string() +
                     " is not from a batch, and would be written to; choose another --out");
  }
  if (resume && (unfinished || was_finished_)) {
    open_kept(head);
  } else {
    if (unfinished)
      warnings.push_back({Location::in(folder.string()), "unfinished",
                          "an unfinished batch was dropped; --resume would have gone on with it"});
    fs::remove_all(staging_);
    write_whole_file(staging_ / ledger_name, LedgerScribe::head(head));
  }
  if (was_finished_) return;
  ledger_.open(staging_ / ledger_name, std::ios::binary | std::ios::app);
  runs_.emplace(staging_ / "runs.csv").stream() << "scenario,variant,seed,ticks,winner,hash\n";
  metrics_.emplace(staging_ / "metrics.csv").stream()
      << "scenario,variant,seed,subject,metric,value\n";
}

void ResultFolder::open_kept(const LedgerHead& head) {
  const fs::path file = (was_finished_ ? folder_ : staging_) / ledger_name;
  LedgerReader first_pass(file, !was_finished_);
  if (first_pass.head() != head) {
    throw InputError(
        folder_.string() +
        " holds another batch: its scenarios, seeds or options differ, so it can't be resumed");
  }
  for (RunResult run; first_pass.next(run);) {
  }
  if (!was_finished_) {
    fs::resize_file(file, first_pass.whole_bytes());
    remove_cut_files(staging_);
  }
  kept_.emplace(file, true);
}

bool ResultFolder::next_kept(RunResult& run) {
  if (kept_ && !kept_->next(run)) kept_.reset();
  return kept_.has_value();
}

void ResultFolder::append(const std::string& text) {
  if (!(ledger_ << text << std::flush)) {
    throw IoError(fmt::format("cannot write {}: {}", (staging_ / ledger_name).string(),
                              std::generic_category().message(errno)));
  }
}

void ResultFolder::add(const RunResult& run) {
  if (was_finished_) return;
  const std::string lines = scribe_.lines(run);
  if (!kept_) append(lines);
  if (!run.error.empty()) return;

  const Outline& outline = *run.outline;
  const std::string start =
      fmt::format("{},{},{},", outline.scenario, csv_cell(outline.variant), run.seed);
  runs_->stream() << fmt::format("{}{},{},{}\n", start, run.ticks, run.winner, hash_text(run.hash));
  std::string rows;
  for (std::size_t i = 0; i < outline.metrics.size(); ++i) {
    const MetricName& name = outline.metrics[i];
    rows.append(start)
        .append(name.subject)
        .append(1, ',')
        .append(csv_cell(name.metric))
        .append(1, ',');
    rows.append(metric_text(run.metrics[i], name.scale)).append(1, '\n');
  }
  metrics_->stream() << rows;
  runs_->check();
  metrics_->check();
}

void ResultFolder::add_scenario(const Outline& outline, const std::string& resolved) {
  write_whole_file(staging_ / outline.scenario_path(), resolved);
}

// The ledger goes last: until it has moved, the batch can be resumed.
void ResultFolder::finish(const BatchSummary& summary) {
  if (was_finished_) return;
  write_whole_file(staging_ / "summary.json",
                   print_json(summary.to_value(), JsonStyle::indented) + '\n');
  runs_->commit();
  metrics_->commit();
  append(scribe_.end());
  ledger_.close();
  for (const char* name :
       {"replays", "resolved", "runs.csv", "metrics.csv", "summary.json", ledger_name}) {
    if (fs::exists(staging_ / name)) move_over(staging_ / name, folder_ / name);
  }
  fs::remove_all(staging_);
}

}  // namespace skirmish
