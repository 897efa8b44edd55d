#include "core/models/models.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/models/script/config.hpp"
#include "core/scenario/load/setup.hpp"

namespace skirmish::script {
namespace {

void read_cast(Setup& setup, TableReader& order, std::span<const UnitId> units, Command& command) {
  const SkillDef& skill = setup.skill(order["skill"]);
  const UnitType& type = setup.type_of(units.front());
  if (std::count(type.skills.begin(), type.skills.end(), skill.name) == 0) {
    order["skill"].fail("the type " + quote(type.name) +
                        " does not list this among its \"skills\"");
  }
  command.skill = &skill;
  const Input target = order["target"];
  const Input to = order["to"];
  const bool aims_at_place =
      skill.radius > 0 || skill.kind == SkillKind::summon || skill.kind == SkillKind::teleport;
  if (to && target) to.fail(R"(give "target" or "to", not both)");
  if (to && !aims_at_place) to.fail(R"(this skill has no radius, so it needs a "target")");
  if (to || (!target && skill.kind == SkillKind::teleport)) {
    command.points = {setup.floor(to)};
  } else if (target || (skill.is_hostile() && !aims_at_place) || skill.transfer_percent > 0) {
    command.targets = setup.units(target);
  }
}

/// A spawn's name comes before a type's.
Focus read_focus(Setup& setup, const Input& name) {
  const Scenario& scenario = setup.scenario();
  if (std::ranges::count(scenario.spawns, name.text(), &Spawn::name) == 0 &&
      std::ranges::count(scenario.types, name.text(), &UnitType::shown_name) > 0)
    return {{}, setup.types_called(name)};
  return {setup.units(name), {}};
}

/// The keys that the order's verb has read, as words.
std::string arguments(const TableReader& order) {
  std::string words;
  for (const char* key : {"skill", "target", "to", "points"}) {
    const Value* value = order.peek(key);
    if (value != nullptr)
      words += " " + (value->is(Value::Kind::text) ? value->as_text() : print_inline(*value));
  }
  return words;
}

/// The first `listed` rules are those of `ai.priorities`.
void derive(TypeConfig& own, std::size_t listed) {
  const std::span<const SkillRule> rules = own.priorities.rules;
  for (const SkillRule& rule : rules) {
    if (rule.skill->is_hostile()) own.range = std::max(own.range, rule.skill->range);
    own.has_attack |= rule.skill->is_attack();
  }
  if (own.range == 0) {
    for (const SkillRule& rule : rules.first(listed)) {
      if (rule.on == SkillRule::Whom::target && rule.pick == SkillRule::Pick::target)
        own.range = std::max(own.range, rule.skill->range);
    }
  }
  own.watches = own.range == 0 && std::ranges::any_of(rules, &SkillRule::asks_about_target);
  own.is_single_minded = !own.priorities.spares_sleepers && own.role == Role::none &&
                         own.focus.empty() && own.keep_distance == 0 &&
                         own.priorities.is_one_attack() && own.reaction == never;
  own.reads_lives = own.priorities.reads_lives() || !own.focus.empty();
}

class ScriptModel final : public Model {
 public:
  explicit ScriptModel(Setup& setup) {
    config_.reasons = {
        setup.reason("no_order"), setup.reason("move"),        setup.reason("patrol"),
        setup.reason("arrived"),  setup.reason("blocked"),     setup.reason("chase"),
        setup.reason("in_range"), setup.reason("cast"),        setup.reason("no_mana"),
        setup.reason("no_enemy"), setup.reason("target_gone"), setup.reason("priority"),
        setup.reason("kite"),     setup.reason("assist")};
    if (setup.scenario().uses.grounds) config_.step_out = setup.reason("step_out");
    if (std::ranges::any_of(setup.scenario().states, &StateDef::silence))
      config_.silenced = setup.reason("silenced");
    config_.states = {setup.ai_state("idle"), setup.ai_state("move"), setup.ai_state("fight"),
                      setup.ai_state("cast")};
    setup.scenario().uses.sleep = true;
    config_.fight = setup.scenario().symbols.intern("fight");
    config_.commands[config_.fight] = {Verb::fight};
  }

  void read_type(facade::Setup& handle, TypeId id, TableReader& ai, UnitType& type) override {
    Setup& setup = behind(handle);
    config_.type_config.resize(id + 1U);
    TypeConfig& type_config = config_.type_config[id];
    type_config.period =
        setup.scenario().ticks_for(ai["period_ms"].integer({1, limits::duration_ms}, 200));
    type_config.sight = ai["sight_range"].distance({1, limits::map_side}, 0);
    const bool summoned = std::ranges::any_of(setup.scenario().skills, [&](const SkillDef& skill) {
      return skill.kind == SkillKind::summon && skill.summon == id;
    });
    type_config.role = ai["role"].choice<Role>(Role::none);
    type_config.keep_distance = ai["keep_distance"].distance(
        {0, limits::map_side}, type_config.role == Role::kiter ? 5 * one_tile : 0);
    constexpr std::int64_t usual_reaction_ms = 500;
    type_config.reaction = setup.duration(
        ai["reaction_ms"],
        type_config.role != Role::none ? setup.scenario().ticks_for(usual_reaction_ms) : never);
    drafts_.push_back({id, ai["priorities"], ai["focus"]});
    type.avoids_ground = type_config.reaction != never;
    type.thinks_while_casting = true;
    type.tanks = type_config.role == Role::tank;
    type_config.fights =
        ai["fight"].flag(summoned || type_config.role != Role::none || ai["focus"]);
    type.hears = notice_mask(NoticeKind::target_lost, NoticeKind::walk_ended);
  }

