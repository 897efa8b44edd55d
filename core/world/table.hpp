#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "core/base/unit_set.hpp"
#include "core/world/fields.hpp"

namespace skirmish {

/// A `Table` of any row type, as hashing, recording and restoring see it.
class AnyTable {
 public:
  AnyTable(const AnyTable&) = delete;
  AnyTable& operator=(const AnyTable&) = delete;
  virtual ~AnyTable() = default;

  [[nodiscard]] Aspect aspect() const { return aspect_; }
  [[nodiscard]] const std::vector<FieldInfo>& fields() const { return fields_; }

  /// Has all its fields accompany reasons.
  void explain_by_all() {
    for (FieldInfo& field : fields_) field.explains = true;
  }

  /// Gives a unit a row. Units are added in spawn order.
  virtual void add(UnitId unit) = 0;
  virtual void reserve(std::size_t rows) = 0;
  [[nodiscard]] virtual bool has(UnitId unit) const = 0;

  /// The units whose rows were edited since `forget_edits`.
  [[nodiscard]] const UnitSet& edited() const { return edited_; }
  /// Those of them whose hashes the latest `rehash` found changed, in spawn order.
  [[nodiscard]] std::span<const UnitId> changed() const { return changed_; }
  void forget_edits() { edited_.clear(); }
  /// Lets several threads edit rows at once, each its own.
  void share_between_threads() { shared_ = true; }

  /// The sum of all rows' hashes. It costs as much as there are edited rows.
  virtual std::uint64_t rehash(NameKeys keys) = 0;

  /// Replaces `out` with the row: for each field, a count of words and then the words.
  virtual void read(UnitId unit, Words& out) const = 0;
  /// As `read`, but quick, for the first `count` of the units. What follows in `out` is left over.
  virtual void copy_rows(std::span<const UnitId> units, std::size_t count, RowWords& out) const = 0;
  virtual void write(UnitId unit, std::size_t field, WordSpan words) = 0;
  /// The row as it lies in memory, and there the bytes of each field.
  [[nodiscard]] virtual std::vector<std::span<const std::byte>> memory(UnitId unit) const = 0;

 protected:
  explicit AnyTable(Aspect aspect) : aspect_(aspect) {}

  Aspect aspect_;
  bool shared_ = false;
  UnitSet edited_;
  std::vector<UnitId> changed_;
  std::vector<FieldInfo> fields_;
  std::size_t width_ = 0;  // Of a row in `RowWords`.
};

/// One column of state: a `Row` for each unit. See fields.hpp for what a row may hold.
template <class Row>
class Table final : public AnyTable {
 public:
  /// Fields are named `prefix` plus their own name. Those in `explaining` accompany reasons.
  explicit Table(Aspect aspect, const std::string& prefix = "",
                 std::initializer_list<std::string_view> explaining = {})
      : AnyTable(aspect), prefix_key_(name_key(prefix)) {
    const Row sample{};
    Row::fields(sample, [&]<class T>(Key key, const T& /*value*/) {
      const bool explains =
          std::find(explaining.begin(), explaining.end(), key.name) != explaining.end();
      fields_.push_back({prefix + key.name, aspect, fields::is_list<T>, explains, {}});
      fields::describe<T>("", PartKind::number, fields_.back().parts);
      width_ += fields::is_list<T> ? 2 : fields_.back().parts.size();
    });
  }

  [[nodiscard]] const Row& operator[](UnitId unit) const { return rows_[slot(unit)]; }

  /// Starts to load a row that will be needed soon.
  void prefetch(UnitId unit) const { load_soon(&rows_[slot(unit)]); }

  /// The only way to change a row, so that no change escapes the hash or the recorder.
  [[nodiscard]] Row& edit(UnitId unit) {
    if (shared_) {
      edited_.insert_shared(unit);
    } else {
      edited_.insert(unit);
    }
    return rows_[slot(unit)];
  }

