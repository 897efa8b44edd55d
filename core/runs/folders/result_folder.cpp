#include "core/runs/folders/result_folder.hpp"

#include <fmt/core.h>

#include "core/base/checksum.hpp"
#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

/// The ledger of a resumed batch, until it has all the runs of the earlier one.
constexpr const char* next_ledger_name = "runs.ledger.part";

/// Moves a tree over another, leaving the other's own files alone.
void move_over(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(from) || !fs::exists(to)) return fs::rename(from, to);
  for (const fs::path& entry : files_at(from, {})) move_over(entry, to / entry.filename());
}

void remove_cut_files(const fs::path& folder) {
  std::vector<fs::path> cut;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".part") cut.push_back(entry.path());
  }
  for (const fs::path& file : cut) fs::remove(file);
}

/// Removes a file within a folder, and the folders between that this leaves empty.
void remove_within(const fs::path& folder, fs::path name) {
  for (std::error_code not_empty; !name.empty() && fs::remove(folder / name, not_empty);) {
    name = name.parent_path();
    if (fs::is_symlink(folder / name)) return;
  }
}

/// In a folder without a ledger: a file that a batch would or could write over.
std::optional<fs::path> find_foreign_file(const fs::path& folder) {
  for (const char* name : table_names) {
    if (fs::exists(folder / name)) return folder / name;
  }
  if (fs::exists(folder / "resolved") && !fs::is_empty(folder / "resolved"))
    return folder / "resolved";
  if (!fs::exists(folder / "replays")) return std::nullopt;
  if (!fs::is_directory(folder / "replays")) return folder / "replays";
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "replays")) {
    if (entry.path().extension() == ".skr" && parse_integer(entry.path().stem().string()))
      return entry.path();
  }
  return std::nullopt;
}

/// A batch begins by writing a ledger there, under a name that starts as a ledger's does.
bool is_own_staging(const fs::path& staging) {
  return !fs::exists(staging) ||
         (fs::is_directory(staging) &&
          (fs::is_empty(staging) ||
           std::ranges::any_of(files_at(staging, {}), [](const fs::path& file) {
             return file.filename().string().starts_with(ledger_name);
           })));
}

/// Whether it is laid out to the byte as a resolved scenario is, which no file of a user's is.
bool looks_resolved(const fs::path& file) {
  try {
    const std::string text = read_text_file(file);
    return EntryInfo::definition_of(print_toml(parse_toml(text, path_text(file)))) ==
           EntryInfo::definition_of(text);
  } catch (const InputError& /*no TOML*/) {
    return false;
  }
}

/// Gives the runs of a folder's finished batch. Returns false if its ledger is damaged.
bool for_each_earlier_run(const fs::path& folder, auto&& visit) {
  if (!fs::exists(folder / ledger_name)) return true;
  try {
    LedgerReader earlier(folder / ledger_name, false);
    for (RunResult run; earlier.next(run);) visit(earlier.head(), run);
    return true;
  } catch (const InputError& /*a newer format*/) {
    return false;
  } catch (const IoError& /*damage*/) {
    return false;
  }
}

void require_own_folder(const fs::path& folder) {
  require_replaceable(folder / ledger_name, std::string(ledger_mark) + "*", "ledger", "--out");
  if (!is_own_staging(folder / staging_name)) {
    throw InputError(
        path_text(folder / staging_name) +
        " is not from a batch, and would be removed; remove it, or choose another --out");
  }
  if (fs::exists(folder / ledger_name) || fs::exists(folder / staging_name / ledger_name)) return;
  if (const std::optional<fs::path> file = find_foreign_file(folder)) {
    throw InputError(
        fmt::format("{} is not from a batch, as there is no {} beside it, and would be written to; "
                    "remove it, or choose another --out",
                    path_text(*file), ledger_name));
  }
}

}  // namespace

bool is_output_folder(const fs::path& folder) {
  return folder.filename() == staging_name ||
         (folder.filename() == "resolved" && fs::exists(folder.parent_path() / ledger_name));
}

