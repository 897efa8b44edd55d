#pragma once

#include "core/commands/command.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::commands {

struct InspectRequest {
  std::optional<std::string> replay;
  bool events = false;
  bool state = false;
  bool scenario = false;
  bool inputs = false;
  std::optional<std::string> tick;
  std::optional<std::string> unit;
};

struct Inspection {
  InspectRequest request;
  replay::Replay replay;
  replay::TickRange ticks;

  /// The summary, or the scenario if that was asked for.
  [[nodiscard]] Value to_value() const;
  /// The events, states or inputs that were asked for, which may be too many to hold. It stops soon
  /// after `take` has returned false.
  void for_each_line(const std::function<bool(const Value&)>& take) const;
};

/// A table of a unit's fields of behaviour, or of those of its mind that are not at their default.
[[nodiscard]] Value fields_of(const replay::Header& header, const Snapshot& state, UnitId unit,
                              Aspect aspect);

[[nodiscard]] Inspection inspect(const InspectRequest& request, const Context& context);

}  // namespace skirmish::commands
