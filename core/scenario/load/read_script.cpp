#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

void read_set(Setup& setup, TableReader& table, Order& order) {
  std::int64_t most_hp = limits::amount;
  std::int64_t most_mana = limits::amount;
  std::int64_t most_shield = limits::amount;
  for (const UnitId unit : order.units) {
    most_hp = std::min(most_hp, setup.type_of(unit).hp);
    most_mana = std::min(most_mana, setup.type_of(unit).mana);
    most_shield = std::min(most_shield, setup.type_of(unit).shield.full);
  }
  if (const Input hp = table["hp"]) order.hp = hp.integer({0, most_hp});
  if (const Input mana = table["mana"]) order.mana = mana.integer({0, most_mana});
  if (const Input shield = table["shield"]) order.shield = shield.integer({0, most_shield});
  if (const Input at = table["at"]) order.at = setup.floor(at);
  table.finish();
  if (!order.hp && !order.mana && !order.shield && !order.at)
    table["do"].fail(R"("set" needs "hp", "mana", "shield" or "at")");
}

Effect read_apply(Setup& setup, TableReader& table) {
  const StateDef& state = setup.scenario().state(setup.state(table["state"]));
  return {.kind = EffectKind::state,
          .name = state.name,
          .amount = read_stacks(table["stacks"], state),
          .duration = setup.duration(table["duration_ms"], state.duration)};
}

/// A unit that logs out stops at once, if its model can be told to, and leaves after a delay.
std::vector<Order> read_logout(Setup& setup, TableReader& table, Model& model, Order order) {
  constexpr std::int64_t usual_delay_ms = 20'000;
  const std::vector<std::string> verbs = model.verbs();
  std::vector<Order> orders;
  if (const auto stop = std::find(verbs.begin(), verbs.end(), "stop"); stop != verbs.end()) {
    order.index =
        model.read_order(setup, static_cast<std::size_t>(stop - verbs.begin()), table, order.units);
    orders.push_back(order);
  }
  order.kind = OrderKind::leave;
  order.tick = after(order.tick,
                     setup.duration(table["delay_ms"], setup.scenario().ticks_for(usual_delay_ms)));
  orders.push_back(std::move(order));
  return orders;
}

/// The orders that one entry's `do` stands for, the first at `tick`.
std::vector<Order> read_action(Setup& setup, TableReader& table, Tick tick) {
  Order order;
  order.tick = tick;
  order.units = setup.units(table["unit"]);
  // A spawn's units all have one model.
  const std::size_t model_index = setup.type_of(order.units.front()).model;
  Model& model = setup.select_model(model_index);
  const std::vector<std::string> own = model.verbs();
  std::vector<std::string> verbs{"set", "spawn", "leave", "logout"};
  const std::size_t first_own = verbs.size();
  verbs.insert(verbs.end(), own.begin(), own.end());
  for (const char* verb : {"apply", "remove"}) {  // A model may have taken these names first.
    if (std::ranges::count(own, verb) == 0) verbs.emplace_back(verb);
  }
  const std::size_t verb = table["do"].one_of(verbs, setup.kind_of(model_index).name + " order");
  table.set_context("for the order " + quote(verbs[verb]));

  if (verb >= first_own + own.size()) {
    order.kind = OrderKind::effect;
    order.effect = verbs[verb] == "apply"
                       ? read_apply(setup, table)
                       : Effect{.kind = EffectKind::lift, .name = setup.state(table["state"])};
  } else if (verb >= first_own) {
    order.index = model.read_order(setup, verb - first_own, table, order.units);
  } else if (verbs[verb] == "logout") {
    return read_logout(setup, table, model, std::move(order));
  } else {
    order.kind = static_cast<OrderKind>(verb);
    if (order.kind == OrderKind::set) read_set(setup, table, order);
  }
  return {order};
}

engine::Trigger read_condition(Setup& setup, const Input& when) {
  TableReader table(when, R"(in a "when" with an "event")");
  engine::Trigger trigger;
  if (table["event"]) {
    trigger.events = read_event_pattern(setup, table);
    trigger.count = table["count"].integer({1, limits::amount}, 1);
    table.finish();
    return trigger;
  }
  table.set_context(R"(in a "when" without an "event")");
  const Input below = table["hp_below"];
  const Input above = table["hp_above"];
  const Input state = table["state"];
  const Input unit = table["unit"];
  if (state) {
    trigger.state = setup.state(state);
    trigger.stacks = read_stacks(table["stacks"], setup.scenario().state(trigger.state));
  }
  table.finish();
  if (!below && !above && !state)
    when.fail(R"("when" needs "event", or a "unit" with "hp_below", "hp_above" or "state")");
  trigger.units = setup.units(unit);
  if (below) trigger.hp_below = below.chance();
  if (above) trigger.hp_above = above.chance();
  if (trigger.hp_below && *trigger.hp_below <= trigger.hp_above.value_or(0))
    below.fail("no living unit's life can meet this condition");
  return trigger;
}

void read_order(Setup& setup, const Input& entry, int number) {
  Scenario& scenario = setup.scenario();
  TableReader table(entry, "");
  const Input tick = table["tick"];
  const Input when = table["when"];
  const Input delay = table["after_ms"];
  if (tick && when) when.fail(R"(give "tick" or "when", not both; "after_ms" delays a "when")");
  const Tick first = after(when ? 0 : tick.small({0, limits::ticks}), setup.duration(delay, 0));
  if (first >= scenario.ticks) {
    setup.warn((tick ? tick : delay).where(), "no-effect",
               fmt::format("this order is never given: the last tick is {}", scenario.ticks - 1));
  }
  std::vector<Order> orders = read_action(setup, table, first);
  table.finish();
  if (!when) {
    scenario.script.insert(scenario.script.end(), orders.begin(), orders.end());
    return;
  }
  engine::Trigger trigger = read_condition(setup, when);
  trigger.number = number;
  trigger.rule = setup.rule(fmt::format("order {}", number), entry.where());
  for (Order& order : orders) {
    trigger.order = std::move(order);
    scenario.triggers.push_back(trigger);
  }
}

}  // namespace

int read_stacks(const Input& stacks, const StateDef& state) {
  const int count = stacks.small({1, most_stacks}, 1);
  if (const int most = std::max(state.stacks, 1); count > most)
    stacks.fail(fmt::format(R"(the state's "max_stacks" is only {})", most));
  return count;
}

void read_script(Setup& setup, const Input& script) {
  for (int number = 0; const Input& entry : script.items()) read_order(setup, entry, ++number);
  std::ranges::stable_sort(setup.scenario().script, {}, &Order::tick);
}

}  // namespace skirmish
