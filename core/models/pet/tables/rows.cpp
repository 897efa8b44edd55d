#include "core/models/pet/tables/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/base/text.hpp"
#include "core/document/memos.hpp"
#include "core/scenario/load/idle_changes.hpp"

namespace skirmish::pet {
namespace {

void check_columns(const d2::Layout& layout, const Input& row) {
  if (!row.is(Value::Kind::table)) row.mismatch("a table");
  for (const Value& cell : row.value().children()) {
    if (cell.key().starts_with(d2::unknown_prefix)) continue;
    const auto found = layout.columns.find(lowercase(cell.key()));
    if (found != layout.columns.end() && found->second.name == cell.key()) continue;
    std::vector<std::string> known;
    for (const auto& [lower, column] : layout.columns) known.push_back(column.name);
    const std::optional<std::string> meant =
        found != layout.columns.end() ? found->second.name : closest(cell.key(), known);
    throw InputError(
        cell.key_where(),
        fmt::format("{} is not a column of {} that the simulation reads{}", quote(cell.key()),
                    layout.name, meant ? "; did you mean " + quote(*meant) + "?" : ""));
  }
}

/// What the simulation makes of a number in a column, where that is less than any.
Range usable_range(const std::string& column) {
  static const std::map<std::string, Range> ranges{
      {"velocity", {0, 600}},    {"run", {0, 600}},
      {"crit", {0, 100}},        {"threat", {0, 32'767}},
      {"drain", {0, 1000}},      {"damageregen", {0, 4096}},
      {"reqlevel", {0, 32'767}}, {"aibonus", {-32'768, 32'767}},
      {"hitshift", {0, 16}},     {"coldeffect", {-100, 100}}};
  const std::string name = lowercase(column.substr(0, column.find('(')));
  if (const auto found = ranges.find(name); found != ranges.end()) return found->second;
  if (name.starts_with("res") && !name.starts_with("result")) return {-1000, 1000};
  const bool is_size = name.ends_with("hp") || name.ends_with("mind") || name.ends_with("maxd") ||
                       (name.ends_with("th") && !name.ends_with("death")) || name == "ac";
  return {is_size ? 0 : -limits::amount, limits::amount};
}

bool is_element(const std::string& name) {
  static const std::set<std::string> known{"",     "fire", "ltng", "mag",  "cold", "pois", "life",
                                           "mana", "stam", "stun", "rand", "burn", "frze"};
  return known.contains(lowercase(name));
}

}  // namespace

/// The places of a table's rows, by their names in any letter case.
class Rows::RowNames {
 public:
  /// Throws at the first row that has an unknown column, or the name of an earlier row.
  RowNames(const d2::Layout& layout, const Input& table) {
    const std::vector<Input> rows = table.entries();
    slots_.resize(std::bit_ceil(2 * rows.size() + 1));
    for (std::uint32_t entry = 0; const Input& row : rows) {
      check_unless_sound(row.value(), layout.name, [&] {
        check_columns(layout, row);
        return true;
      });
      std::uint32_t& slot = slots_[slot_for(table.value(), row.name())];
      if (slot != 0) {
        throw InputError(row.value().key_where(),
                         fmt::format("{} spells the row {} as {}", layout.name, quote(row.name()),
                                     quote(rows[slot - 1].name())));
      }
      slot = ++entry;
    }
  }

  /// `table` has the rows that it was made from. Null if none has that name.
  [[nodiscard]] const Value* find(const Value& table, std::string_view name) const {
    const std::uint32_t entry = slots_[slot_for(table, name)];
    return entry != 0 ? &table.children()[entry - 1] : nullptr;
  }

 private:
  /// The slot that has the name, or else the free one that would take it.
  [[nodiscard]] std::size_t slot_for(const Value& table, std::string_view name) const {
    const std::string lower = lowercase(name);
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = name_key(lower) & mask;
    while (slots_[slot] != 0 && lowercase(table.children()[slots_[slot] - 1].key()) != lower)
      slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<std::uint32_t> slots_;  // A hash table of places, counted from 1.
};

std::vector<int> frames_in(const Value& cell) {
  constexpr std::int64_t most = 10'000;
  std::vector<int> frames;
  for (const std::string& word :
       words(cell.is(Value::Kind::text) ? cell.as_text() : print_inline(cell))) {
    if (word.empty()) continue;
    const std::optional<std::int64_t> frame = parse_integer(word);
    if (!frame || *frame < 0 || *frame > most) {
      throw InputError(
          cell.where(),
          fmt::format("{} must list frames from 0 to {} with spaces between, but has {}",
                      quote(cell.key()), most, quote(word)));
    }
    frames.push_back(static_cast<int>(*frame));
  }
  std::ranges::sort(frames);
  return frames;
}

bool has_generic_ai(const Row& monster) { return lowercase(monster.text("AI")) == "genericpet"; }

Rows::Rows(Setup& setup, TableReader& section) : setup_(setup) {
  for (const d2::Layout& layout : d2::layouts()) {
    Index& index = tables_[layout.name];
    const Input table = section[layout.name];
    const auto names = [&] { return std::make_shared<const RowNames>(layout, table); };
    index.names = table ? remembered(table.value(), layout.name, names) : names();
    if (table && !table.value().children().empty()) index.table = &table.value();
  }
}

bool Rows::check_cells(const std::string& table, const Value& row) {
  bool is_sound = true;
  const auto note = [&](const Input& cell, const char* code, const std::string& message) {
    is_sound = false;
    warn(cell.where(), code, message);
  };
  const d2::Layout& layout = *std::ranges::find(d2::layouts(), table, &d2::Layout::name);
  for (const Input& cell : Input(row).entries()) {
    if (cell.name().starts_with(d2::unknown_prefix)) continue;
    const d2::CellKind kind = layout.columns.at(lowercase(cell.name())).kind;
    if (kind == d2::CellKind::frames) {
      (void)frames_in(cell.value());
      continue;
    }
    if (kind == d2::CellKind::name ||
        (kind == d2::CellKind::formula && cell.is(Value::Kind::text))) {
      const std::string text = cell.text();
      if (cell.name().ends_with("Type") && !is_element(text))
        note(cell, "unknown-type", quote(text) + " is no element, so its damage is left out");
      continue;
    }
    const std::int64_t value = cell.integer({-limits::amount, limits::amount});
    const auto [least, most] = usable_range(cell.name());
    if (value < least || value > most) {
      note(cell, "out-of-range",
           fmt::format("{} runs from {} to {}, so {} counts as {}", quote(cell.name()), least, most,
                       value, std::clamp(value, least, most)));
    }
  }
  return is_sound;
}

Row Rows::find(const std::string& table, std::string_view name) {
  const Index& index = tables_.at(table);
  const Value* row = index.table != nullptr ? index.names->find(*index.table, name) : nullptr;
  if (row == nullptr) return {};
  if (reached_.insert(row).second)
    check_unless_sound(*row, table, [&] { return check_cells(table, *row); });
  return Row{*row};
}

Row Rows::get(const std::string& table, const std::string& name, const Location& named_at) {
  if (const Row row = find(table, name)) return row;
  const Value* rows = tables_.at(table).table;
  if (rows == nullptr) {
    throw InputError(
        named_at, fmt::format(R"({} needs the table {}; name its folder with `import.d2 = "..."`)",
                              quote(name), table));
  }
  std::vector<std::string> known = names_of(rows->children(), &Value::key);
  std::ranges::sort(known, {}, lowercase);
  throw InputError(named_at,
                   fmt::format("{} has no row {}{}", table, quote(name), suggestion(name, known)));
}

Row Rows::follow(const Row& from, const std::string& column, const std::string& table,
                 std::string_view outcome) {
  const std::string name = from.text(column);
  const Row row = name.empty() ? Row() : find(table, name);
  if (!row && !name.empty()) {
    warn(from.where(column), "dangling-id",
         fmt::format("{} has no row {}, so {}", table, quote(name), outcome));
  }
  return row;
}

Row Rows::at(const std::string& table, int number) {
  Index& index = tables_.at(table);
  if (index.table == nullptr || number < 0 || number >= std::ssize(index.table->children()))
    return {};
  const auto place = static_cast<std::size_t>(number);
  index.counted = std::max(index.counted, place);
  return find(table, index.table->children()[place].key());
}

int Rows::number_of(const std::string& table, const Row& row) const {
  return static_cast<int>(&row.cells() - all(table).data());
}

std::span<const Value> Rows::all(const std::string& table) const {
  const Value* rows = tables_.at(table).table;
  return rows != nullptr ? std::span(rows->children()) : std::span<const Value>();
}

Row Rows::involve(const Row& row, Part part) {
  if (row) parts_[&row.cells()] = std::max(parts_[&row.cells()], part);
  return row;
}

void Rows::pass_over(const Row& row, std::string_view column) {
  if (row) passed_over_.insert(row.cells().find(column));
}

void Rows::warn(const Location& where, const char* code, const std::string& message) {
  if (warned_.insert(where.says(message)).second) setup_.warn(where, code, message);
}

void Rows::account_for(const d2::Layout& layout, const Value& row) {
  const Part part = parts_[&row];
  const auto effect_of = [&](const Value& cell) -> std::optional<std::string> {
    const bool is_zero = cell.is(Value::Kind::integer) && cell.as_integer() == 0;
    if (part == Part::none || is_zero || passed_over_.contains(&cell)) return std::nullopt;
    if (cell.key().starts_with(d2::unknown_prefix)) return "";
    const std::string& effect = layout.columns.at(lowercase(cell.key())).effect;
    return part == Part::whole && !effect.empty() ? std::optional(effect) : std::nullopt;
  };
  account_for_row(setup_, row, fmt::format("the row {} of {}", quote(row.key()), layout.name),
                  effect_of);
}

void Rows::finish() {
  for (const d2::Layout& layout : d2::layouts()) {
    const std::span<const Value> rows = all(layout.name);
    for (const Value* row : std::ranges::subrange(reached_.lower_bound(rows.data()),
                                                  reached_.lower_bound(rows.data() + rows.size())))
      account_for(layout, *row);
  }
  for (auto& [name, index] : tables_) {
    index.names = nullptr;
    if (index.table == nullptr) continue;
    std::vector<const Value*> rows = changed_rows(*index.table);
    std::ranges::sort(rows, {}, [](const Value* row) { return lowercase(row->key()); });
    for (const Value* row : rows) {
      warn_of_idle_cells(setup_, *index.table, *row,
                         fmt::format("the row {} of {}", quote(row->key()), name),
                         reached_.contains(row));
    }
  }
}

void Rows::prune(Value& section) const {
  for (const auto& [name, index] : tables_) {
    if (const Value* table = section.find(name))
      section.set(name, rows_reached(*table, reached_, index.counted));
  }
}

bool Rows::uses(const std::string& table, std::string_view column) {
  auto& known = tables_.at(table).has_column;
  if (const auto found = known.find(column); found != known.end()) return found->second;
  const std::span<const Value> rows = all(table);
  const auto first =
      std::ranges::find_if(rows, [&](const Value& row) { return Row(row).has(column); });
  // That row stays when the table is pruned, so the answer does too.
  if (first != rows.end()) (void)find(table, first->key()).cell(column);
  return known[std::string(column)] = first != rows.end();
}

}  // namespace skirmish::pet
