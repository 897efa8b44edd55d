#pragma once

#include "core/runs/goldens/golden.hpp"
#include "core/runs/loop.hpp"
#include "core/runs/plan.hpp"

namespace skirmish {

/// A folder of goldens and their replays.
class GoldenFolder {
 public:
  /// A golden's replays, each of which has been played to its end.
  struct Replays {
    std::map<std::uint64_t, replay::Replay> sound;  ///< By seed.
    std::string fault;                              ///< What is wrong with the first of the others.
  };

  /// A golden of none of the scenarios that are checked, whose own is not where it was.
  struct Orphan {
    Golden golden;
    std::optional<std::filesystem::path> moved_to;
    bool was_in_checked_folder = false;
  };

  /// `paths` are the files and folders that are checked. With `mending`, a golden or a replay that
  /// is damaged counts as missing, and is no error.
  GoldenFolder(std::filesystem::path folder, std::vector<std::filesystem::path> paths, bool mending)
      : folder_(std::move(folder)), paths_(std::move(paths)), mending_(mending) {}

  [[nodiscard]] std::filesystem::path file_of(const std::string& scenario) const;
  /// What a golden's `source` is for a scenario's file.
  [[nodiscard]] std::string source_for(const std::filesystem::path& file) const;

  [[nodiscard]] std::optional<Golden> read(const std::string& scenario) const;
  [[nodiscard]] Replays read_replays(const Golden& golden) const;
  /// The file that a golden was made from, if that is still a scenario of its name.
  [[nodiscard]] std::optional<std::filesystem::path> live_source(const Golden& golden) const;
  [[nodiscard]] std::vector<Orphan> find_orphans(const std::set<std::string>& checked) const;

  /// Records the replays of its first seeds, and removes its others.
  void write(Golden golden, const BatchEntry& entry, std::int64_t replay_seeds,
             RunLoop& loop) const;
  /// Changes nothing but its `source`.
  void point_to(Golden golden, const std::filesystem::path& file) const;
  void remove(const std::string& scenario) const;

 private:
  void remove_replays(const std::string& scenario,
                      const std::vector<std::filesystem::path>& except) const;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> paths_;
  bool mending_;
};

}  // namespace skirmish