void require_own_scenario_files(const fs::path& folder, const std::vector<BatchEntry>& entries) {
  std::set<fs::path> listed;
  std::shared_ptr<const EntryInfo> last;
  for_each_earlier_run(folder, [&](const LedgerHead& /*head*/, const RunResult& run) {
    if (std::exchange(last, run.info) != run.info) listed.insert(run.info->scenario_path());
  });
  const bool has_any = fs::exists(folder / "resolved");
  for (const BatchEntry& entry : entries) {
    const fs::path name = entry.info->scenario_path();
    const fs::path file = folder / name;
    require_fit_name(file);
    if (!has_any || !fs::exists(file)) continue;
    const bool would_be_lost =
        fs::equivalent(file, entry.file)
            ? EntryInfo::definition_of(read_text_file(file)) != entry.info->definition
            : !listed.contains(name) && !looks_resolved(file);
    if (would_be_lost)
      throw InputError(path_text(file) +
                       " would be written over; move it, or choose another --out");
  }
}

ResultFolder::ResultFolder(const fs::path& folder, const LedgerHead& head, bool resume,
                           Warnings& warnings)
    : folder_(folder),
      staging_(folder / staging_name),
      head_(head),
      warnings_(warnings),
      resumed_(resume),
      lock_(folder) {
  require_own_folder(folder);
  for (const char* name : table_names)
    require_not_held(folder / name, "close it there, or choose another --out");
  const bool unfinished = fs::exists(staging_ / ledger_name);
  if (resume && (unfinished || fs::exists(folder / ledger_name))) {
    open_kept((unfinished ? staging_ : folder_) / ledger_name);
  } else if (unfinished) {
    warnings.push_back({Location::in(path_text(folder)), "unfinished",
                        "an unfinished batch was dropped; --resume would have gone on with it"});
  }
  if (unfinished && kept_runs_ > 0) {
    remove_cut_files(staging_);
  } else {
    fs::remove_all(staging_);
  }
  const fs::path file = staging_ / (kept_runs_ > 0 ? next_ledger_name : ledger_name);
  write_whole_file(file, writer_.head(head));
  ledger_.open(file, std::ios::binary | std::ios::app);
  for (std::size_t i = 0; i < csv_.size(); ++i)
    csv_[i] = std::make_unique<OutputFile>(staging_ / table_names[i]);
}

// A resumption that was refused or broken off leaves the folder as it found it.
ResultFolder::~ResultFolder() {
  std::error_code ignored;
  ledger_ << unflushed_;
  if (added_runs_ >= kept_runs_) return;
  close_files();
  fs::remove_all(
      fs::exists(staging_ / ledger_name, ignored) ? staging_ / next_ledger_name : staging_,
      ignored);
}

void ResultFolder::open_kept(const fs::path& file) {
  std::optional<LedgerReader> first_pass;
  try {
    first_pass.emplace(file, true);
  } catch (const IoError& damage) {
    return warnings_.push_back(
        {{}, "damaged", std::string(damage.what()) + "; all runs are done again"});
  }
  const LedgerHead& old = first_pass->head();
  if (old.batch != head_.batch || old.shard != head_.shard || old.replays != head_.replays) {
    throw InputError(
        path_text(folder_) +
        " holds another batch: its scenarios, seeds or options differ, so it can't be resumed");
  }
  try {
    for (RunResult run; first_pass->next(run); ++kept_runs_)
      ++kept_by_scenario_[run.info->scenario];
  } catch (const IoError& damage) {
    warnings_.push_back(
        {{}, "damaged", std::string(damage.what()) + "; the runs from there on are done again"});
  }
  kept_own_runs_ = old.program == head_.program && old.program != 0;
  if (kept_runs_ > 0 && !kept_own_runs_) {
    warnings_.push_back(
        {Location::in(path_text(folder_)), "other-build",
         fmt::format(
             "another build began this batch, so its {} runs are simulated again to check them",
             kept_runs_)});
  }
  if (kept_runs_ > 0) kept_.emplace(file, true);
}

bool ResultFolder::next_kept(RunResult& run) {
  if (!kept_ || !kept_->next(run)) return false;
  if (++given_runs_ == kept_runs_) kept_.reset();
  return true;
}

bool ResultFolder::keep_replay(RunResult& run) const {
  const fs::path name = run.info->replay_path(run.seed);
  if (!is_replay_of(run, staging_ / name)) {
    if (!is_replay_of(run, folder_ / name)) return false;
    fs::create_directories((staging_ / name).parent_path());
    fs::remove(staging_ / name);
    std::error_code no_links;
    fs::create_hard_link(folder_ / name, staging_ / name, no_links);
    if (no_links) fs::copy_file(folder_ / name, staging_ / name);
  }
  if (!run.replay_checksum) run.replay_checksum = file_checksum(staging_ / name);
  return true;
}

