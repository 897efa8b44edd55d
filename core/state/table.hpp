#pragma once

#include <algorithm>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/base/unit_set.hpp"
#include "core/state/fields.hpp"

namespace skirmish {

/// A `Table` of any row type, as hashing, recording and restoring see it.
class AnyTable {
 public:
  /// Whether it notes which rows are edited, and whether threads may edit rows of one block at
  /// once.
  enum class Tracking : std::uint8_t { off, on, shared };

  AnyTable(const AnyTable&) = delete;
  AnyTable& operator=(const AnyTable&) = delete;
  virtual ~AnyTable() = default;

  [[nodiscard]] Aspect aspect() const { return aspect_; }
  /// Most runs never ask, so the list is made at the first call, which threads must not share.
  [[nodiscard]] const std::vector<FieldInfo>& fields() const {
    if (fields_.empty()) fields_ = describe();
    return fields_;
  }

  /// Has all its fields accompany reasons.
  void explain_by_all() {
    explains_by_all_ = true;
    for (FieldInfo& field : fields_) field.explains = true;
  }

  /// Gives rows to these units and all between. Units are added in spawn order.
  virtual void add(UnitId first, UnitId last) = 0;
  [[nodiscard]] virtual bool has(UnitId unit) const = 0;
  /// Calls `visit` for each unit that has a row, dead or alive, in spawn order. A unit of another
  /// model has a default row if it lies between two of this one.
  void for_each_row(auto&& visit) const {
    for (UnitId unit = first_; unit && unit <= last_; unit = UnitId::at(unit.raw())) visit(unit);
  }

  /// When tracking first comes on, all rows count as edited.
  void track(Tracking tracking) { tracking_ = tracking; }
  [[nodiscard]] bool is_tracked() const { return tracking_ != Tracking::off; }
  /// The units whose rows were edited since `forget_edits`.
  [[nodiscard]] const UnitSet& edited() const { return edited_; }
  /// The same in spawn order, until the next call.
  [[nodiscard]] std::span<const UnitId> list_edited() const {
    if (edited_.is_untouched()) return {};
    UnitId* const first = room_.room_for(last_.raw());
    UnitId* end = first;
    edited_.for_each([&](UnitId unit) { *end++ = unit; });
    return {first, end};
  }
  void forget_edits() { edited_.clear(); }

  /// The sum of all rows' hashes. It costs as much as there are edited rows.
  virtual std::uint64_t rehash(NameKeys keys) = 0;

  /// Replaces `out` with the row: for each field, a count of words and then the words.
  virtual void read(UnitId unit, Words& out) const = 0;
  /// As `read`, but quick: appends the rows, each as `shape` says.
  virtual void copy_rows(std::span<const UnitId> units, RowCells& out) const = 0;
  [[nodiscard]] virtual const RowShape& shape() const = 0;
  virtual void write(UnitId unit, std::size_t field, WordSpan words) = 0;
  /// The row as it lies in memory, and there the bytes of each field.
  [[nodiscard]] virtual std::vector<std::span<const std::byte>> memory(UnitId unit) const = 0;

 protected:
  AnyTable(Aspect aspect, Tracking tracking) : aspect_(aspect), tracking_(tracking) {}

  [[nodiscard]] virtual std::vector<FieldInfo> describe() const { return {}; }

  [[gnu::always_inline]] void note_edit(UnitId unit) {
    if (tracking_ != Tracking::off) [[unlikely]]
      mark_edited(unit);
  }
  [[gnu::noinline]] void mark_edited(UnitId unit) {
    if (tracking_ == Tracking::on) return edited_.insert(unit);
    edited_.insert_shared(unit);
  }
  void note_rows(UnitId first, UnitId last) {
    if (!first_) first_ = first;
    last_ = last;
    edited_.make_room(last);
    if (is_tracked() && starts_as_zeros_) return;
    for (UnitId unit = first; unit <= last; unit = UnitId::at(unit.raw())) edited_.insert(unit);
  }

