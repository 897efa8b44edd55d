#include <algorithm>
#include <set>

#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

/// A subject, with the types whose metrics it reports.
struct Group {
  Subject subject;
  std::set<TypeId> types;

  void absorb(const Group& other) {
    subject.buckets.insert(subject.buckets.end(), other.subject.buckets.begin(),
                           other.subject.buckets.end());
    types.insert(other.types.begin(), other.types.end());
  }
};

/// Gives each unit that an expectation's metric names a bucket of its own.
std::vector<Group> single_out_units(Setup& setup, const Input& expectations) {
  Scenario& scenario = setup.scenario();
  std::vector<Group> groups;
  for (const Input& entry : expectations.items()) {
    const Value* metric = entry.value().find("metric");
    if (metric == nullptr) continue;
    const std::string name = metric->as_text().substr(0, metric->as_text().find('.'));
    const bool known = std::any_of(groups.begin(), groups.end(),
                                   [&](const Group& g) { return g.subject.name == name; });
    if (known || name.find('#') == std::string::npos) continue;
    const Value text = Value::text(name, metric->where());
    Identity& identity = scenario.identities[setup.units(Input(text, "metric")).front().raw()];
    identity.bucket = scenario.metrics.buckets++;
    groups.push_back({{name, {identity.bucket}}, {identity.type}});
  }
  return groups;
}

Group own_units(const Scenario& scenario, std::uint32_t spawn) {
  Group group{{scenario.spawns[spawn].name, {own_bucket(spawn)}}, {}};
  for (const UnitId unit : scenario.spawns[spawn].units) {
    const Identity& identity = scenario.identities[unit.raw()];
    group.types.insert(identity.type);
    if (identity.bucket != own_bucket(spawn)) group.subject.buckets.push_back(identity.bucket);
  }
  return group;
}

Group summons_of(const Scenario& scenario, std::uint32_t spawn, const Group& owners) {
  Group group{{"", {summons_bucket(spawn)}}, {}};
  std::vector<TypeId> unvisited(owners.types.begin(), owners.types.end());
  while (!unvisited.empty()) {
    const UnitType& type = scenario.types[unvisited.back()];
    unvisited.pop_back();
    const auto visit = [&](const SkillDef& skill) {
      if (skill.kind == SkillKind::summon && group.types.insert(skill.summon).second) {
        unvisited.push_back(skill.summon);
      }
    };
    for (const Symbol name : type.skills) visit(*scenario.skill(name));
    for (const SkillDef& skill : type.own_skills) visit(skill);
  }
  return group;
}

void declare_common_metrics(Scenario& scenario) {
  MetricPlan& plan = scenario.metrics;
  const auto declare = [&](const char* name, Measure measure = Measure::sum) {
    plan.common_metrics.push_back(plan.metrics.size());
    plan.metrics.push_back({name, plan.counters, measure});
    return Meter{plan.counters++};
  };
  if (scenario.uses.casts) {
    plan.meters.casting_time = declare("casting_ms", Measure::time);
    plan.meters.interrupts = declare("interrupts");
    plan.meters.interrupted = declare("interrupted");
    plan.meters.fizzles = declare("fizzles");
  }
  const auto any_skill = [&](auto&& holds) {
    return std::ranges::any_of(scenario.skills, holds) ||
           std::ranges::any_of(scenario.types, [&](const UnitType& type) {
             return std::ranges::any_of(type.own_skills, holds);
           });
  };
  if (any_skill([](const SkillDef& skill) { return skill.speed > 0 && !skill.model_impact; })) {
    plan.meters.projectiles = declare("projectiles");
    plan.meters.projectile_misses = declare("projectile_misses");
  }
  if (scenario.uses.grounds) plan.meters.ground_damage_taken = declare("ground_damage_taken");
  if (!scenario.triggers.empty()) {
    plan.meters.triggered_orders = declare("triggered_orders");
    plan.meters.dropped_orders = declare("dropped_orders");
  }

  const auto any_state = [&](auto&& holds) { return std::ranges::any_of(scenario.states, holds); };
  if (scenario.uses.fear) {
    plan.meters.afraid_time = declare("afraid_ms", Measure::time);
    // A model may have a reason of this name too.
    if (const std::uint32_t known = plan.reason_counter[scenario.words.fear]) {
      plan.common_metrics.push_back(plan.metric_for(known));
    } else {
      plan.reason_counter.set(scenario.words.fear, declare("reason.fear").counter);
    }
  }
  if (any_state(&StateDef::silence))
    plan.meters.silenced_time = declare("silenced_ms", Measure::time);
  if (any_state(&StateDef::is_sleep)) plan.meters.asleep_time = declare("asleep_ms", Measure::time);
  if (any_state(&StateDef::breaks_on_damage)) plan.meters.states_broken = declare("states_broken");
  if (scenario.words.absorb) plan.meters.damage_absorbed = declare("damage_absorbed");
  if (scenario.uses.reflection) plan.meters.damage_reflected = declare("damage_reflected");
  if (any_skill([](const SkillDef& skill) { return skill.knockback > 0; }))
    plan.meters.knockbacks = declare("knockbacks");
  if (any_skill([](const SkillDef& skill) { return skill.channel.ticks > 0; }))
    plan.meters.pulses = declare("pulses");
}

