#pragma once

#include <string>
#include <vector>

#include "core/document/reader.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::replay {

/// Before the kind of an event, where it is named among fields.
inline constexpr std::string_view event_prefix = "event.";

/// What a diff lets pass. A name is that of a field, of a key within one such as "stats.heat", of
/// an event such as "event.hit", or of a metric. In a name, "*" stands for anything.
struct Leeway {
  std::optional<double> tolerance;  ///< For all decimals.
  /// For any number under a name, whole or not. The last that fits counts.
  std::vector<std::pair<std::string, double>> tolerances;
  std::vector<std::string> ignored;

  /// From the keys `tolerance` and `ignore` of a scenario.
  [[nodiscard]] static Leeway read(const Input& tolerance, const Input& ignore);
  /// What a trace's scenario states, or else its header.
  [[nodiscard]] static Leeway stated_by(const Header& header);

  [[nodiscard]] bool lets_anything_pass() const {
    return tolerance > 0 || !tolerances.empty() || !ignored.empty();
  }
  /// Adds what the user has given. A tolerance for all decimals replaces the earlier tolerances.
  void add(const Leeway& given);
};

/// A leeway, as it applies to two replays.
class Allowance {
 public:
  Allowance(Leeway leeway, const Replay& a, const Replay& b);

  [[nodiscard]] bool ignores(const std::string& name) const;
  [[nodiscard]] bool excuses(const std::string& field, const Value& a, const Value& b) const;
  /// For two events as `Cursor::describe` gives them.
  [[nodiscard]] bool excuses_events(const Value& a, const Value& b) const;
  [[nodiscard]] bool excuses(const Metric& a, const Metric& b) const;

  /// The leeway's names that fit nothing in either replay.
  [[nodiscard]] const std::vector<std::string>& idle_names() const { return idle_names_; }

 private:
  /// A value's place in its field.
  struct Place {
    std::string field;
    std::string path;             // The field, and all keys on the way.
    std::string innermost;        // The field, and only the last key.
    std::optional<double> named;  // The tolerance that names it, or something that holds it.
  };

  [[nodiscard]] std::optional<double> named_tolerance(const std::string& name) const;
  [[nodiscard]] double amount_for(const Place& place, bool is_fraction) const;
  [[nodiscard]] bool is_close(const Place& place, const Value& a, const Value& b) const;

  Leeway leeway_;
  std::vector<std::string> decimals_{"position"};
  std::vector<std::string> idle_names_;
};

}  // namespace skirmish::replay
