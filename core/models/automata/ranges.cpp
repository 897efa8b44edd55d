#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/memos.hpp"
#include "core/models/automata/layout.hpp"

namespace skirmish::mu {
namespace {

constexpr std::int64_t year_of_seconds = 366LL * 24 * 3600;

/// The values that a column, or an id in a row's path, may have.
Range range_of(const std::string& table, const std::string& column) {
  static const std::unordered_map<std::string, Range> ranges{
      {"automata.Number", {0, 299}},
      {"element.Number", {0, 99}},
      {"unit.Number", {0, 99}},
      {"group.Number", {0, 49}},
      {"custom_monster.Map", {-1, 9999}},
      {"Number", {0, 9999}},
      {"Index", {0, 9999}},
      {"Monster", {0, 9999}},
      {"Type1", {-1, 99}},
      {"Guid", {0, 99}},
      {"Priority", {0, 29}},
      {"CurrentState", {0, 7}},
      {"NextState", {0, 7}},
      {"TransitionType", {0, 255}},
      {"TransitionRate", {0, 100}},
      {"SuccessRate", {0, 100}},
      {"Type", {-1, 255}},
      {"CreateType", {-1, 1}},
      {"ScopeType", {-1, 255}},
      {"ScopeValue", {-1, limits::map_side}},
      {"Count", {0, 9999}},
      {"Scatter", {0, limits::map_side}},
      {"Range", {-1, limits::map_side}},
      {"EndX", {-1, 1'000'000}},
      {"EndY", {-1, 1'000'000}},
      {"X", {-1, 1'000'000}},
      {"Y", {-1, 1'000'000}},
      {"AttackRange", {-1, limits::map_side}},
      {"MoveRange", {-1, limits::map_side}},
      {"WaitTime", {-1, year_of_seconds}},
      {"ContinuanceTime", {-1, year_of_seconds}},
      {"Month", {-1, 12}},
      {"Day", {-1, 31}},
      {"WeekDay", {-1, 7}},
      {"Hour", {-1, 23}},
      {"Minute", {-1, 59}},
  };
  auto found = ranges.find(table + '.' + column);
  if (found == ranges.end()) found = ranges.find(column);
  return found != ranges.end() ? found->second : Range{-1, limits::amount};
}

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

class TableCheck {
 public:
  TableCheck(const Layout& layout, Warnings& faults) : layout_(layout), faults_(faults) {}

  void check_table(const Input& table) {
    check_part(table, [&] { check_level(table, 0); });
  }

  [[nodiscard]] Value without_spoiled(const Value& node) const {
    if (!faulty_.contains(&node)) return node;
    const bool is_array = node.is(Value::Kind::array);
    Value kept = is_array ? Value::array(node.where()) : Value::table(node.where());
    for (const Value& child : node.children()) {
      if (spoiled.contains(&child)) continue;
      is_array ? kept.append(without_spoiled(child))
               : kept.set(child.key(), without_spoiled(child));
    }
    return kept;
  }

  std::set<const Value*> spoiled;

 private:
  void check_part(const Input& part, const auto& check) {
    const bool is_sound = check_unless_sound(part.value(), part.name(), [&] {
      const std::size_t earlier = faults_.size();
      check();
      return faults_.size() == earlier;
    });
    if (!is_sound) faulty_.insert(&part.value());
  }

  void check_level(const Input& node, std::size_t depth) {
    if (depth == layout_.path.size()) {
      const bool several =
          layout_.path.empty() || (layout_.section == "automata" && node.is(Value::Kind::array));
      if (!several) return check_row(node);
      for (const Input& row : node.items()) check_part(row, [&] { check_row(row); });
      return;
    }
    const std::string& part = layout_.path[depth];
    if (!is_among(layout_.columns, part)) {
      TableReader table(node, "in mu." + layout_.section);
      const Input inner = table[part];
      table.finish();
      const auto check_inner = [&] { check_level(inner, depth + 1); };
      return inner ? check_part(inner, check_inner) : check_inner();
    }
    const Range range = range_of(layout_.section, part);
    for (const Input& entry : node.entries()) {
      check_part(entry, [&] {
        if (check_id(entry, part, range)) check_level(entry, depth + 1);
      });
    }
  }

  /// Returns whether it is in range.
  bool check_id(const Input& entry, const std::string& column, Range range) {
    const auto id = parse_integer(entry.name());
    const bool plain = id && std::to_string(*id) == entry.name();
    if (plain && *id >= range.low && *id <= range.high) return true;
    const std::string fault =
        fmt::format("{} in mu.{} must be a whole number from {} to {}, not {}", quote(column),
                    layout_.section, range.low, range.high, entry.name());
    if (!plain) throw InputError(entry.value().key_where(), fault);
    faults_.push_back(
        {entry.value().key_where(), "out-of-range", fault + "; servers drop the row"});
    spoiled.insert(&entry.value());
    return false;
  }

  void check_row(const Input& input) {
    TableReader row(input, "in mu." + layout_.section);
    std::vector<Input> cells;
    for (const std::string& column : layout_.columns) {
      if (!is_among(layout_.path, column)) cells.push_back(row[column]);
    }
    for (const Input& other : row[other_cells].entries()) {
      if (!other.is(Value::Kind::integer) && !other.is(Value::Kind::text))
        other.mismatch("a whole number or a text");
    }
    row.finish();
    for (const Input& cell : cells) {
      // S18 leaves a member's class and place to the scenario, so they are needed only to spawn it.
      if (!cell && (is_among(layout_.optional, cell.name()) ||
                    (layout_.section == "group" && cell.name() != "StartAI")))
        continue;
      if (cell.name() != "Name") {
        check_number(cell, input.value());
      } else if (!cell.is(Value::Kind::text)) {  // No rule reads a name, so any bytes will do.
        cell.mismatch("text in double quotes");
      }
    }
  }

  void check_number(const Input& cell, const Value& row) {
    try {
      (void)cell.integer(range_of(layout_.section, cell.name()));
    } catch (const InputError& error) {
      if (!cell.is(Value::Kind::integer)) throw;
      const std::int64_t value = cell.value().as_integer();
      // A roll is compared with a rate, whatever that is.
      const bool usable = (cell.name() == "TransitionRate" || cell.name() == "SuccessRate") &&
                          value >= -limits::amount && value <= limits::amount;
      faults_.push_back(
          {cell.where(), "out-of-range",
           error.cause + (usable ? "; it counts as the nearer end" : "; the row can't be used")});
      if (!usable) spoiled.insert(&row);
    }
  }

  const Layout& layout_;
  Warnings& faults_;
  std::set<const Value*> faulty_;  // The parts that have a fault within them.
};

}  // namespace

std::optional<Value> check_table(const Layout& layout, const Input& table, Warnings& faults) {
  TableCheck check(layout, faults);
  check.check_table(table);
  return check.spoiled.empty() ? std::nullopt : std::optional(check.without_spoiled(table.value()));
}

}  // namespace skirmish::mu
