#include "core/replay/traced.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/document/toml.hpp"

namespace skirmish::replay {
namespace {

/// What the trace's header says, or else the scenario. None if neither does.
Value stated(const Header& header, std::string_view key) {
  if (!header.is_of_a_trace()) return {};
  Value scenario = parse_toml(header.scenario, header.name);
  const Value* value = scenario.table_at("trace").find(key);
  if (value == nullptr) value = scenario.find(key);
  return value != nullptr ? *value : Value();
}

}  // namespace

Value traced_event_value(std::int64_t word) {
  if (word > -event_decimals && word < event_decimals) return Value::integer(word);
  const auto number = std::bit_cast<double>(word);
  if (std::isnan(number)) return Value::text("nan");
  if (std::isinf(number)) return Value::text(number > 0 ? "inf" : "-inf");
  return Value::decimal(number);
}

std::optional<double> non_finite_number(std::string_view text) {
  if (text == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (text != "inf" && text != "-inf") return std::nullopt;
  return (text == "inf" ? 1 : -1) * std::numeric_limits<double>::infinity();
}

std::string with_non_finite_as_text(std::string_view json) {
  static const std::map<std::string, const char*> texts{
      {"nan", R"("nan")"},       {"-nan", R"("nan")"},     {"-nan(ind)", R"("nan")"},
      {"inf", R"("inf")"},       {"infinity", R"("inf")"}, {"-inf", R"("-inf")"},
      {"-infinity", R"("-inf")"}};
  std::string out;
  while (!json.empty()) {
    std::size_t end = std::max<std::size_t>(json.find_first_of("\"{}[],: \t\r"), 1);
    if (json[0] == '"') {
      while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2U : 1U;
      ++end;
    }
    const std::string_view token = json.substr(0, end);
    const auto text = texts.find(lowercase(token));
    out += text != texts.end() ? text->second : token;
    json.remove_prefix(token.size());
  }
  return out;
}

Value tick_length(const Header& header) {
  const Value exact = stated(header, "tick_ms");
  return exact.as_decimal() > 0 && exact.as_decimal() != header.tick_ms
             ? exact
             : Value::integer(header.tick_ms);
}

GroundPlane::GroundPlane(const Header& header) {
  const std::string axis = lowercase(stated(header, "up").as_text());
  if (axis == "x" || axis == "y") up_ = axis == "x" ? 0 : 1;
}

std::optional<std::array<double, 2>> GroundPlane::place_of(const Value& position) const {
  const std::vector<Value>& numbers = position.children();
  if (numbers.size() < 2) return std::nullopt;
  const std::size_t up = numbers.size() > 2 ? up_ : 2;
  return std::array{numbers[up == 0 ? 1 : 0].as_decimal(), numbers[up == 2 ? 1 : 2].as_decimal()};
}

Value input_value(const PlayerInput& input) {
  const Value line = parse_json(with_non_finite_as_text(input.line), "an input");
  Value table = Value::table();
  table.set("tick", Value::integer(input.tick));
  table.set("input", line.find("input") != nullptr ? *line.find("input") : Value());
  return table;
}

std::vector<Value> inputs_before(const Header& header, Tick tick) {
  constexpr std::ptrdiff_t most = 5;
  const std::vector<PlayerInput>& inputs = header.trace.inputs;
  const auto end =
      std::ranges::find_if(inputs, [&](const PlayerInput& one) { return one.tick > tick; });
  std::vector<Value> near;
  std::transform(end - std::min(most, end - inputs.begin()), end, std::back_inserter(near),
                 input_value);
  return near;
}

}  // namespace skirmish::replay
