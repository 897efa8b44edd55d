#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/replay/changes.hpp"
#include "core/replay/pattern_dictionary.hpp"
#include "core/replay/varint.hpp"
#include "core/sim/world/event.hpp"

// The events inside a chunk. An event is told by its form, which is all but its unit, target and
// value, and is spelt out only once. docs/replay-format.md gives the bytes.
namespace skirmish::replay {

inline constexpr std::size_t event_streams = 6;

class EventWriter {
 public:
  EventWriter(std::span<Varints> streams, LatestNamed& named) : streams_(streams), named_(named) {}

  void begin_chunk(Tick first);
  void write(Tick now, std::span<const Event> events);

 private:
  std::size_t form_of(const Event& event);

  std::span<Varints> streams_;
  LatestNamed& named_;
  PatternDictionary patterns_;
  Words values_;  // Of each form's latest event.
  Tick last_tick_ = 0;
};

class EventReader {
 public:
  void begin_chunk(Tick first, std::span<const std::string> streams);
  void read(Tick now, Bounds bounds, LatestNamed& named, std::vector<Event>& events);

 private:
  struct Pattern {
    Event event;
    bool has_target = false;
  };

  void read_form(Bounds bounds);

  std::vector<std::string_view> streams_;
  std::vector<Pattern> patterns_;
  Tick due_ = never;
};

}  // namespace skirmish::replay