  Aspect aspect_;
  Tracking tracking_;
  bool starts_as_zeros_ = true;
  bool explains_by_all_ = false;
  UnitId first_;  // The units that have rows.
  UnitId last_;
  UnitSet edited_;
  mutable Scratch<UnitId> room_;
  mutable std::vector<FieldInfo> fields_;
};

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

/// What `Table` and `LiveTable` share.
template <class Row, class Rows>
class BasicTable : public AnyTable {
 public:
  [[nodiscard]] const Row& operator[](UnitId unit) const { return rows_[unit]; }

  /// Starts to load a row that will be needed soon.
  void prefetch(UnitId unit) const { load_soon(&rows_[unit]); }

  /// For `MemberRows`.
  void lie_in(auto* records) { rows_.lie_in(records); }

  void add(UnitId first, UnitId last) override {
    rows_.add(first, last);
    note_rows(first, last);
  }

  [[nodiscard]] bool has(UnitId unit) const override { return unit <= last_ && rows_.has(unit); }

  void read(UnitId unit, Words& out) const override {
    out.clear();
    Row::fields((*this)[unit], [&](Key /*name*/, const auto& value) {
      const std::size_t start = out.size();
      out.push_back(0);
      fields::append_words(value, out);
      out[start] = static_cast<std::int64_t>(out.size() - start - 1);
    });
  }

  [[nodiscard]] const RowShape& shape() const override {
    static const RowShape of_all_rows = [] {
      RowShape made;
      fields::for_each_slot(
          Row{}, [&](bool is_list, bool narrow, bool /*is_zero*/) { made.add(is_list, narrow); });
      return made;
    }();
    return of_all_rows;
  }

  void copy_rows(std::span<const UnitId> units, RowCells& out) const override {
    std::size_t width = 0;  // It comes out as a constant.
    fields::for_each_slot(
        Row{}, [&](bool is_list, bool narrow, bool /*is_zero*/)
                   SKIRMISH_INLINE_LAMBDA { width += RowShape::cells_for(is_list, narrow); });
    const std::size_t start = std::exchange(out.size, out.size + units.size() * width);
    if (out.cells.size() < out.size + RowCells::slack) out.cells.resize(out.size + RowCells::slack);
    std::int32_t* row = out.cells.data() + start;
    std::size_t listed = out.listed;
    std::size_t room = std::max(out.lists.size(), RowCells::slack) - RowCells::slack;
    for (std::size_t i = 0; i < units.size(); ++i) {
      load_ahead(units.subspan(i));
      Row::fields((*this)[units[i]], [&]<class T>(Key /*name*/, const T& value) {
        if constexpr (fields::is_list<T>) {
          const fields::EntryShape entry = fields::entry_shape<T>();
          const std::size_t words = value.size() * entry.words;
          *row++ = static_cast<std::int32_t>(words);
          *row++ = static_cast<std::int32_t>(listed);
          const std::size_t first = std::exchange(listed, listed + words * (entry.narrow ? 1 : 2));
          if (listed > room) [[unlikely]]
            out.lists.resize((room = 2 * listed) + RowCells::slack);
          std::int32_t* list = out.lists.data() + first;
          fields::for_each_word(value, [&](std::int64_t word, bool /*narrow*/) {
            list = fields::put_cells(list, word, entry.narrow);
          });
        } else {
          fields::for_each_word(value, [&](std::int64_t word, bool narrow) {
            row = fields::put_cells(row, word, narrow);
          });
        }
      });
    }
    out.listed = listed;
  }

  void write(UnitId unit, std::size_t field, WordSpan words) override {
    std::size_t index = 0;
    Row::fields(edit_row(unit), [&](Key /*name*/, auto& value) {
      if (index++ == field) fields::take_words(value, words);
    });
  }

  [[nodiscard]] std::vector<std::span<const std::byte>> memory(UnitId unit) const override {
    std::vector<std::span<const std::byte>> parts{std::as_bytes(std::span(&(*this)[unit], 1))};
    Row::fields((*this)[unit], [&](Key /*name*/, const auto& value) {
      parts.push_back(std::as_bytes(std::span(&value, 1)));
    });
    return parts;
  }

