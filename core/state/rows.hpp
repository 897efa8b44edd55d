#pragma once

#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include "core/base/big_vector.hpp"
#include "core/base/unit_set.hpp"

// The ways in which a `Table` can keep its rows.
namespace skirmish {

/// One after another, from the first unit that has one.
template <class Row>
class DenseRows {
 public:
  template <class Other>
  using Like = DenseRows<Other>;

  [[nodiscard]] const Row& operator[](UnitId unit) const { return rows_[unit.raw() - first_]; }
  [[nodiscard]] Row& edit(UnitId unit) { return rows_[unit.raw() - first_]; }
  [[nodiscard]] bool has(UnitId unit) const { return unit.raw() - first_ < rows_.size(); }
  void add(UnitId first, UnitId last) {
    if (rows_.empty()) first_ = first.raw();
    rows_.resize(last.raw() - first_ + 1);
  }

 private:
  std::uint32_t first_ = 0;
  BigVector<Row> rows_;
};

namespace engine {

/// As `DenseRows`, but asking for a row that is not there is an error, and not a stray access.
template <class Row>
class CheckedRows : public DenseRows<Row> {
 public:
  [[nodiscard]] const Row& operator[](UnitId unit) const {
    return DenseRows<Row>::operator[](checked(unit));
  }
  [[nodiscard]] Row& edit(UnitId unit) { return DenseRows<Row>::edit(checked(unit)); }

 private:
  [[nodiscard]] UnitId checked(UnitId unit) const {
    if (!this->has(unit)) [[unlikely]]
      throw std::out_of_range(
          "a table was asked for the row of a unit that is not of its model; test `has(unit)` "
          "first, or loop with `for_each_row`");
    return unit;
  }
};

}  // namespace engine

/// For rows that most units never use: a block of them is made when one is first edited.
template <class Row>
class SparseRows {
 public:
  template <class Other>
  using Like = SparseRows<Other>;

  [[nodiscard]] const Row& operator[](UnitId unit) const {
    const std::unique_ptr<Block>& block = blocks_[UnitSet::block_of(unit)];
    return block ? (*block)[unit.raw() % UnitSet::block_units] : blank_;
  }
  [[nodiscard]] Row& edit(UnitId unit) {
    std::unique_ptr<Block>& block = blocks_[UnitSet::block_of(unit)];
    if (!block) [[unlikely]]
      block = std::make_unique<Block>();
    return (*block)[unit.raw() % UnitSet::block_units];
  }
  [[nodiscard]] bool has(UnitId unit) const { return UnitSet::block_of(unit) < blocks_.size(); }
  void add(UnitId /*first*/, UnitId last) { blocks_.resize(UnitSet::block_of(last) + 1); }

 private:
  using Block = std::array<Row, UnitSet::block_units>;

  std::vector<std::unique_ptr<Block>> blocks_;
  Row blank_{};
};

/// Each is a member of a larger record, beside the rows of other tables that are used with it.
template <class Record, class Row, Row Record::*Member>
class MemberRows {
 public:
  template <class Other>
  using Like = DenseRows<Other>;

  [[nodiscard]] const Row& operator[](UnitId unit) const { return records_[unit.raw()].*Member; }
  [[nodiscard]] Row& edit(UnitId unit) { return records_[unit.raw()].*Member; }
  [[nodiscard]] bool has(UnitId /*unit*/) const { return true; }
  void add(UnitId /*first*/, UnitId /*last*/) {}
  /// The records are by `UnitId::raw()`, and the table does not own them.
  void lie_in(Record* records) { records_ = records; }

 private:
  Record* records_ = nullptr;
};

}  // namespace skirmish
