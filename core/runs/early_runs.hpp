#pragma once

#include <atomic>
#include <chrono>

#include "core/runs/runner.hpp"

namespace skirmish {

/// What a batch needs of a variant that was run as soon as it was loaded.
struct EarlyRuns {
  std::string resolved;
  std::vector<RunResult> runs;  ///< By seed. They don't know their entry or their place yet.
};

/// A sweep checks all its variants before it reports a run. Where a variant's runs cost little more
/// than loading it, they are best made at once, as its scenario need then be neither kept nor
/// loaded again. This decides where that is so.
class EarlyRunner {
 public:
  using Duration = std::chrono::steady_clock::duration;

  /// `first` is the sweep's first variant, and `info` its entry's.
  EarlyRunner(RunOptions options, std::shared_ptr<const Runner> first,
              std::shared_ptr<const EntryInfo> info)
      : options_(std::move(options)), first_(std::move(first)), info_(std::move(info)) {}

  /// Null if the variant should wait for its turn. `loading` is how long it took to load. Any
  /// thread may call this.
  [[nodiscard]] std::shared_ptr<EarlyRuns> run(const Runner& variant, const Seeds& seeds,
                                               Duration loading);

 private:
  RunOptions options_;
  std::shared_ptr<const Runner> first_;
  std::shared_ptr<const EntryInfo> info_;
  std::atomic<Duration::rep> allowance_ = 0;  // The time that early runs may still take.
};

}  // namespace skirmish
