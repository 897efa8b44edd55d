#include <fmt/core.h>

#include "core/models/automata/decision.hpp"

namespace skirmish::automata {
namespace {

constexpr int help_range = 6;

bool below_percent(const World& world, UnitId unit, std::int64_t percent) {
  return world.hp(unit) * 100 < percent * world.type(unit).hp;
}

/// Servers don't ask whether a member lives.
bool can_be_chosen(const Decision& decision, UnitId member) {
  const Status status = decision.world.status(member);
  return status == Status::alive ||
         (!decision.runs(Evaluator::spec) && (status == Status::dead || status == Status::gone));
}

UnitId webzen_heal_candidate(const Decision& decision, int range) {
  if (decision.type_config.group == nullptr) return {};
  const World& world = decision.world;
  UnitId weakest;
  std::int64_t least = 60;
  for (const UnitId member : decision.type_config.group->members) {
    std::int64_t percent = world.hp(member) * 100 / (world.type(member).hp + 1);
    if (member == decision.self && percent < 60) percent = 1;
    if (percent < least && can_be_chosen(decision, member) &&
        nearer_than(decision.here, world.tile(member), range + 1)) {
      weakest = member;
      least = percent;
    }
  }
  return weakest;
}

/// Nothing for the types that Webzen's servers judge as others do.
std::optional<bool> holds_for_webzen(const Decision& decision, const Rule& rule) {
  const std::int64_t hp = decision.world.hp(decision.self);
  const auto can_heal = [&] {
    return decision.type_config.group != nullptr && decision.type_config.group->number != 0 &&
           webzen_heal_candidate(decision, help_range - 1);
  };
  switch (rule.type) {
    case Transition::out_enemy:
      return decision.target && !nearer_than(decision.here, decision.world.tile(decision.target),
                                             decision.type_config.attack_range + 1);
    case Transition::dec_hp:
      return hp < rule.value;
    case Transition::dec_hp_per:
      return hp < decision.world.type(decision.self).hp *
                      std::clamp<std::int64_t>(rule.value, 0, 100) / 100;
    case Transition::group_summon:
      return (summon_candidate(decision) && decision.type_config.group->number != 0) || can_heal();
    case Transition::group_heal:
      return can_heal();
    case Transition::support_heal:
      return false;
    default:
      return std::nullopt;
  }
}

/// Nothing for the types that depend on more.
std::optional<bool> holds_at(Reach reach, Transition type) {
  switch (type) {
    case Transition::no_enemy:
      return reach == 0;
    case Transition::in_enemy:
      return (reach & within_range) != 0;
    case Transition::out_enemy:
      return (reach & beyond_range) != 0;
    case Transition::immediately:
      return true;
    default:
      return std::nullopt;
  }
}

bool holds(Decision& decision, const Rule& rule) {
  if (decision.runs(Evaluator::webzen)) {
    if (const std::optional<bool> verdict = holds_for_webzen(decision, rule)) return *verdict;
  }
  const World& world = decision.world;
  const UnitId target = decision.target;
  switch (rule.type) {
    case Transition::dec_hp:
      return world.hp(decision.self) <= rule.value;
    case Transition::dec_hp_per:
      return world.hp(decision.self) * 100 <= rule.value * world.type(decision.self).hp;
    case Transition::agro_up:
      return target && decision.aggro >= rule.value;
    case Transition::agro_down:
      return target && decision.aggro <= rule.value;
    case Transition::group_summon:
      return static_cast<bool>(summon_candidate(decision));
    case Transition::group_heal:
      return static_cast<bool>(group_heal_candidate(decision, rule.value));
    case Transition::support_heal:
      return static_cast<bool>(support_candidate(decision, rule.value));
    default:
      return holds_at(decision.reach, rule.type).value_or(false);
  }
}

void trace_rule(const Decision& decision, const Rule& rule, const char* verdict) {
  const Symbols& symbols = decision.world.scenario().symbols;
  Candidate& candidate = decision.thinker.trace()->candidates.emplace_back(Candidate{
      "rule", fmt::format("{} ({} to {})", symbols.name(rule.name), symbols.name(rule.reason),
                          choices(State{})[static_cast<std::size_t>(rule.next)])});
  candidate.terms = {{"rate", rule.rate}};
  if (rule.value >= 0) candidate.terms.push_back({"value", rule.value});
  if (rule.type == Transition::in_enemy || rule.type == Transition::out_enemy)
    candidate.terms.push_back({"attack range", decision.type_config.attack_range});
  if (rule.type == Transition::dec_hp_per)
    candidate.terms.push_back({"life percent", decision.world.hp(decision.self) * 100 /
                                                   decision.world.type(decision.self).hp});
  candidate.verdict = verdict;
}

}  // namespace

SureRules find_sure_rules(const Automaton& automaton) {
  SureRules sure{};
  for (std::size_t state = 0; state < state_count; ++state) {
    for (Reach reach = 0; reach < sure[state].size(); ++reach) {
      const auto first = std::ranges::find_if(automaton[state], [&](const Rule& rule) {
        return holds_at(reach, rule.type).value_or(true);
      });
      if (first != automaton[state].end() && holds_at(reach, first->type) && first->rate == 100 &&
          !first->hidden)
        sure[state][reach] = &*first;
    }
  }
  return sure;
}

const Rule* first_to_fire(Decision& decision, const std::vector<Rule>& rules) {
  const bool traced = decision.thinker.trace() != nullptr;
  std::uint64_t rolls = 0;
  for (const Rule& rule : rules) {
    const char* loss = nullptr;
    if (rule.hidden && !decision.runs(Evaluator::spec)) {
      loss = "a server never tries it";
    } else if (!holds(decision, rule)) {
      loss = "its condition does not hold";
    } else if (rule.rate != 100) {
      Dice dice = decision.world.dice(decision.self, "transition").fork(rolls++);
      if (decision.thinker.roll(dice, 100, "TransitionRate") >= rule.rate)
        loss = "its roll was not below its rate";
    }
    if (traced) [[unlikely]] {
      trace_rule(decision, rule, loss != nullptr ? loss : "chosen");
      for (const Rule* later = &rule; loss == nullptr && later != &rules.back();)
        trace_rule(decision, *++later, "an earlier rule fired");
    }
    if (loss == nullptr) return &rule;
  }
  return nullptr;
}

UnitId summon_candidate(const Decision& decision) {
  if (decision.type_config.group == nullptr) return {};
  for (const UnitId member : decision.type_config.group->members) {
    const Status status = decision.world.status(member);
    if ((status == Status::dead || status == Status::gone) &&
        decision.config.type_config(decision.world.type_id(member))->returns) {
      return member;
    }
  }
  return {};
}

UnitId group_heal_candidate(const Decision& decision, std::int64_t percent) {
  if (decision.runs(Evaluator::webzen)) return webzen_heal_candidate(decision, help_range);
  if (decision.type_config.group == nullptr) return {};
  for (const UnitId member : decision.type_config.group->members) {
    if (member != decision.self && can_be_chosen(decision, member) &&
        below_percent(decision.world, member, percent) &&
        nearer_than(decision.here, decision.world.tile(member), help_range + 1))
      return member;
  }
  return {};
}

UnitId support_candidate(Decision& decision, std::int64_t percent) {
  // The servers make an exception of these classes.
  if (decision.type_config.monster_class >= 524 && decision.type_config.monster_class <= 528)
    return {};
  const World& world = decision.world;
  const auto weaker = [&](UnitId a, UnitId b) {
    return std::pair(world.hp(a) * world.type(b).hp, a) <
           std::pair(world.hp(b) * world.type(a).hp, b);
  };
  const int bound = decision.runs(Evaluator::muemu) ? help_range : help_range + 1;
  UnitId weakest;
  for (const UnitId other :
       decision.thinker.near(decision.here, help_range, world.friends_of(decision.self))) {
    if (decision.config.type_config(world.type_id(other)) != nullptr && other != decision.self &&
        nearer_than(decision.here, world.tile(other), bound) &&
        below_percent(world, other, percent) && (!weakest || weaker(other, weakest))) {
      weakest = other;
    }
  }
  return weakest;
}

}  // namespace skirmish::automata
