#include "core/runs/folders/stored_batch.hpp"

#include <fmt/core.h>

#include <map>

#include "core/base/checksum.hpp"
#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/document/toml.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

fs::path finished_ledger(const fs::path& folder) {
  if (std::error_code error; !fs::exists(folder / staging_name / ledger_name, error))
    return folder / ledger_name;
  throw InputError(fmt::format(
      "{} holds no finished batch: the latest is still in {}. Finish it with `run --resume`{}",
      path_text(folder), path_text(folder / staging_name),
      fs::exists(folder / ledger_name) ? ", or remove that folder to go back to the earlier results"
                                       : ""));
}

/// Holds a folder's other files to its ledger.
class FileChecker {
 public:
  FileChecker(const fs::path& folder, const LedgerHead& head)
      : folder_(folder), head_(head), csv_rows_(head.format) {
    add_rows(csv_rows_.headers());
  }

  void check_entry(const EntryInfo& info) {
    check(info.scenario_path(), [&](const fs::path& file) {
      return EntryInfo::definition_of(read_text_file(file)) == info.definition;
    });
  }

  void check_run(const RunResult& run) {
    if (head_.wrote_replay(run))
      check(run.info->replay_path(run.seed),
            [&](const fs::path& file) { return is_replay_of(run, file); });
    if (head_.format > 1) return;
    CsvText rows;
    csv_rows_.append(run, rows);
    add_rows(rows);
  }

  void finish(const TableChecksums& stated, Warnings& warnings) {
    for (std::size_t i = 0; i < table_names.size(); ++i) {
      check(table_names[i], [&](const fs::path& file) {
        const std::optional<std::uint64_t> found = text_file_checksum(file);
        if (head_.format > 1) return found == stated[i];
        return i < rows_.size() ? found == rows_[i] : found.has_value();
      });
    }
    if (missing_ > 0)
      warnings.push_back({Location::in(path_text(folder_)), "missing-file",
                          fmt::format("{} of the batch's files are missing", missing_)});
  }

 private:
  // Format 1 has no checksums, so its tables are held to the rows that its runs would give.
  void add_rows(const CsvText& text) {
    for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] = lines_checksum(text[i], rows_[i]);
  }

  // Folders of format 1 were stored when only their ledgers were needed.
  void check(const fs::path& name, auto&& is_sound) {
    const fs::path file = folder_ / name;
    const bool there = fs::is_regular_file(file);
    if (!there && head_.format == 1) {
      ++missing_;
    } else if (!there || !is_sound(file)) {
      throw IoError(fmt::format(
          "{} is {}, so the batch is not whole; its `run` with --resume makes the file again",
          path_text(file), there ? "cut or changed" : "missing"));
    }
  }

  const fs::path& folder_;
  const LedgerHead& head_;
  CsvRows csv_rows_;
  std::array<std::uint64_t, 2> rows_{};
  std::int64_t missing_ = 0;
};

}  // namespace

StoredBatch::StoredBatch(fs::path folder, Scrutiny scrutiny, Warnings& warnings)
    : folder_(std::move(folder)), reader_(finished_ledger(folder_)) {
  std::optional<FileChecker> files;
  if (scrutiny == Scrutiny::every_file) files.emplace(folder_, head());
  for (RunResult run; reader_.next(run); ++entries_.back().runs) {
    if (entries_.empty() || entries_.back().start.info != run.info) {
      entries_.push_back({reader_.place_of_run(), run.info});
      if (files) files->check_entry(*run.info);
    }
    entries_.back().whole = widened(entries_.back().whole, run);
    if (files) files->check_run(run);
  }
  if (files) files->finish(reader_.tables(), warnings);
}

std::vector<const EntryInfo*> StoredBatch::infos() const {
  std::vector<const EntryInfo*> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(&entry.info());
  return all;
}

StoredBatch::Runs StoredBatch::runs_of(const Entry* entry) {
  Runs runs;
  if (entry == nullptr) return runs;
  reader_.seek(entry->start);
  runs.reader_ = &reader_;
  runs.whole_ = entry->whole;
  runs.left_ = entry->runs;
  runs.advance();
  return runs;
}

void StoredBatch::warn_if_partial(Warnings& warnings) const {
  if (head().shard.count == 1) return;
  warnings.push_back({Location::in(path_text(folder_)), "shard",
                      fmt::format("this is only shard {}/{} of a batch; `merge` joins them all",
                                  head().shard.index, head().shard.count)});
}

bool is_replay_of(const RunResult& run, const fs::path& file) {
  if (run.replay_checksum) return file_checksum(file) == run.replay_checksum;
  try {
    return fs::is_regular_file(file) && run.is_recorded_in(replay::Replay(file));
  } catch (const IoError& /*damage*/) {
    return false;
  }
}

std::shared_ptr<const Runner> load_resolved(const fs::path& folder, const EntryInfo& info,
                                            const Registry& registry,
                                            const std::shared_ptr<const traces::Engine>& engine) {
  const fs::path file = folder / info.scenario_path();
  Value document = parse_toml(read_text_file(file), path_text(file));
  if (engine) return std::make_shared<traces::Game>(std::move(document), engine);
  return own_runner(load_stored_scenario(std::move(document), registry));
}

std::vector<EntryPair> pair_entries(const StoredBatch& a, const StoredBatch& b, bool any_names) {
  if (any_names && a.entries().size() == 1 && b.entries().size() == 1)
    return {{a.entries().data(), b.entries().data()}};
  std::vector<EntryPair> pairs;
  std::map<std::string, std::size_t> places;
  for (const StoredBatch::Entry& entry : a.entries()) {
    places[entry.info().key()] = pairs.size();
    pairs.push_back({&entry});
  }
  for (const StoredBatch::Entry& entry : b.entries()) {
    const auto twin = places.extract(entry.info().key());
    (twin ? pairs[twin.mapped()] : pairs.emplace_back()).b = &entry;
  }
  return pairs;
}

bool SeedPairs::advance() {
  if (ours_ != nullptr) in_a_.advance();
  if (theirs_ != nullptr) in_b_.advance();
  ours_ = in_a_.current();
  theirs_ = in_b_.current();
  if (ours_ != nullptr && theirs_ != nullptr && ours_->seed != theirs_->seed)
    (ours_->seed < theirs_->seed ? theirs_ : ours_) = nullptr;
  return ours_ != nullptr || theirs_ != nullptr;
}

}  // namespace skirmish
