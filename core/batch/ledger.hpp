#pragma once

#include <fstream>

#include "core/batch/run.hpp"

// `runs.ledger`: every result of a batch, as it comes. docs/batches.md gives the format.
namespace skirmish {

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
  std::uint64_t batch = 0;  ///< A hash of all that decides the batch's results.
  Shard shard;
  KeepReplays replays = KeepReplays::none;

  bool operator==(const LedgerHead&) const = default;
};

/// Turns results into a ledger's text.
class LedgerScribe {
 public:
  [[nodiscard]] static std::string head(const LedgerHead& head);
  /// With its outline before it, if that is new.
  [[nodiscard]] std::string lines(const RunResult& run);
  [[nodiscard]] std::string end() const;

 private:
  std::shared_ptr<const Outline> outline_;
  std::uint64_t runs_ = 0;
};

/// Streams a ledger's results. A line that makes no sense is an `IoError`.
class LedgerReader {
 public:
  /// If `may_be_cut`, it just stops where the last whole result does.
  explicit LedgerReader(const std::filesystem::path& file, bool may_be_cut = false);

  [[nodiscard]] const LedgerHead& head() const { return head_; }
  bool next(RunResult& run);
  /// Up to the end of the last result that was read.
  [[nodiscard]] std::uintmax_t whole_bytes() const { return whole_bytes_; }

 private:
  bool read_line();
  void read_outline_line();
  void read_run(RunResult& run);
  [[nodiscard]] std::int64_t number(std::size_t cell) const;
  [[nodiscard]] std::uint64_t hash(std::size_t cell) const;
  [[nodiscard]] std::string text(std::size_t cell) const;
  [[noreturn]] void damaged(const std::string& cause) const;

  std::filesystem::path file_;
  std::ifstream in_;
  bool may_be_cut_;
  bool ended_ = false;
  LedgerHead head_;
  std::string line_;
  std::vector<std::string_view> cells_;
  int line_number_ = 0;
  std::uintmax_t bytes_ = 0;
  std::uintmax_t whole_bytes_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t entry_ = 0;
  std::shared_ptr<Outline> outline_;
};

}  // namespace skirmish
