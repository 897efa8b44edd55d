#include "core/replay/lockstep.hpp"

#include <algorithm>

namespace skirmish::replay {
namespace {

bool was_set(const Cursor& cursor, UnitId unit) {
  return std::ranges::any_of(cursor.events(), [&](const Event& event) {
    return event.unit == unit && cursor.replay().header().symbols[event.kind.raw()] == "set";
  });
}

std::string status_of(const Cursor& cursor, UnitId unit) {
  const std::optional<std::size_t> field = cursor.replay().find_field("status");
  return field ? cursor.value(*field, unit).as_text() : "";
}

}  // namespace

std::optional<std::size_t> twin_of(const FieldInfo& field, const Replay& other) {
  const std::optional<std::size_t> index = other.find_field(field.name);
  if (!index) return std::nullopt;
  const FieldInfo& twin = other.header().fields[*index];
  const auto same = [](const Part& a, const Part& b) {
    return a.name == b.name && a.kind == b.kind;
  };
  const bool alike = twin.list == field.list && std::ranges::equal(field.parts, twin.parts, same);
  return alike ? index : std::nullopt;
}

Lockstep::Side::Side(const Replay& replay, Tick ticks) : cursor(replay, ticks) {
  for (const std::string& name : replay.header().symbols)
    symbol_keys.push_back(name.empty() ? 0 : name_key(name));
}

void Lockstep::Side::learn_units() {
  const std::vector<UnitRecord>& records = cursor.state().units;
  while (unit_keys.size() <= records.size()) {
    const UnitId unit = UnitId::from_raw(unit_keys.size());
    unit_keys.push_back(name_key(records[unit.index()].name));
    units[unit_keys.back()] = unit;
  }
}

UnitId Lockstep::Side::find(std::uint64_t unit_key) const {
  const auto found = units.find(unit_key);
  return found == units.end() ? UnitId() : found->second;
}

std::uint64_t Lockstep::Side::key(const Part& part, std::int64_t word) const {
  const auto index = static_cast<std::size_t>(word);
  if (part.kind == PartKind::unit) return unit_keys[index];
  if (part.kind == PartKind::symbol) return symbol_keys[index];
  return part.kind == PartKind::choice ? name_key(part.choices[index])
                                       : static_cast<std::uint64_t>(word);
}

std::array<std::uint64_t, 5> Lockstep::Side::key(const Event& event) const {
  return {unit_keys[event.unit.raw()], symbol_keys[event.kind.raw()], unit_keys[event.target.raw()],
          symbol_keys[event.detail.raw()], static_cast<std::uint64_t>(event.value)};
}

Lockstep::Lockstep(const Replay& a, const Replay& b, Tick ticks, Allowance allowance)
    : a_(a, ticks), b_(b, ticks), allowance_(std::move(allowance)) {
  for (const FieldInfo& field : a.header().fields) a_.twin_fields.push_back(twin_of(field, b));
  for (const FieldInfo& field : b.header().fields) b_.twin_fields.push_back(twin_of(field, a));
}

bool Lockstep::advance() {
  if (!a_.cursor.advance() || !b_.cursor.advance()) return false;
  a_.learn_units();
  b_.learn_units();
  return true;
}

bool Lockstep::equal(const Cell& cell) const {
  if (!cell.unit_a || !cell.unit_b)
    return a().value(cell.field_a, cell.unit_a) == b().value(cell.field_b, cell.unit_b);
  const WordSpan words_a = a().state().columns[cell.field_a][cell.unit_a];
  const WordSpan words_b = b().state().columns[cell.field_b][cell.unit_b];
  if (words_a.size() != words_b.size()) return false;
  const std::vector<Part>& parts_a = a().replay().header().fields[cell.field_a].parts;
  const std::vector<Part>& parts_b = b().replay().header().fields[cell.field_b].parts;
  for (std::size_t i = 0; i < words_a.size(); ++i) {
    const std::size_t part = i % parts_a.size();
    if (a_.key(parts_a[part], words_a[i]) != b_.key(parts_b[part], words_b[i])) return false;
  }
  return true;
}

// Script comes first, then Think, then Resolve. Within Resolve, the order of fields will do.
int Lockstep::phase_of(const Cell& cell) const {
  const std::string& field = a().replay().header().fields[cell.field_a].name;
  const std::string status_a = status_of(a(), cell.unit_a);
  const std::string status_b = status_of(b(), cell.unit_b);
  const auto away = [](const std::string& status) {
    return status == "absent" || status == "left";
  };
  if (field == "status" && (away(status_a) || away(status_b))) return 0;
  if (field == "target" || field == "action") return status_a == status_b ? 2 : 4;
  return was_set(a(), cell.unit_a) || was_set(b(), cell.unit_b) ? 1 : 3;
}

std::vector<Difference> Lockstep::differences(Aspect aspect) const {
  const std::vector<FieldInfo>& fields = a().replay().header().fields;
  std::vector<std::pair<int, Cell>> cells;
  const auto consider = [&](const Cell& cell) {
    if (fields[cell.field_a].aspect == aspect && !equal(cell))
      cells.emplace_back(phase_of(cell), cell);
  };
  for (const auto& [field, unit] : a().changes()) {
    if (const auto twin = a_.twin_fields[field])
      consider({field, *twin, unit, b_.find(a_.unit_keys[unit.raw()])});
  }
  for (const auto& [field, unit] : b().changes()) {
    if (const auto twin = b_.twin_fields[field])
      consider({*twin, field, a_.find(b_.unit_keys[unit.raw()]), unit});
  }
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());

