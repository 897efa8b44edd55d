#pragma once

#include <filesystem>

#include "core/base/files.hpp"
#include "core/batch/summary.hpp"

namespace skirmish {

/// Writes `runs.csv`, `metrics.csv` and `summary.json`. They replace earlier ones only at `finish`.
class ResultFolder {
 public:
  explicit ResultFolder(const std::filesystem::path& folder);

  void add(const RunResult& run);
  void finish(const BatchSummary& summary);

 private:
  OutputFile runs_;
  OutputFile metrics_;
  OutputFile summary_;
};

}  // namespace skirmish