/// For each metric, how many have a name that comes before its own.
std::vector<std::size_t> ranks_by_name(const std::vector<MetricDef>& metrics) {
  std::vector<std::string_view> names;
  names.reserve(metrics.size());
  for (const MetricDef& metric : metrics) names.emplace_back(metric.name);
  std::ranges::sort(names);
  std::vector<std::size_t> ranks;
  ranks.reserve(metrics.size());
  for (const MetricDef& metric : metrics) {
    ranks.push_back(static_cast<std::size_t>(
        std::ranges::lower_bound(names, std::string_view(metric.name)) - names.begin()));
  }
  return ranks;
}

void add_rows(Setup& setup, const Group& group, std::size_t basic,
              const std::vector<std::size_t>& ranks) {
  MetricPlan& plan = setup.scenario().metrics;
  // By name, so that file order plays no part.
  std::vector<std::optional<std::size_t>> declared(ranks.size());
  const auto declare = [&](std::size_t metric) { declared[ranks[metric]] = metric; };
  for (const std::size_t metric : plan.common_metrics) declare(metric);
  for (const TypeId id : group.types) {
    const UnitType& type = setup.scenario().types[id];
    for (const std::size_t metric : setup.metrics_of(type.model)) declare(metric);
    for (const Symbol action : type.actions) declare(plan.metric_for(plan.action_counter[action]));
  }
  for (std::size_t metric = 0; metric < basic; ++metric)
    plan.rows.push_back({plan.subjects.size(), metric});
  for (const std::optional<std::size_t>& metric : declared) {
    if (metric) plan.rows.push_back({plan.subjects.size(), *metric});
  }
  plan.subjects.push_back(group.subject);
}

}  // namespace

std::vector<MetricDef> basic_metrics() {
  return {{"damage_dealt", Counter::damage_dealt},
          {"damage_taken", Counter::damage_taken},
          {"healing_done", Counter::healing_done},
          {"healing_received", Counter::healing_received},
          {"hits", Counter::hits},
          {"misses", Counter::misses},
          {"kills", Counter::kills},
          {"deaths", Counter::deaths},
          {"spawns", Counter::spawns},
          {"survivors", Counter::alive, Measure::present},
          {"survival_ms", Counter::alive, Measure::time_each, Counter::spawns},
          {"distance", Counter::unused, Measure::distance},
          {"target_switches", Counter::target_switches},
          {"decisions", Counter::decisions}};
}

void plan_metrics(Setup& setup, const Input& expectations) {
  Scenario& scenario = setup.scenario();
  const auto spawn_count = static_cast<std::uint32_t>(scenario.spawns.size());
  declare_common_metrics(scenario);
  scenario.metrics.buckets = own_bucket(spawn_count);
  const std::vector<Group> singles = single_out_units(setup, expectations);

  const std::vector<std::string>& faction_names = scenario.factions.names();
  Group all{{"all", {}}, {}};
  std::vector<Group> factions(faction_names.size());
  std::vector<Group> spawns;
  for (std::uint32_t spawn = 0; spawn < spawn_count; ++spawn) {
    if (setup.type_of(scenario.spawns[spawn].units.front()).prop) continue;
    const Group& own = spawns.emplace_back(own_units(scenario, spawn));
    for (const Group& part : {own, summons_of(scenario, spawn, own)}) {
      all.absorb(part);
      factions[scenario.spawns[spawn].faction].absorb(part);
    }
  }

  const std::size_t basic = basic_metrics().size();
  const std::vector<std::size_t> ranks = ranks_by_name(scenario.metrics.metrics);
  const auto add = [&](const Group& group) { add_rows(setup, group, basic, ranks); };
  add(all);
  for (std::size_t i = 0; i < factions.size(); ++i) {
    factions[i].subject.name = faction_names[i];
    if (setup.prop_faction() != i) add(factions[i]);
  }
  for (Group& spawn : spawns) {
    if (std::ranges::count(faction_names, spawn.subject.name) > 0)
      spawn.subject.name.insert(0, "spawn:");
    add(spawn);
  }
  for (const Group& single : singles) add(single);
}

}  // namespace skirmish