 protected:
  BasicTable(Aspect aspect, Tracking tracking, std::string prefix,
             std::initializer_list<std::string_view> explaining)
      : AnyTable(aspect, tracking), prefix_(std::move(prefix)) {
    fields::for_each_slot(Row{}, [&](bool /*is_list*/, bool /*narrow*/, bool is_zero) {
      starts_as_zeros_ &= is_zero;
    });
    for (const std::string_view name : explaining) explaining_.emplace_back(name);
  }

  [[nodiscard]] std::vector<FieldInfo> describe() const override {
    std::vector<FieldInfo> all;
    const Row sample{};
    Row::fields(sample, [&]<class T>(Key key, const T& /*value*/) {
      const bool explains =
          explains_by_all_ || std::count(explaining_.begin(), explaining_.end(), key.name) > 0;
      all.push_back({prefix_ + key.name, aspect_, fields::is_list<T>, explains, {}});
      fields::describe<T>("", PartKind::number, all.back().parts);
    });
    return all;
  }

  [[nodiscard, gnu::always_inline]] Row& edit_row(UnitId unit) {
    note_edit(unit);
    return rows_.edit(unit);
  }

  /// `owner` stands for the unit and the table's prefix.
  [[nodiscard, gnu::always_inline]] static std::uint64_t hash_of(const Row& row,
                                                                 std::uint64_t owner,
                                                                 NameKeys keys) {
    std::uint64_t hash = 0;
    Row::fields(row, [&](Key key, const auto& value) SKIRMISH_INLINE_LAMBDA {
      hash += fields::hash(value, owner ^ key.value, keys);
    });
    return hash;
  }

  /// Starts to load a row that comes later, and the lists of one that comes sooner.
  void load_ahead(std::span<const UnitId> units) const {
    if (units.size() <= 12) return;
    prefetch(units[12]);
    Row::fields((*this)[units[6]], []<class T>(Key /*name*/, const T& value) {
      if constexpr (fields::is_list<T>) {
        load_entries_soon(std::to_address(value.begin()));
      }
    });
  }

 private:
  Rows rows_;
  std::string prefix_;
  std::vector<std::string> explaining_;
};

/// One column of state: a `Row` for each unit of a model. See fields.hpp for what a row may hold.
/// Asking for a row that it lacks throws a `std::out_of_range`.
template <class Row, class Rows = engine::CheckedRows<Row>>
class Table final : public BasicTable<Row, Rows> {
 public:
  /// Fields are named `prefix` plus their own name. Those in `explaining` accompany reasons. A
  /// table of the mind starts untracked.
  explicit Table(Aspect aspect, const std::string& prefix = "",
                 std::initializer_list<std::string_view> explaining = {})
      : BasicTable<Row, Rows>(
            aspect, aspect == Aspect::mind ? AnyTable::Tracking::off : AnyTable::Tracking::on,
            prefix, explaining),
        prefix_key_(name_key(prefix)) {}

  /// The only way to change a row, so that no change escapes the hash or the recorder.
  [[nodiscard, gnu::always_inline]] Row& edit(UnitId unit) { return this->edit_row(unit); }

  std::uint64_t rehash(NameKeys keys) override {
    if (hashed_ != this->last_) [[unlikely]]
      hashes_.add(this->first_, hashed_ = this->last_);
    std::uint64_t total = total_;
    const std::span<const UnitId> units = this->list_edited();
    for (std::size_t i = 0; i < units.size(); ++i) {
      this->load_ahead(units.subspan(i));
      const UnitId unit = units[i];
      const std::uint64_t hash =
          this->hash_of((*this)[unit], keys.units[unit.raw()] ^ prefix_key_, keys);
      const std::uint64_t change = hash - hashes_[unit];
      if ((hash | change) != 0) hashes_.edit(unit) = hash;
      total += change;
    }
    return total_ = total;
  }

 private:
  std::uint64_t prefix_key_;
  typename Rows::template Like<std::uint64_t> hashes_;
  UnitId hashed_;  // The last that has an entry there.
  std::uint64_t total_ = 0;
};

}  // namespace skirmish
