#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/replay/columns.hpp"
#include "core/replay/glossary.hpp"
#include "core/replay/varint.hpp"

// The changes of state inside a chunk. Each kind of number has a stream of its own, so that like
// bytes lie together for zstd. docs/replay-format.md gives the bytes.
namespace skirmish::replay {

/// One part of a plain field, or a whole list.
struct Slot {
  std::size_t field = 0;
  std::size_t part = 0;
  std::size_t stream = 0;  ///< A list's is followed by one for each of its parts.
  bool list = false;
  bool quantity = false;
  bool names_unit = false;
};

/// Slots that tend to change together, as those of one table do.
struct Group {
  static constexpr std::size_t most_slots = 64;

  std::size_t stream = 0;  ///< It says who changed. The next two give each change's form.
  std::vector<Slot> slots;
  bool is_point = false;  ///< Whether it is just two distances, which then change as one.
};

/// Consecutive rows of `RowWords`.
struct RowRun {
  std::span<const UnitId> units;
  const std::int64_t* words;
  std::size_t width;
  const std::int64_t* lists;

  [[nodiscard]] WordSpan list(const std::int64_t* place) const {
    return {lists + place[1], static_cast<std::size_t>(place[0])};
  }
};

struct Layout {
  /// Throws if the header's groups don't fit its fields.
  explicit Layout(const Header& header);

  std::vector<Group> groups;
  std::size_t streams = 0;
};

/// Compares one group of edited rows with its own copy of them, and writes what differs.
class ChangeWriter {
 public:
  /// `sources` has each slot's place in a row of `AnyTable::copy_rows`.
  ChangeWriter(const Header& header, Group group, std::vector<std::size_t> sources,
               std::span<Varints> streams, LatestNamed& named);

  void make_room(std::size_t units);
  /// Within a tick, units come in spawn order.
  void write(Tick now, const RowRun& rows);
  void end_tick(Tick now);
  void begin_chunk(Tick first) {
    last_tick_ = first;
    forms_.clear();
    list_forms_.clear();
  }
  /// Gives a keyframe its values, and forgets what a reader who starts there won't know.
  void store(Snapshot& keyframe);

 private:
  [[nodiscard]] std::uint64_t changed_lists(UnitId unit, const std::int64_t* row,
                                            const RowRun& rows) const;
  void load_ahead(std::span<const UnitId> units) const;
  void write_points(Tick now, const RowRun& rows);
  void write_who(Tick now, UnitId unit);
  void write_list(const Slot& slot, UnitId unit, WordSpan value, Few<std::int64_t>& stored);

  const Header* header_;
  Group group_;
  std::vector<std::size_t> sources_;
  std::span<Varints> streams_;
  LatestNamed* named_;
  std::uint64_t list_slots_ = 0;
  Glossary forms_;
  Glossary list_forms_;
  /// By `UnitId::index()`: each slot's value, or length, and then each one's latest change.
  BigVector<std::int64_t> stored_;
  std::vector<BigVector<Few<std::int64_t>>> lists_;  // By slot, then unit.
  Words latest_;                                     // By stream, from the group's first.
  Tick last_tick_ = 0;
  UnitId last_unit_;  // In this tick.
};

struct Change {
  std::size_t field;
  UnitId unit;

  bool operator==(const Change&) const = default;
};

/// Plays back what the writers of all groups wrote.
class ChangeReader {
 public:
  explicit ChangeReader(const Header& header);

  [[nodiscard]] std::size_t stream_count() const { return layout_.streams; }
  void pass_keyframe();
  void begin_chunk(Tick first, std::span<const std::string> streams);
  /// Plays the tick that `state` stands before.
  void read(Snapshot& state, LatestNamed& named, std::vector<Change>& changes);

 private:
  void read_row(std::size_t group, UnitId unit, Snapshot& state, UnitId& named,
                std::vector<Change>& changes);
  void read_point(std::size_t group, UnitId unit, Snapshot& state, std::vector<Change>& changes);
  void read_list(std::vector<Form>& forms, const Slot& slot, UnitId unit, Snapshot& state,
                 UnitId named);

  const Header& header_;
  Layout layout_;
  std::vector<std::string_view> streams_;
  Words latest_;                               // By stream.
  std::vector<Tick> due_;                      // By group.
  std::vector<std::vector<Form>> forms_;       // By group.
  std::vector<std::vector<Form>> list_forms_;  // By group.
  std::vector<Words> last_changes_;            // By group, then unit and slot.
};

}  // namespace skirmish::replay
