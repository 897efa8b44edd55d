#pragma once

#include <array>
#include <bit>
#include <optional>

#include "core/document/value.hpp"
#include "core/replay/records.hpp"

// What is particular to the replay of a trace. Its fields are all datums.
namespace skirmish::replay {

inline constexpr std::string_view mind_prefix = "mind.";

/// An event's value is a whole number if it is smaller than this, and else the bits of a double.
inline constexpr std::int64_t event_decimals = std::int64_t{1} << 52U;

[[nodiscard]] Value traced_event_value(std::int64_t word);

/// JSON has no NaN or infinity, so a trace holds them as the texts "nan", "inf" and "-inf". This
/// gives the number for such a text.
[[nodiscard]] std::optional<double> non_finite_number(std::string_view text);
/// Turns a bare NaN, Infinity and their like into those texts.
[[nodiscard]] std::string with_non_finite_as_text(std::string_view json);

/// The length of a tick. That of a trace need not be whole.
[[nodiscard]] Value tick_length(const Header& header);

/// Which two numbers of a position are drawn.
class GroundPlane {
 public:
  explicit GroundPlane(const Header& header);

  /// The axis that is left out of a position of three numbers, from 0 for x.
  [[nodiscard]] std::size_t up() const { return up_; }
  [[nodiscard]] std::optional<std::array<double, 2>> place_of(const Value& position) const;

 private:
  std::size_t up_ = 2;
};

/// A table of `tick` and `input`.
[[nodiscard]] Value input_value(const PlayerInput& input);
/// The last few inputs up to and including a tick, as `input_value` gives them.
[[nodiscard]] std::vector<Value> inputs_before(const Header& header, Tick tick);

}  // namespace skirmish::replay