  std::vector<Difference> found;
  for (const auto& [phase, cell] : cells) {
    const UnitRecord& unit = cell.unit_a ? a().state().units[cell.unit_a.index()]
                                         : b().state().units[cell.unit_b.index()];
    found.push_back({a().tick(), unit.name, fields[cell.field_a].name,
                     a().value(cell.field_a, cell.unit_a), b().value(cell.field_b, cell.unit_b)});
  }
  if (a().replay().header().is_of_a_trace() && b().replay().header().is_of_a_trace())
    add_unshared_fields(aspect, found);
  std::erase_if(found,
                [&](const Difference& one) { return allowance_.excuses(one.field, one.a, one.b); });
  if (found.empty()) add_event_differences(aspect, found);
  return found;
}

// A trace has only the fields that it has set, so in the other one they hold nothing.
void Lockstep::add_unshared_fields(Aspect aspect, std::vector<Difference>& found) const {
  for (const Side* side : {&a_, &b_}) {
    const Cursor& cursor = side->cursor;
    for (const auto& [field, unit] : cursor.changes()) {
      const FieldInfo& info = cursor.replay().header().fields[field];
      if (side->twin_fields[field] || info.aspect != aspect) continue;
      found.push_back({cursor.tick(), cursor.state().units[unit.index()].name, info.name, {}, {}});
      (side == &a_ ? found.back().a : found.back().b) = cursor.value(field, unit);
    }
  }
}

void Lockstep::add_event_differences(Aspect aspect, std::vector<Difference>& found) const {
  std::map<std::array<std::uint64_t, 5>, int> surplus;  // In a over b.
  for (const Side* side : {&a_, &b_}) {
    for (const Event& event : side->cursor.events()) {
      if (event.aspect == aspect) surplus[side->key(event)] += side == &a_ ? 1 : -1;
    }
  }
  const auto for_each_unmatched = [&](const Side& side, int sign, const auto& visit) {
    const Cursor& cursor = side.cursor;
    for (const Event& event : cursor.events()) {
      if (event.aspect != aspect || surplus[side.key(event)] * sign <= 0) continue;
      surplus[side.key(event)] -= sign;
      if (!allowance_.ignores(std::string(event_prefix) +
                              cursor.replay().header().symbols[event.kind.raw()]))
        visit(cursor.state().units[event.unit.index()].name, cursor.describe(event));
    }
  };
  std::multimap<std::string, std::size_t> unpaired;  // Those of a, by unit.
  for_each_unmatched(a_, 1, [&](const std::string& unit, const Value& event) {
    unpaired.emplace(unit, found.size());
    found.push_back({a().tick(), unit, "event", event, {}});
  });
  std::vector<Difference> only_in_b;
  for_each_unmatched(b_, -1, [&](const std::string& unit, const Value& event) {
    const auto [first, end] = unpaired.equal_range(unit);
    const auto twin = std::find_if(first, end, [&](const auto& one) {
      return allowance_.excuses_events(found[one.second].a, event);
    });
    if (twin == end) return only_in_b.push_back({b().tick(), unit, "event", {}, event});
    found[unpaired.extract(twin).mapped()].a = {};
  });
  // An event that only b has is paired with one of the same unit that only a has.
  for (const Difference& one : only_in_b) {
    if (unpaired.contains(one.unit)) {
      found[unpaired.extract(unpaired.lower_bound(one.unit)).mapped()].b = one.b;
    } else {
      found.push_back(one);
    }
  }
  std::erase_if(found, [](const Difference& one) { return one.a == one.b; });
}

}  // namespace skirmish::replay
