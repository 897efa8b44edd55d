#pragma once

#include "core/base/files.hpp"
#include "core/replay/diff.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/goldens/golden.hpp"

namespace skirmish {

struct CheckOptions {
  BatchRequest request;
  std::filesystem::path goldens;
  bool update = false;
  LoopOptions loop = {};
  std::int64_t replay_seeds = 20;  ///< How many of each scenario's seeds get a replay.
};

enum class Verdict : std::uint8_t { same, changed, missing, stale, failed };
constexpr std::array<std::string_view, 5> choices(Verdict /*tag*/) {
  return {"same", "changed", "missing", "stale", "failed"};
}

/// The first changed seed that has a golden replay, against this build.
struct Explanation {
  replay::Replay before;
  replay::Replay after;
  replay::ReplayDiff diff;
};

/// Whose change it was that a golden no longer fits.
struct Blame {
  enum class On : std::uint8_t {
    unknown,
    scenario,  ///< This program still gives the golden's result for the golden's scenario.
    program,   ///< It doesn't, though Skirmish's rules are of the same revision.
    skirmish,  ///< It doesn't, and they are of another.
  };

  On on = On::unknown;
  std::string words = {};  ///< A sentence for the user.
};
constexpr std::array<std::string_view, 4> choices(Blame::On /*tag*/) {
  return {"unknown", "scenario", "program", "skirmish"};
}

/// A share of wins or a mean, over all the seeds that the golden and this run have in common.
struct Figure {
  std::string metric;
  double before = 0;
  double after = 0;
};

struct ScenarioCheck {
  std::string scenario;
  Verdict verdict = Verdict::same;
  std::string summary = {};  ///< One line, unless it is the same.
  std::int64_t runs = 0;
  std::vector<std::uint64_t> changed_seeds = {};
  std::int64_t compared_seeds = 0;
  std::vector<Figure> figures = {};
  std::optional<Blame> blame = {};  ///< If any seed changed.
  std::optional<Explanation> explanation = {};
  std::optional<replay::Replay> stopped_run = {};  ///< The first run with an error, up to there.
};

struct CheckReport {
  std::vector<ScenarioCheck> scenarios;
  bool is_of_replays = false;  ///< Then each "scenario" is a replay that was run again.
  bool updated = false;        ///< The goldens now say what this build does.
  std::unique_ptr<TemporaryFolder> scratch =
      std::make_unique<TemporaryFolder>();  ///< For this build's replays.

  [[nodiscard]] bool passed() const;
};

/// Runs scenarios against their goldens. With `update` it then rewrites those that are not the
/// same and removes stale ones, unless any expectation failed.
[[nodiscard]] CheckReport check(const CheckOptions& options, const Registry& registry,
                                Warnings& warnings);

// These two say how a scenario's runs differ from its golden, and why.

/// Fills in the result's `figures` and `compared_seeds`.
void add_figures(const Golden& before, const Golden& after, const ResultSchema& schema,
                 ScenarioCheck& result);

/// Explains the first of the changed seeds that has one of `replays`, and fills in the result's
/// `blame`. Returns a line that says what differed first.
std::string explain_change(const Golden& before, const Golden& after,
                           const std::map<std::uint64_t, replay::Replay>& replays,
                           const BatchEntry& entry, const Registry& registry,
                           const std::filesystem::path& scratch, ScenarioCheck& result);

}  // namespace skirmish
