#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/state/table.hpp"

// The tables, and ways to keep rows, that only the engine and the built-in models use.
namespace skirmish {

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
  struct Block : InBlock, std::array<Row, UnitSet::block_units> {};

  BigVector<std::unique_ptr<Block>> blocks_;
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

namespace engine {

/// For the built-in models, whose tests show that they ask only for rows that are there.
template <class Row>
using UncheckedTable = Table<Row, DenseRows<Row>>;

}  // namespace engine

/// A table of behaviour whose small rows change often. Whoever changes one keeps up the sum of
/// their hashes at once, which is cheaper than coming back to it; so `rehash` gives 0.
template <class Row, class Rows>
class LiveTable final : public BasicTable<Row, Rows> {
 public:
  /// A row while it is being changed.
  class Edit {
   public:
    [[gnu::always_inline]] Edit(Row& row, std::uint64_t owner, NameKeys keys, std::uint64_t& sum)
        : row_(row),
          owner_(owner),
          keys_(keys),
          sum_(sum),
          before_(LiveTable::hash_of(row, owner, keys)) {}
    Edit(const Edit&) = delete;
    Edit& operator=(const Edit&) = delete;
    [[gnu::always_inline]] ~Edit() { sum_ += LiveTable::hash_of(row_, owner_, keys_) - before_; }

    Row* operator->() const { return &row_; }
    Row& operator*() const { return row_; }

   private:
    Row& row_;
    std::uint64_t owner_;
    NameKeys keys_;
    std::uint64_t& sum_;
    std::uint64_t before_;
  };

  LiveTable() : BasicTable<Row, Rows>(Aspect::behaviour, AnyTable::Tracking::off, "", {}) {}

  /// No two edits of one row may overlap.
  [[nodiscard, gnu::always_inline]] Edit edit(UnitId unit, NameKeys keys, std::uint64_t& sum) {
    return {this->edit_row(unit), owner_of(unit, keys), keys, sum};
  }
  [[nodiscard]] std::uint64_t hash(UnitId unit, NameKeys keys) const {
    return this->hash_of((*this)[unit], owner_of(unit, keys), keys);
  }

  std::uint64_t rehash(NameKeys /*keys*/) override { return 0; }

 private:
  static std::uint64_t owner_of(UnitId unit, NameKeys keys) {
    constexpr std::uint64_t no_prefix = name_key("");
    return keys.units[unit.raw()] ^ no_prefix;
  }
};

}  // namespace skirmish
