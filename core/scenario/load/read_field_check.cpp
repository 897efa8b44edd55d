#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/state/datum.hpp"

namespace skirmish {
namespace {

bool is_number(const Part& part) {
  return part.kind == PartKind::number || part.kind == PartKind::distance ||
         part.kind == PartKind::real;
}

/// The word that stands for a value of a part.
std::int64_t read_word(Setup& setup, const Input& value, const Part& part) {
  constexpr Range any{-1'000'000'000'000'000, 1'000'000'000'000'000};
  const Symbols& symbols = setup.scenario().symbols;
  const bool none = value.is(Value::Kind::text) && value.text() == "none";
  switch (part.kind) {
    case PartKind::flag:
      return value.flag() ? 1 : 0;
    case PartKind::choice:
      return static_cast<std::int64_t>(value.one_of(part.choices, "value"));
    case PartKind::symbol:
      return none && !symbols.find("none")
                 ? 0
                 : static_cast<std::int64_t>(value.one_of(symbols.names(), "name"));
    case PartKind::unit: {
      const std::vector<UnitId> units = none ? std::vector{UnitId()} : setup.units(value);
      if (units.size() > 1)
        value.fail("name one unit, such as " + quote(setup.scenario().unit_name(units[0])));
      return units[0].raw();
    }
    case PartKind::distance:
      return value.scaled({-limits::amount, limits::amount}, one_tile);
    case PartKind::real:
      return fields::word_of(value.number(any));
    case PartKind::number:
      break;
  }
  return value.integer(any);
}

// A tick past the end is no error, as --ticks may have cut the run short. The expectation then
// fails.
void read_ticks(TableReader& table, engine::FieldCheck& check) {
  const Range ticks{0, limits::ticks};
  const Input tick = table["tick"];
  const Input from = table["from_tick"];
  const Input by = table["by_tick"];
  const Input ever = table["ever"];
  if (tick && (from || by || ever))
    tick.fail(R"(give "tick", or a span with "from_tick" and "by_tick", not both)");
  check.ever = ever.flag(false);
  if (tick) {
    check.from = check.by = tick.small(ticks);
  } else if (from || by || ever) {
    check.from = from.small(ticks, 0);
    check.by = by.small({*check.from, limits::ticks}, never);
  }
}

/// Without `part`: a field's only part, or what an entry holds beside its name.
void read_part(TableReader& table, const FieldInfo& field, engine::FieldCheck& check) {
  const std::vector<std::string> names = names_of(field.parts, &Part::name);
  const Input part = table["part"];
  if (field.list && !check.entry) {
    if (part) part.fail(R"(this field is a list, so "part" needs an "entry")");
  } else if (part) {
    if (names.size() == 1) part.fail("this field has no parts");
    check.part = part.one_of(names, "part");
  } else if (field.list ? names.size() == 2 : names.size() == 1) {
    check.part = names.size() - 1;
  } else if (!field.list) {
    table["field"].fail(R"(this field has several parts, so it needs a "part": )" +
                        join(names, ", "));
  }
}

void read_within(TableReader& table, const FieldInfo& field, engine::FieldCheck& check) {
  const Input within = table["within"];
  const Input part = table["part"];
  const auto x = std::ranges::find(field.parts, part ? part.text() + ".x" : "x", &Part::name);
  if (x == field.parts.end() || (field.list && !check.entry))
    within.fail(R"("within" is for a place, such as the field "position")");
  check.part = static_cast<std::size_t>(x - field.parts.begin());
  const std::vector<Input> numbers = within.items();
  if (numbers.size() != 4) within.mismatch("[x, y, width, height]");
  std::array<int, 4>& area = check.within.emplace();
  for (std::size_t i = 0; i < area.size(); ++i)
    area[i] = numbers[i].small({i < 2 ? 0 : 1, limits::map_side});
}

}  // namespace

void read_datum_check(TableReader& table, Expectation& expect) {
  engine::FieldCheck& check = expect.field ? *expect.field : expect.field.emplace();
  read_ticks(table, check);
  if (const Input entry = table["entry"]) {
    check.key = entry.value();
    expect.label += "[" + as_typed(entry) + "]";
  }
  expect.label += " of " + table["unit"].text();
  const Input equals = table["equals"];
  if (static_cast<bool>(equals) == (expect.min || expect.max))
    table["field"].fail(R"(an expectation on this field needs "equals", or "min" and "max")");
  if (!equals) return;
  check.datum = equals.value();
  check.equals_text = as_typed(equals);
}

void read_field_check(Setup& setup, TableReader& table, const std::vector<RunField>& fields,
                      Expectation& expect) {
  engine::FieldCheck& check = expect.field.emplace();
  const auto name_of = [](const RunField& each) { return each.info.name; };
  check.field = table["field"].one_of(names_of(fields, name_of), "field");
  const FieldInfo& field = fields[check.field].info;
  const Input unit = table["unit"];
  check.units = setup.units(unit);
  if (!fields[check.field].is_of(check.units.front()))
    unit.fail(
        fmt::format("the model of {} has no field {}", quote(unit.text()), quote(field.name)));

  expect.label = field.name;
  if (datum::is_held_by(field)) return read_datum_check(table, expect);
  read_ticks(table, check);
  if (const Input entry = table["entry"]) {
    if (!field.list) entry.fail(R"("entry" is for a field that is a list)");
    check.entry = read_word(setup, entry, field.parts[0]);
    expect.label += "[" + as_typed(entry) + "]";
  }
  const Input within = table["within"];
  const Input equals = table["equals"];
  const bool bounded = expect.min || expect.max;
  if ((within ? 1 : 0) + (equals ? 1 : 0) + (bounded ? 1 : 0) != 1) {
    table["field"].fail(
        R"(an expectation on a field needs one of "equals", "within", or "min" and "max")");
  }
  within ? read_within(table, field, check) : read_part(table, field, check);
  if (const Input part = table["part"]) expect.label += "." + part.text();
  expect.label += " of " + unit.text();

  const Part part = check.part ? field.parts[*check.part] : Part{};
  if (bounded && !is_number(part))
    table[expect.min ? "min" : "max"].fail(R"(this is no number; test it with "equals")");
  if (equals) {
    check.equals = read_word(setup, equals, part);
    check.equals_text = as_typed(equals);
  }
}

}  // namespace skirmish
