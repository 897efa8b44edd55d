#include "core/report/phases.hpp"

#include <fmt/core.h>

#include <map>

#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::report {
namespace {

/// What the script does by an order, such as "gives boss the state molten".
std::string order_words(const Value& order) {
  const auto text_of = [&](const char* key) -> std::string {
    const Value* value = order.find(key);
    if (value == nullptr) return "";
    return value->is(Value::Kind::text) ? value->as_text() : print_inline(*value);
  };
  const auto [deed, unit, state, skill, delay] = std::array{
      text_of("do"), text_of("unit"), text_of("state"), text_of("skill"), text_of("after_ms")};
  const std::map<std::string, std::string> phrases{
      {"apply", fmt::format("gives {} the state {}", unit, state)},
      {"remove", fmt::format("takes the state {} from {}", state, unit)},
      {"spawn", "brings in " + unit},
      {"leave", fmt::format("takes {} off the map", unit)},
      {"set", "sets values of " + unit},
      {"cast", fmt::format("tells {} to cast {}", unit, skill)}};
  const auto phrase = phrases.find(deed);
  return (phrase != phrases.end() ? phrase->second
                                  : fmt::format("gives {} the order {}", unit, deed)) +
         (delay.empty() ? "" : fmt::format(" after {} ms", delay));
}

}  // namespace

Value phases_value(const Value* script, const std::vector<std::pair<Tick, std::int64_t>>& triggers,
                   Tick last) {
  if (script == nullptr) return Value::array();
  const std::vector<Value>& orders = script->children();
  std::map<Tick, std::vector<std::string>> texts;
  for (const Value& order : orders) {
    const Value* tick = order.find("tick");
    const Value* deed = order.find("do");
    if (tick != nullptr && tick->as_integer() > 0 && deed != nullptr &&
        (deed->as_text() == "apply" || deed->as_text() == "spawn"))
      texts[static_cast<Tick>(tick->as_integer())].push_back(order_words(order));
  }
  for (const auto& [tick, order] : triggers) {
    if (order >= 1 && order <= std::ssize(orders))
      texts[tick].push_back(order_words(orders[static_cast<std::size_t>(order - 1)]));
  }
  texts.erase(texts.upper_bound(last), texts.end());
  return list_of(texts, [](const auto& phase) {
    return record({{"tick", Value::integer(phase.first)},
                   {"text", Value::text("the script " + join(phase.second, ", and "))}});
  });
}

}  // namespace skirmish::report