  void link(facade::Setup& handle) override {
    Setup& setup = behind(handle);
    constexpr Distance party_range = 40 * one_tile;
    const Scenario& scenario = setup.scenario();
    config_.type_config.resize(scenario.types.size());
    for (const auto& [id, priorities, focus] : drafts_) {
      TypeConfig& type_config = config_.type_config[id];
      for (const Input& name : focus.one_or_more())
        type_config.focus.push_back(read_focus(setup, name));
      const bool plain = type_config.role == Role::none && !priorities;
      type_config.priorities = {
          read_skill_rules(setup, scenario.types[id], priorities, {.attacks_only = plain}),
          party_range, std::ranges::any_of(scenario.states, &StateDef::is_sleep)};
      derive(type_config, priorities.items().size());
    }
    for (std::size_t raw = 1; raw < scenario.identities.size(); ++raw) {
      if (config_.type_config[scenario.identities[raw].type].role == Role::tank)
        config_.tanks.push_back(UnitId::from_raw(raw));
    }
  }

  [[nodiscard]] std::vector<std::string> verbs() const override {
    return {"stop", "move", "patrol", "attack", "fight", "cast"};
  }

  std::size_t read_order(facade::Setup& handle, std::size_t verb, TableReader& order,
                         std::span<const UnitId> units) override {
    Setup& setup = behind(handle);
    Command command{static_cast<Verb>(verb)};
    const UnitType& type = setup.type_of(units.front());
    if (command.verb == Verb::move) command.points = {setup.floor(order["to"])};
    if (command.verb == Verb::patrol) {
      const Input points = order["points"];
      if (setup.points(points).size() < 2) points.mismatch("at least two points, [[x, y], [x, y]]");
      for (const Input& point : setup.points(points)) command.points.push_back(setup.floor(point));
    }
    if (command.verb == Verb::attack) command.targets = setup.units(order["target"]);
    if (command.verb == Verb::cast) read_cast(setup, order, units, command);
    const auto is_ordered = [&](UnitId unit) { return std::ranges::binary_search(units, unit); };
    const bool needs_another = command.verb == Verb::attack ||
                               (command.skill != nullptr && (command.skill->is_hostile() ||
                                                             command.skill->transfer_percent > 0));
    if (needs_another && std::ranges::any_of(command.targets, is_ordered))
      order["target"].fail("a unit can't be its own target");
    const TypeConfig& type_config =
        config_.type_config[setup.scenario().identities[units.front().raw()].type];
    if ((command.verb == Verb::attack || command.verb == Verb::fight) &&
        type_config.priorities.rules.empty()) {
      order["do"].fail("the type " + quote(type.name) +
                       " has no melee, ranged or area skill to fight with");
    }
    if (command.verb == Verb::stop) return Symbol().raw();

    const Symbol name = setup.scenario().symbols.intern(verbs()[verb] + arguments(order));
    config_.commands[name] = std::move(command);
    return name.raw();
  }

  [[nodiscard]] bool may_give(const facade::Scenario& scenario, Symbol reason) const override {
    const auto& reasons = config_.reasons;
    const auto is_ordered = [&](Verb verb) {
      return std::ranges::any_of(config_.commands,
                                 [&](const auto& named) { return named.second.verb == verb; });
    };
    const auto any_type = [&](auto&& holds) {
      return std::ranges::any_of(config_.type_config, holds);
    };
    if (reason == reasons.move || reason == reasons.arrived) return is_ordered(Verb::move);
    if (reason == reasons.blocked)
      return is_ordered(Verb::move) ||
             any_type([](const TypeConfig& type) { return type.priorities.spares_sleepers; });
    if (reason == reasons.patrol) return is_ordered(Verb::patrol);
    if (reason == reasons.cast) return is_ordered(Verb::cast);
    if (reason == reasons.target_gone) return is_ordered(Verb::cast) || is_ordered(Verb::attack);
    const auto any_skill = [&](auto&& holds) {
      return std::ranges::any_of(drafts_, [&](const Draft& draft) {
        return std::ranges::any_of(behind(scenario).types[draft.type].skills, [&](Symbol name) {
          return holds(*behind(scenario).skill(name));
        });
      });
    };
    if (reason == reasons.priority)
      return any_skill([](const SkillDef& skill) { return !skill.is_attack(); });
    if (reason == reasons.no_mana)
      return any_skill([](const SkillDef& skill) { return skill.cost > 0; });
    if (reason == reasons.kite)
      return any_type([](const TypeConfig& type) { return type.keep_distance > 0; });
    if (reason == reasons.assist)
      return any_type([](const TypeConfig& type) { return type.role != Role::none; });
    return true;
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  /// What must wait until skills and spawns are known. It points into the document.
  struct Draft {
    TypeId type;
    Input priorities;
    Input focus;
  };

  Config config_;
  std::vector<Draft> drafts_;
};

}  // namespace

ModelKind model_kind() {
  return {"script", "",
          [](facade::Setup& setup, const Input& /*section*/) {
            return std::make_unique<ScriptModel>(behind(setup));
          },
          ""};
}

}  // namespace skirmish::script
