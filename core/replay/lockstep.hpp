#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/replay/cursor.hpp"
#include "core/replay/leeway.hpp"

namespace skirmish::replay {

/// One value that two replays disagree on. A difference in events has the field "event".
struct Difference {
  Tick tick = 0;
  std::string unit;
  std::string field;
  Value a;
  Value b;
  bool is_of_a_metric = false;  ///< Of a trace. `field` then names it.
};

/// Plays two replays side by side and compares their values by name, so that it doesn't matter
/// how their builds number units, fields or symbols.
class Lockstep {
 public:
  /// Starts where `ticks` ticks have run. Only what changes from there on is compared.
  /// What the allowance excuses counts as equal.
  Lockstep(const Replay& a, const Replay& b, Tick ticks, Allowance allowance);

  /// Returns false when either has ended.
  bool advance();

  /// What came to differ in the latest tick: fields in the order in which a tick sets them, so
  /// that causes come before their effects. If no field did, the events that differ.
  [[nodiscard]] std::vector<Difference> differences(Aspect aspect) const;

  [[nodiscard]] const Cursor& a() const { return a_.cursor; }
  [[nodiscard]] const Cursor& b() const { return b_.cursor; }

 private:
  struct Side {
    Side(const Replay& replay, Tick ticks);

    void learn_units();
    [[nodiscard]] UnitId find(std::uint64_t unit_key) const;
    [[nodiscard]] std::uint64_t key(const Part& part, std::int64_t word) const;
    [[nodiscard]] std::array<std::uint64_t, 5> key(const Event& event) const;

    Cursor cursor;
    std::vector<std::uint64_t> symbol_keys;
    std::vector<std::uint64_t> unit_keys{0};
    std::map<std::uint64_t, UnitId> units;
    std::vector<std::optional<std::size_t>> twin_fields;
  };

  /// A field of a unit, on both sides. The unit may be missing from one.
  struct Cell {
    std::size_t field_a;
    std::size_t field_b;
    UnitId unit_a;
    UnitId unit_b;

    auto operator<=>(const Cell&) const = default;
  };

  [[nodiscard]] bool equal(const Cell& cell) const;
  [[nodiscard]] int phase_of(const Cell& cell) const;
  void add_unshared_fields(Aspect aspect, std::vector<Difference>& found) const;
  void add_event_differences(Aspect aspect, std::vector<Difference>& found) const;

  Side a_;
  Side b_;
  Allowance allowance_;
};

/// The field of `other` with the same name and form as `field`, if it has one.
[[nodiscard]] std::optional<std::size_t> twin_of(const FieldInfo& field, const Replay& other);

}  // namespace skirmish::replay
