#include "core/commands/query/rows.hpp"

#include <unordered_map>

#include "core/commands/inspect.hpp"
#include "core/document/json.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::sql {
namespace {

/// What doesn't fit the column's type becomes JSON.
Cell cell_of(const Value& value, Type type) {
  if (value.is(Value::Kind::none)) return {};
  if (type == Type::text) {
    if (value.is(Value::Kind::text)) return value.as_text();
  } else if (value.is(Value::Kind::integer) && value.as_text().empty()) {
    return value.as_integer();
  } else if (value.is(Value::Kind::integer) || value.is(Value::Kind::decimal)) {
    return number_cell(value.as_decimal());
  } else if (const std::optional<double> number = replay::non_finite_number(value.as_text())) {
    return number_cell(*number);
  }
  return print_json(value, JsonStyle::one_line);
}

}  // namespace

Block metric_rows(const RunResult& run) {
  Block block(Table::metrics);
  std::unordered_map<std::string_view, Block::Code> codes;
  const auto code_of = [&](const std::string& name) {
    Block::Code& code = codes[name];
    if (code == Block::null) code = block.code_of(name);
    return code;
  };
  for (std::size_t i = 0; i < run.metrics.size(); ++i) {
    const std::int64_t value = run.metrics[i];
    if (value == RunResult::no_value) continue;
    const MetricName& name = run.info->schema->metrics[i];
    block.add_row(
        std::array{code_of(name.subject), code_of(name.metric),
                   value % name.scale == 0
                       ? block.code_of(value / name.scale)
                       : block.code_of(cell_of(Value::scaled(value, name.scale), Type::numeric))});
  }
  return block;
}

Block unit_rows(const replay::Header& header, const Snapshot& state, bool with_minds) {
  const std::span<const Column> columns = std::span(columns_of(Table::units)).subspan(run_columns);
  Block block(Table::units);
  std::vector<Block::Code> codes;
  for (std::size_t i = 0; i < state.units.size(); ++i) {
    const UnitRecord& unit = state.units[i];
    // A game may have fields of any name, even that of a column which holds something else.
    Value fields = commands::fields_of(header, state, UnitId::at(i), Aspect::behaviour);
    Value row = record(
        {{"unit", Value::text(unit.name)},
         {"type", Value::text(unit.type)},
         {"faction", Value::text(unit.faction)},
         {"spawn", Value::text(unit.spawn)},
         {"owner", unit.owner ? Value::text(state.units[unit.owner.index()].name) : Value()}});
    for (const char* name :
         {"type", "faction", "status", "hp", "mana", "position", "target", "action", "states"}) {
      if (const Value* value = fields.find(name)) row.set(name, *value);
      fields.erase(name);
    }
    row.set("fields", std::move(fields));
    if (with_minds)
      row.set("mind", commands::fields_of(header, state, UnitId::at(i), Aspect::mind));
    codes.clear();
    for (const Column& column : columns) {
      const Value* value = row.find(column.name);
      codes.push_back(value != nullptr ? block.code_of(cell_of(*value, column.type)) : Block::null);
    }
    block.add_row(codes);
  }
  return block;
}

EventRows::EventRows(const std::vector<std::string>& symbols, const Allowed& kinds,
                     bool is_of_a_trace)
    : symbols_(symbols), is_of_a_trace_(is_of_a_trace), symbol_codes_(symbols.size()) {
  for (const std::string& name : symbols) is_kept_.push_back(kinds.has(key_of(name)));
}

Block::Code EventRows::code_of(Symbol symbol) {
  Block::Code& code = symbol_codes_[symbol.raw()];
  if (symbol && code == Block::null) code = block_.code_of(symbols_[symbol.raw()]);
  return code;
}

void EventRows::add(Tick tick, std::span<const Event> events,
                    const std::function<std::string(UnitId)>& name_of) {
  const auto unit_code = [&](UnitId unit) {
    if (unit.raw() >= unit_codes_.size()) unit_codes_.resize(unit.raw() + std::size_t{1});
    Block::Code& code = unit_codes_[unit.raw()];
    if (unit && code == Block::null) code = block_.code_of(name_of(unit));
    return code;
  };
  for (const Event& event : events) {
    const std::int64_t sequence = events_seen_++;
    if (!is_kept_[event.kind.raw()]) continue;
    const Block::Code value =
        is_of_a_trace_
            ? block_.code_of(cell_of(replay::traced_event_value(event.value), Type::numeric))
            : block_.code_of(event.value);
    block_.add_row(std::array{block_.code_of(std::int64_t{tick}), unit_code(event.unit),
                              code_of(event.kind), unit_code(event.target), code_of(event.detail),
                              value, code_of(event.reason), block_.code_of(sequence)});
  }
}

}  // namespace skirmish::sql
