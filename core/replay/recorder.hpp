#pragma once

#include <filesystem>
#include <list>
#include <ostream>
#include <vector>

#include "core/base/background_thread.hpp"
#include "core/replay/encoder.hpp"

namespace skirmish::replay {

inline constexpr Tick default_keyframe_interval = 1000;

/// How much of the mind a replay holds.
enum class Detail : std::uint8_t {
  full,
  reasons,       ///< Only what a diff shows beside them. Its hashes of mind are 0.
  bare_reasons,  ///< Not that either, so the run need not track minds.
};

/// For each group of a table, where its slots are in the table's `RowCells`.
[[nodiscard]] std::vector<std::vector<CellPlace>> sources_of(const AnyTable& table, Detail detail);

/// Streams a run to a replay. It copies the rows that each tick edited, and in a crowd, if a core
/// is spare, a second thread encodes them while the run goes on. The bytes are the same without
/// that thread.
class Recorder final : public Observer {
 public:
  /// Starts watching a simulation that has not run yet.
  Recorder(Simulation& simulation, std::ostream& out,
           Tick keyframe_interval = default_keyframe_interval, Detail detail = Detail::full);

  void after_tick(const Simulation& simulation) override;
  [[nodiscard]] bool watches_minds() const override { return detail_ != Detail::bare_reasons; }
  [[nodiscard]] bool watches_reasons() const override { return true; }
  /// Completes the file, also from within another observer. Without this it is damaged. It records
  /// no later tick.
  void finish(const Simulation& simulation);
  /// Likewise after a `RunError`, with the ticks before it and no outcome.
  void finish_failed(const Simulation& simulation, const std::string& failure);

 private:
  /// A table, and its groups.
  struct Track {
    const AnyTable* table;
    std::size_t number;  ///< Among the simulation's.
    std::size_t width;
    std::size_t first_group;
    std::size_t end_group;
  };
  /// One call of the encoder. It takes the next `count` of the batch's entries for its kind.
  struct Step {
    enum class Kind : std::uint8_t { begin_tick, new_units, rows, end_tick };

    Kind kind;
    std::size_t count = 0;
    const Track* track = nullptr;
    TickHash hash = {};
  };
  struct alignas(64) Batch {
    std::vector<Step> steps;
    std::vector<UnitRecord> new_units;
    BigVector<UnitId> units;
    RowCells rows;
    BigVector<Event> events;
    std::string encoded;  ///< The frames that it completed.

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(std::int32_t) * (rows.size + rows.listed) + sizeof(Event) * events.size() +
             sizeof(Step) * steps.size();
    }
  };

  /// All that does not depend on the seed. A thread keeps it from a small run that has finished,
  /// for the next of its batch.
  struct Gear {
    std::weak_ptr<const Scenario> scenario;
    Tick keyframe_interval = 0;
    Detail detail = Detail::full;
    std::vector<Track> tracks;
    std::unique_ptr<Encoder> encoder;
    std::unique_ptr<Batch> filling = std::make_unique<Batch>();

    [[nodiscard]] bool fits(const Simulation& simulation, Tick interval, Detail wanted) const;
  };
  static std::unique_ptr<Gear>& spare_gear();

  void make_gear(const Simulation& simulation, Tick keyframe_interval);
  void for_each_edited(std::size_t most_rows, auto&& visit) const;
  [[nodiscard]] std::vector<UnitRecord> take_new_units(const Simulation& simulation);
  void write_rows(const Track& track, const RowRun& rows);
  void hand_over_tick(const Simulation& simulation);
  void pass_on(bool to_helper);
  /// Writes what the helper has encoded, once it has at most so many batches left.
  void take_back(std::size_t most_left);
  void encode(Batch& batch);

  std::ostream& out_;
  Detail detail_;
  std::unique_ptr<Gear> gear_;
  std::size_t unit_count_ = 0;
  Tick ticks_seen_;
  std::list<std::unique_ptr<Batch>> handed_over_;
  std::vector<std::unique_ptr<Batch>> spare_;
  BackgroundThread background_;  // Last, so that it stops first.
};

/// Runs a simulation that has not run yet to its end, and gives the replay its name when it is
/// whole. After a `RunError`, which it passes on, the replay has the ticks before that.
void record_to_file(Simulation& simulation, const std::filesystem::path& path,
                    Tick keyframe_interval = default_keyframe_interval,
                    Detail detail = Detail::full, Tick most_ticks = never);

}  // namespace skirmish::replay