// A write can cost as much as a small run, so each millisecond earns one. They can be saved up, as
// the slow runs of several jobs come in bursts.
bool ResultFolder::is_flush_due() {
  constexpr std::chrono::milliseconds each(1);
  constexpr std::chrono::seconds most_saved(10);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_flush_) return false;
  next_flush_ = std::max(next_flush_, now - most_saved) + each;
  return true;
}

void ResultFolder::flush_ledger() {
  ledger_ << unflushed_ << std::flush;
  unflushed_.clear();
  if (!ledger_) {
    throw IoError(fmt::format("cannot write {}: {}", path_text(staging_ / ledger_name),
                              std::generic_category().message(errno)));
  }
}

void ResultFolder::flush_rows() {
  for (std::size_t i = 0; i < csv_.size(); ++i) {
    csv_[i]->stream() << unflushed_rows_[i];
    csv_[i]->check();
    checksums_[i] = lines_checksum(unflushed_rows_[i], checksums_[i]);
    unflushed_rows_[i].clear();
  }
}

void ResultFolder::add(const RunResult& run) {
  constexpr std::size_t most_unflushed_bytes = 128U << 10U;
  unflushed_ += writer_.lines(run);
  const bool has_all_kept = ++added_runs_ == kept_runs_;
  if (has_all_kept || is_flush_due()) flush_ledger();
  if (has_all_kept) {
    ledger_.close();
    fs::rename(staging_ / next_ledger_name, staging_ / ledger_name);
    ledger_.open(staging_ / ledger_name, std::ios::binary | std::ios::app);
  }
  csv_rows_.append(run, unflushed_rows_);
  if (unflushed_rows_[0].size() + unflushed_rows_[1].size() > most_unflushed_bytes) flush_rows();
}

// It needs no temporary name, as a resumed batch writes each of these again.
void ResultFolder::add_scenario(const EntryInfo& info, const std::string& resolved) {
  const fs::path file = staging_ / info.scenario_path();
  require_fit_name(file);
  std::ofstream out(file, std::ios::binary);
  out << resolved;
  out.close();
  if (!out) write_whole_file(file, resolved);  // This makes its folder, or says what is wrong.
}

BatchSummary::Options ResultFolder::keeping(BatchSummary::Options options) {
  options.on_scenario = [this, other = options.on_scenario](const ScenarioSummary& scenario) {
    summary_.add(scenario);
    if (other) other(scenario);
  };
  return options;
}

// Only what its ledger lists, as far as that can be read.
void ResultFolder::remove_earlier_batch() const {
  std::shared_ptr<const EntryInfo> info;
  const bool whole =
      for_each_earlier_run(folder_, [&](const LedgerHead& head, const RunResult& run) {
        if (std::exchange(info, run.info) != run.info)
          remove_within(folder_, run.info->scenario_path());
        if (head.wrote_replay(run)) remove_within(folder_, run.info->replay_path(run.seed));
      });
  if (!whole && !resumed_) {
    warnings_.push_back(
        {Location::in(path_text(folder_)), "damaged",
         "the earlier batch's ledger was damaged, so some of its replays may be left"});
  }
}

// Windows neither removes nor renames a file that is open.
void ResultFolder::close_files() {
  kept_.reset();
  ledger_.close();
  for (std::unique_ptr<OutputFile>& table : csv_) table.reset();
}

void ResultFolder::abandon() {
  close_files();
  std::error_code ignored;
  fs::remove_all(staging_, ignored);
}

// The ledger goes last: until it has moved, the batch can be resumed, and nothing reads the folder.
void ResultFolder::finish(const BatchSummary& summary) {
  if (added_runs_ < kept_runs_)
    throw IoError(path_text(folder_) + " holds more runs than this batch has");
  flush_ledger();
  flush_rows();
  for (const char* name : table_names)
    require_not_held(folder_ / name, "close it there, and run this again with --resume");
  OutputFile json(staging_ / table_names.back());
  summary_.write(json.stream(), summary);
  json.commit();
  checksums_.back() = text_file_checksum(staging_ / table_names.back()).value_or(0);
  for (const std::unique_ptr<OutputFile>& table : csv_) table->commit();
  unflushed_ = writer_.end(checksums_);
  flush_ledger();
  close_files();
  remove_earlier_batch();
  for (const char* name :
       {"replays", "resolved", table_names[0], table_names[1], table_names[2], ledger_name}) {
    if (fs::exists(staging_ / name)) move_over(staging_ / name, folder_ / name);
  }
  fs::remove_all(staging_);
}

}  // namespace skirmish
