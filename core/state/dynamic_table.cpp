#include "core/state/dynamic_table.hpp"

namespace skirmish {
namespace {

/// Zero for the default.
std::uint64_t digest_of(const FieldInfo& field, WordSpan entry, NameKeys keys) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < entry.size(); ++i) {
    if (entry[i] == 0) continue;
    auto word = static_cast<std::uint64_t>(entry[i]);
    if (field.parts[i].kind == PartKind::unit) word = keys.units[word];
    if (field.parts[i].kind == PartKind::symbol) word = keys.symbols[word];
    sum += chain(golden_step * (i + 1), word);
  }
  return sum;
}

}  // namespace

DynamicTable::DynamicTable(Aspect aspect, std::vector<FieldInfo> fields)
    : AnyTable(aspect, aspect == Aspect::mind ? Tracking::off : Tracking::on) {
  fields_ = std::move(fields);
  for (const FieldInfo& field : fields_) {
    field_keys_.push_back(name_key(field.name));
    for (std::size_t i = 0; i < (field.list ? 1 : field.parts.size()); ++i) {
      const PartKind kind = field.parts[i].kind;
      const bool narrow = !field.list && kind != PartKind::number && kind != PartKind::real;
      shape_.add(field.list, narrow);
    }
  }
}

void DynamicTable::add(UnitId first, UnitId last) {
  note_rows(first, last);
  while (values_.size() < slot(last_, fields_.size())) {
    for (const FieldInfo& field : fields_)
      values_.emplace_back(field.list ? 0 : field.parts.size());
  }
  hashes_.resize(values_.size());
  is_stale_.resize(values_.size());
}

void DynamicTable::load_ahead(std::span<const UnitId> units) const {
  for (std::size_t field = 0; units.size() > 2 && field < fields_.size(); ++field) {
    __builtin_prefetch(&values_[slot(units[2], field)]);
    __builtin_prefetch(get(units[1], field).data());
  }
}

std::uint64_t DynamicTable::hash_of(UnitId unit, std::size_t field, NameKeys keys) const {
  const FieldInfo& info = fields_[field];
  std::uint64_t hash = 0;
  std::uint64_t place = keys.units[unit.raw()] ^ field_keys_[field];
  for (WordSpan rest = get(unit, field); !rest.empty(); rest = rest.subspan(info.parts.size())) {
    const std::uint64_t digest = digest_of(info, rest.first(info.parts.size()), keys);
    place += golden_step;
    if (info.list || digest != 0) hash += chain(place, digest);
  }
  return hash;
}

std::uint64_t DynamicTable::rehash(NameKeys keys) {
  for (const UnitId unit : list_edited()) {
    const std::size_t first = slot(unit, 0);
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (std::exchange(is_stale_[first + field], 0) == 0) continue;
      const std::uint64_t hash = hash_of(unit, field, keys);
      total_ += hash - std::exchange(hashes_[first + field], hash);
    }
  }
  return total_;
}

void DynamicTable::read(UnitId unit, Words& out) const {
  out.clear();
  for (std::size_t field = 0; field < fields_.size(); ++field) {
    const WordSpan words = get(unit, field);
    out.push_back(std::ssize(words));
    out.insert(out.end(), words.begin(), words.end());
  }
}

void DynamicTable::copy_rows(std::span<const UnitId> units, RowCells& out) const {
  const std::size_t start = std::exchange(out.size, out.size + units.size() * shape_.width);
  if (out.cells.size() < out.size + RowCells::slack) out.cells.resize(out.size + RowCells::slack);
  std::int32_t* row = out.cells.data() + start;
  for (const UnitId unit : units) {
    const CellPlace* place = shape_.places.data();
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      const WordSpan words = get(unit, field);
      if (!fields_[field].list) {
        for (const std::int64_t word : words) row = fields::put_cells(row, word, (place++)->narrow);
        continue;
      }
      ++place;
      *row++ = static_cast<std::int32_t>(words.size());
      *row++ = static_cast<std::int32_t>(out.listed);
      const std::size_t first = std::exchange(out.listed, out.listed + 2 * words.size());
      if (out.lists.size() < out.listed + RowCells::slack)
        out.lists.resize(2 * out.listed + RowCells::slack);
      std::int32_t* list = out.lists.data() + first;
      for (const std::int64_t word : words) list = fields::put_cells(list, word, false);
    }
  }
}

void DynamicTable::write(UnitId unit, std::size_t field, WordSpan words) {
  Words& value = values_[slot(unit, field)];
  if (std::ranges::equal(value, words)) return;
  note_edit(unit);
  is_stale_[slot(unit, field)] = 1;
  value.assign(words.begin(), words.end());
}

// It has nothing but its fields.
std::vector<std::span<const std::byte>> DynamicTable::memory(UnitId /*unit*/) const { return {{}}; }

}  // namespace skirmish
