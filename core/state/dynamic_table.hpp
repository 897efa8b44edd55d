#pragma once

#include "core/state/table.hpp"

namespace skirmish {

/// A table whose fields are given at run time. Each value is its words, as in a `Snapshot`.
class DynamicTable final : public AnyTable {
 public:
  /// The fields are all of this aspect.
  DynamicTable(Aspect aspect, std::vector<FieldInfo> fields);

  [[nodiscard]] WordSpan get(UnitId unit, std::size_t field) const {
    return values_[slot(unit, field)];
  }

  /// Starts to load the row of a unit that comes later, and the values of one that comes sooner.
  void load_ahead(std::span<const UnitId> units) const;

  void add(UnitId first, UnitId last) override;
  [[nodiscard]] bool has(UnitId unit) const override {
    return first_ && unit >= first_ && unit <= last_;
  }
  std::uint64_t rehash(NameKeys keys) override;
  void read(UnitId unit, Words& out) const override;
  void copy_rows(std::span<const UnitId> units, RowCells& out) const override;
  [[nodiscard]] const RowShape& shape() const override { return shape_; }
  /// A value that is already there is no edit.
  void write(UnitId unit, std::size_t field, WordSpan words) override;
  [[nodiscard]] std::vector<std::span<const std::byte>> memory(UnitId unit) const override;

 private:
  [[nodiscard]] std::size_t slot(UnitId unit, std::size_t field) const {
    return (unit.raw() - first_.raw()) * fields_.size() + field;
  }
  [[nodiscard]] std::uint64_t hash_of(UnitId unit, std::size_t field, NameKeys keys) const;

  RowShape shape_;
  std::vector<std::uint64_t> field_keys_;
  std::vector<Words> values_;
  std::vector<std::uint64_t> hashes_;  // These two likewise, for each value.
  std::vector<std::uint8_t> is_stale_;
  std::uint64_t total_ = 0;
};

}  // namespace skirmish
