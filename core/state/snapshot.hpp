#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/state/fields.hpp"

namespace skirmish {

/// Who a unit is, in names alone.
struct UnitRecord {
  std::string name;
  std::string type;
  std::string faction;
  std::string spawn;
  UnitId owner;  ///< Its summoner, if it has one.
};

/// One field's values for all units, without the struct that they came from.
class FieldColumn {
 public:
  explicit FieldColumn(const FieldInfo& field) : stride_(field.list ? 0 : field.parts.size()) {}

  void resize(std::size_t units) {
    words_.resize(units * stride_);
    if (stride_ == 0) lists_.resize(units);
  }

  [[nodiscard]] WordSpan operator[](UnitId unit) const {
    if (stride_ == 0) return lists_[unit.index()];
    return WordSpan(words_).subspan(unit.index() * stride_, stride_);
  }

  /// The unit's words, to change. A list is first cut or zero-filled to `count` words.
  [[nodiscard]] std::span<std::int64_t> edit(UnitId unit, std::size_t count) {
    if (stride_ > 0) return std::span(words_).subspan(unit.index() * stride_, stride_);
    lists_[unit.index()].resize(count);
    return lists_[unit.index()];
  }

  void set(UnitId unit, WordSpan value) {
    std::copy(value.begin(), value.end(), edit(unit, value.size()).begin());
  }

 private:
  std::size_t stride_;  // Words per unit, or 0 for a list.
  Words words_;
  std::vector<Words> lists_;
};

/// The whole state of a run between two ticks.
struct Snapshot {
  Snapshot() = default;
  explicit Snapshot(const std::vector<FieldInfo>& fields) : columns(fields.begin(), fields.end()) {}

  /// Gives default values to units that were appended to `units`.
  void fit_columns() {
    for (FieldColumn& column : columns) column.resize(units.size());
  }

  Tick ticks = 0;          ///< How many ticks have run.
  std::uint64_t hash = 0;  ///< The run's hash so far.
  std::vector<UnitRecord> units;
  std::vector<FieldColumn> columns;  ///< In the order of the run's field list.
};

}  // namespace skirmish
