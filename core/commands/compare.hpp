#pragma once

#include "core/commands/command.hpp"
#include "core/runs/statistics/comparison.hpp"

namespace skirmish::commands {

struct CompareRequest {
  std::optional<std::string> a;
  std::optional<std::string> b;
  std::vector<std::string> gates;
  std::vector<std::string> patterns;
  std::optional<std::string> confidence;
  bool all = false;
  bool allow_unpaired = false;
  bool fail_unsure = false;
  bool pass_unsure = false;
  FolderOption folders;
};

struct CompareResult {
  std::vector<StoredBatch> batches;  ///< `comparison` goes on reading them.
  Comparison comparison;
  bool shows_all = false;                  ///< The metrics that did not move too.
  std::vector<std::string> unpaired = {};  ///< A line for each of the first few groups.

  void write_json(std::ostream& out) const;
  [[nodiscard]] Verdict verdict() const { return verdict_of(!comparison.failed()); }
};

[[nodiscard]] CompareResult compare(const CompareRequest& request, const Context& context);

}  // namespace skirmish::commands
