#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sim/event.hpp"
#include "core/world/snapshot.hpp"

// The byte streams inside chunks and keyframes. Each field has two streams in a chunk, which say
// who changed and to what, and the events have one more. Like bytes thus lie together for zstd.
namespace skirmish::replay {

/// How many units and symbols there are. Reading checks every reference against them.
struct Bounds {
  std::size_t units;
  std::size_t symbols;
};

[[nodiscard]] std::string write_column(const FieldInfo& field, const FieldColumn& column,
                                       std::size_t units);
void read_column(std::string_view in, const FieldInfo& field, Bounds bounds, FieldColumn& column);

/// Codes one field's new values against its old ones.
///
/// A number is stored as the change in its change, which is zero for steady motion and regular
/// timers. That memory starts afresh at each keyframe.
class ValueCoder {
 public:
  explicit ValueCoder(const FieldInfo& field);

  void forget() { last_change_.clear(); }

  /// Both bring `column` up to date.
  void write(UnitId unit, WordSpan value, FieldColumn& column, std::string& out);
  void read(UnitId unit, std::string_view& in, Bounds bounds, FieldColumn& column);

 private:
  std::uint64_t* last_change(UnitId unit);

  const FieldInfo* field_;
  std::vector<std::uint64_t> last_change_;
};

/// `ticks_on` is the distance from the previous event in the stream, or from the chunk's start.
void write_event(const Event& event, Tick ticks_on, std::string& out);
/// Reads an event whose `ticks_on` has been taken.
[[nodiscard]] Event read_event(std::string_view& in, Bounds bounds);

}  // namespace skirmish::replay
