#pragma once

#include <fstream>
#include <map>

#include "core/replay/endings.hpp"
#include "core/runs/run.hpp"

// `runs.ledger`: every result of a batch, as it comes. docs/result-folders.md gives the format.
namespace skirmish {

inline constexpr const char* ledger_name = "runs.ledger";
inline constexpr std::string_view ledger_mark = "skirmish-ledger";
inline constexpr int ledger_format = 3;

/// The files beside a ledger that hold its results for other programs.
inline constexpr std::array table_names{"runs.csv", "metrics.csv", "summary.json"};
/// The `lines_checksum` of each.
using TableChecksums = std::array<std::uint64_t, table_names.size()>;

/// The text of runs.csv and metrics.csv, in that order.
using CsvText = std::array<std::string, 2>;

/// Turns results into rows of the two tables.
class CsvRows {
 public:
  CsvRows() = default;
  /// As they were beside a ledger of that format.
  explicit CsvRows(int format) : has_endings_(format > 2) {}

  [[nodiscard]] CsvText headers() const;
  /// Appends none for a run that ended in an error.
  void append(const RunResult& run, CsvText& text);

 private:
  bool has_endings_ = true;
  std::shared_ptr<const ResultSchema> schema_;  // Of the latest run.
  std::vector<std::string> labels_;             // For each of its metrics, "subject,metric,".
};

/// The runs whose index leaves the remainder `index` when divided by `count`.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

enum class KeepReplays : std::uint8_t { all, failed, none };
constexpr std::array<std::string_view, 3> choices(KeepReplays /*tag*/) {
  return {"all", "failed", "none"};
}

struct LedgerHead {
  std::uint64_t batch = 0;  ///< A hash of the batch's scenarios, seeds and options.
  Shard shard;
  KeepReplays replays = KeepReplays::none;
  int rules = 1;              ///< The `rules_revision`.
  std::uint64_t program = 0;  ///< The `program_fingerprint`; 0 if unknown, or there were several.
  int format = ledger_format;
  bool is_open = false;  ///< As its schemas are.

  /// Whether the batch's options ask for this run's replay.
  [[nodiscard]] bool records(const RunResult& run) const {
    return replays == KeepReplays::all || (replays == KeepReplays::failed && run.failed());
  }
  /// For a run that was read from the ledger.
  [[nodiscard]] bool wrote_replay(const RunResult& run) const {
    return format == 1 ? records(run) && run.error.empty() : run.replay_checksum.has_value();
  }
};

/// Turns results into a ledger's text. Each line ends in a checksum of all lines so far.
class LedgerWriter {
 public:
  [[nodiscard]] std::string head(const LedgerHead& head);
  /// With its `EntryInfo` before it, if that is new.
  [[nodiscard]] std::string lines(const RunResult& run);
  [[nodiscard]] std::string end(const TableChecksums& tables);

  /// Without their checksums. Equal schemas have equal lines.
  [[nodiscard]] static std::vector<std::string> lines_of(const ResultSchema& schema);

 private:
  /// Ends the line that begins at `start`.
  void seal(std::string& text, std::size_t start);

  std::optional<std::uint64_t> entry_;
  std::uint64_t runs_ = 0;
  std::uint64_t checksum_ = 0;
  std::shared_ptr<const ResultSchema> schema_;  // Of the latest entry.
  std::vector<std::string> schema_lines_;
};

/// Streams a ledger's results. A line that makes no sense, or is missing, is an `IoError`.
class LedgerReader {
 public:
  /// A point between two lines, to go back to.
  struct Place {
    std::uint64_t offset = 0;
    int line = 0;
    std::uint64_t checksum = 0;
    std::uint64_t runs = 0;
    std::uint64_t entry = 0;
    std::shared_ptr<const EntryInfo> info = {};
  };

  /// If `may_be_cut`, it just stops where the last whole result does.
  explicit LedgerReader(const std::filesystem::path& file, bool may_be_cut = false);

  [[nodiscard]] const LedgerHead& head() const { return head_; }
  bool next(RunResult& run);
  /// Once `next` has given false. Format 1 has none.
  [[nodiscard]] const TableChecksums& tables() const { return tables_; }

  /// Just before the run that was read last.
  [[nodiscard]] const Place& place_of_run() const { return before_line_; }
  void seek(const Place& place);

 private:
  bool read_line();
  void read_end();
  /// False if the ledger ends within it.
  bool read_entry_info();
  void read_schema_line(std::string_view kind, ResultSchema& schema) const;
  void read_run(RunResult& run);
  /// Before format 3, from what else the ledger and the resolved scenario tell.
  [[nodiscard]] FightEnd work_out_ending(const RunResult& run);
  /// The cells that an open schema adds, from `cell` on.
  void read_open_cells(RunResult& run, std::size_t& cell) const;
  [[nodiscard]] std::int64_t number(std::size_t cell) const;
  [[nodiscard]] std::uint64_t hash(std::size_t cell) const;
  [[nodiscard]] std::string text(std::size_t cell) const;
  [[noreturn]] void damaged(const std::string& cause) const;

  std::filesystem::path file_;
  std::ifstream in_;
  bool may_be_cut_;
  bool ended_ = false;
  LedgerHead head_;
  TableChecksums tables_{};
  Place at_;
  Place before_line_;
  std::string line_;
  std::vector<std::string_view> cells_;
  std::shared_ptr<const EntryInfo> clues_for_;
  std::optional<replay::EndingClues> clues_;
  std::map<std::uint64_t, std::shared_ptr<const ResultSchema>>
      schemas_;  // By a hash of their text.
};

}  // namespace skirmish
