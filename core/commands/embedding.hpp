#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/model.hpp"
#include "core/sim/ai/brain.hpp"

namespace skirmish {

namespace facade {

struct Run;
class Simulation;

/// Watches a run, and can't change it.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void after_tick(const Simulation& simulation) = 0;
  /// Whether `Simulation::events` must also have the events of minds.
  [[nodiscard]] virtual bool watches_minds() const { return false; }
};

/// One run of a scenario with one seed.
class Simulation {
 public:
  /// Stands before the first tick. `threads` share the work of each tick, and change no result.
  Simulation(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, int threads = 1);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// From now on, calls the observer after each tick. It must last until `unwatch`, or until the
  /// last step.
  void watch(Observer& observer);
  void unwatch(const Observer& observer);
  /// Runs one tick. After a `RunError` the run is over, and only its ticks and hash still hold.
  void step();
  /// Steps until it has finished.
  void run();
  /// Whether the scenario's `ticks` or its `stop` rule has ended the run.
  [[nodiscard]] bool finished() const;

  /// The state after the latest tick.
  [[nodiscard]] const World& world() const;
  /// How many ticks have run.
  [[nodiscard]] Tick ticks() const;
  /// Of the latest tick. Some are missing unless it has an observer.
  [[nodiscard]] std::span<const Event> events() const;
  /// Of all behaviour so far.
  [[nodiscard]] std::uint64_t hash() const;
  /// Empty unless the `ending` is "win".
  [[nodiscard]] std::string winner() const;
  /// "win", "draw" or "timeout". It is "undecided" while the fight goes on, and if there is none.
  [[nodiscard]] std::string ending() const;

 private:
  friend Run;
  std::unique_ptr<Run> run_;
};

}  // namespace facade

struct LoadOptions {
  /// Changes to the scenario as `--set` takes them, such as "types.wolf.hp=300".
  std::vector<std::string> overrides = {};
  /// Models beside the built-in ones. One with a built-in model's name replaces that.
  Registry own_models = {};
  /// Where to add warnings about input that was accepted. If it is null, they go to standard error.
  Warnings* warnings = nullptr;
};

/// Reads a scenario with the files that it imports, as `skirmish run` does.
[[nodiscard]] std::shared_ptr<const facade::Scenario> load_scenario_file(
    const std::filesystem::path& file, const LoadOptions& options = {});

/// Likewise from TOML in UTF-8. Errors call it `name`, which is also its name unless it has the key
/// `name`. Its imports start at the current folder.
[[nodiscard]] std::shared_ptr<const facade::Scenario> load_scenario_text(
    std::string_view toml, const std::string& name, const LoadOptions& options = {});

/// The unit with a name such as "knight" or "wolves#2", or none.
[[nodiscard]] UnitId find_unit(const facade::World& world, std::string_view name);

/// Every metric of the run so far, by "subject.metric", in the units of `metrics.csv`.
[[nodiscard]] std::map<std::string, double> metrics_by_name(const facade::Simulation& simulation);

/// Records a run to a file that every command reads.
class ReplayWriter {
 public:
  /// Throws a `std::logic_error` if the simulation has run a tick. The simulation must outlast the
  /// writer.
  ReplayWriter(facade::Simulation& simulation, const std::filesystem::path& file);
  ReplayWriter(const ReplayWriter&) = delete;
  ReplayWriter& operator=(const ReplayWriter&) = delete;
  /// Without `finish`, no file is left, and one that was there stays as it was.
  ~ReplayWriter();

  /// Ends the replay at the present tick, and gives the file its name. Later ticks are not
  /// recorded, and a second call does nothing. An observer may call it.
  void finish();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// Plays a replay back from its recorded changes. It needs no model and simulates nothing.
class ReplayReader {
 public:
  /// Checks every byte of the file, and stands before the first tick.
  explicit ReplayReader(const std::filesystem::path& file);
  ReplayReader(ReplayReader&& other) noexcept;
  ReplayReader& operator=(ReplayReader&& other) noexcept;
  ~ReplayReader();

  /// The scenario as TOML that needs no other file, fit for `load_scenario_text`.
  [[nodiscard]] const std::string& scenario() const;
  [[nodiscard]] std::uint64_t seed() const;
  /// How many ticks the run had.
  [[nodiscard]] Tick ticks() const;
  /// As those of its `Simulation` were at the end. An older replay may not know its ending.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] const std::string& winner() const;
  [[nodiscard]] std::string ending() const;
  /// The names that `field` takes, such as "hp" and "position".
  [[nodiscard]] std::vector<std::string> fields() const;

  /// Plays one more tick, or returns false at the end.
  bool advance();
  /// Goes forward or back to the end of a tick, from the nearest keyframe. Throws an `InputError`
  /// if the run had no such tick.
  void seek(Tick tick);
  /// The tick that was played last, or -1.
  [[nodiscard]] Tick tick() const;

  /// The names of all units so far, in spawn order.
  [[nodiscard]] std::vector<std::string> units() const;
  /// A unit's field as `inspect --json` gives it. Throws an `InputError` if there is no such unit
  /// or field.
  [[nodiscard]] Value field(std::string_view unit, std::string_view name) const;
  /// The events of the tick that was played last. Each is a table of `tick`, `unit` and `event`,
  /// and where they apply `target`, `detail`, `value` and `reason`.
  [[nodiscard]] std::vector<Value> events() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Where two replays first differ.
struct ReplayDifference {
  Tick tick = 0;
  std::string unit;  ///< Empty if the difference is in the run as a whole, such as in its "ticks"
                     ///< or its "winner".
  std::string field;
  Value before;
  Value after;
  std::string reason_before;  ///< For the unit's latest decision. Empty if it has made none.
  std::string reason_after;
};

/// As `skirmish diff`: nothing if the two runs behave alike. With `strict`, minds must be equal
/// too.
[[nodiscard]] std::optional<ReplayDifference> diff_replays(const std::filesystem::path& before,
                                                           const std::filesystem::path& after,
                                                           bool strict = false);

}  // namespace skirmish