  void reserve(std::size_t rows) override { rows_.reserve(rows); }

  void add(UnitId unit) override {
    if (rows_.empty()) first_ = unit.raw();
    rows_.resize(slot(unit) + 1);
    edited_.make_room(unit);
    edited_.insert(unit);
  }

  [[nodiscard]] bool has(UnitId unit) const override { return slot(unit) < rows_.size(); }

  std::uint64_t rehash(NameKeys keys) override {
    if (hashes_.size() != rows_.size()) [[unlikely]]
      hashes_.resize(rows_.size());
    changed_.clear();
    edited_.for_each([&](UnitId unit) { changed_.push_back(unit); });
    std::uint64_t total = total_;
    UnitId* kept = changed_.data();
    const std::span<const UnitId> units = changed_;
    for (std::size_t i = 0; i < units.size(); ++i) {
      load_ahead(units.subspan(i));
      const UnitId unit = units[i];
      const std::uint64_t owner = keys.units[unit.raw()] ^ prefix_key_;
      std::uint64_t hash = 0;
      Row::fields((*this)[unit], [&](Key key, const auto& value) {
        hash += fields::hash(value, owner ^ key.value, keys);
      });
      const std::uint64_t change = hash - std::exchange(hashes_[slot(unit)], hash);
      total += change;
      *kept = unit;
      kept += change != 0 ? 1 : 0;
    }
    changed_.erase(changed_.begin() + (kept - changed_.data()), changed_.end());
    return total_ = total;
  }

  void read(UnitId unit, Words& out) const override {
    out.clear();
    Row::fields((*this)[unit], [&](Key /*name*/, const auto& value) {
      const std::size_t start = out.size();
      out.push_back(0);
      fields::append_words(value, out);
      out[start] = static_cast<std::int64_t>(out.size() - start - 1);
    });
  }

  void copy_rows(std::span<const UnitId> units, std::size_t count, RowWords& out) const override {
    out.width = width_;
    if (out.words.size() < count * width_) out.words.resize(count * width_);
    fields::WordCursor row{out.words.data()};
    std::size_t listed = 0;
    for (std::size_t i = 0; i < count; ++i) {
      load_ahead(units.subspan(i));
      const FieldInfo* info = fields_.data();
      Row::fields((*this)[units[i]], [&]<class T>(Key /*name*/, const T& value) {
        if constexpr (fields::is_list<T>) {
          const std::size_t length = value.size() * info->parts.size();
          if (out.lists.size() < listed + length) out.lists.resize(2 * (listed + length));
          row.push_back(static_cast<std::int64_t>(length));
          row.push_back(static_cast<std::int64_t>(listed));
          fields::WordCursor list{out.lists.data() + listed};
          fields::append_words(value, list);
          listed += length;
        } else {
          fields::append_words(value, row);
        }
        ++info;
      });
    }
  }

  void write(UnitId unit, std::size_t field, WordSpan words) override {
    std::size_t index = 0;
    Row::fields(edit(unit), [&](Key /*name*/, auto& value) {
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

 private:
  [[nodiscard]] std::size_t slot(UnitId unit) const { return unit.raw() - first_; }

  /// Starts to load a row that comes later, and the lists of one that comes sooner.
  void load_ahead(std::span<const UnitId> units) const {
    if (sizeof(Row) <= 8 || units.size() <= 12) return;
    prefetch(units[12]);
    Row::fields((*this)[units[6]], []<class T>(Key /*name*/, const T& value) {
      if constexpr (fields::is_list<T>) {
        load_entries_soon(std::to_address(value.begin()));
      }
    });
  }

  std::uint64_t prefix_key_;
  std::size_t first_ = 0;  // Rows start at the first unit that has one.
  std::vector<Row> rows_;
  std::vector<std::uint64_t> hashes_;
  std::uint64_t total_ = 0;
};

}  // namespace skirmish
