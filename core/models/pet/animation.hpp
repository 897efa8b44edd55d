#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace skirmish::pet {

/// How long an action takes, and when in it the skill acts. Times are in frames from its start.
struct Animation {
  /// The stat that speeds it up.
  enum class Pace : std::uint8_t { attack, cast, other };
  /// A skill such as Inferno acts again every `period` until `frames` have passed.
  struct Stream {
    int frames = 0;
    int period = 1;
    int tail = 0;  ///< From its last act to its end.
  };
  static constexpr int full_speed = 256;

  int frames = 1;
  int speed = full_speed;        ///< How far it gets in a frame of the game, in 256ths of its own.
  std::vector<int> events = {};  ///< Those of its own frames at which the skill acts.
  Pace pace = Pace::attack;
  int rate_bonus = 0;
  std::optional<Stream> stream = {};

  /// Its speed for a unit whose rate is so many percent.
  [[nodiscard]] int speed_at(std::int64_t rate) const {
    const std::int64_t percent = std::clamp<std::int64_t>(rate + rate_bonus, 15, 175);
    return static_cast<int>(std::max<std::int64_t>(speed * percent / 100, 1));
  }
  /// When it acts for the time numbered `act`, from 0. Nothing if it doesn't act so often.
  [[nodiscard]] std::optional<int> time_of_act(int act, int at_speed) const {
    if (!stream) {
      if (act >= std::ssize(events)) return std::nullopt;
      return time_of(events[static_cast<std::size_t>(act)], at_speed);
    }
    const int time = time_of(events[0], at_speed) + act * stream->period;
    return act == 0 || time - stream->period < stream->frames ? std::optional(time) : std::nullopt;
  }
  [[nodiscard]] int acts(int at_speed) const {
    if (!stream) return static_cast<int>(events.size());
    const int left = std::max(stream->frames - time_of(events[0], at_speed), 0);
    return 1 + (left + stream->period - 1) / stream->period;
  }
  [[nodiscard]] int length(int at_speed) const {
    if (!stream) return time_of(frames, at_speed);
    return time_of(events[0], at_speed) + (acts(at_speed) - 1) * stream->period + stream->tail;
  }

 private:
  [[nodiscard]] static int time_of(int frame, int at_speed) {
    return (frame * full_speed + at_speed - 1) / at_speed;
  }
};

}  // namespace skirmish::pet
