#include "core/models/models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/base/text.hpp"
#include "core/models/pet/formula.hpp"
#include "core/models/pet/tables/dead_ends.hpp"
#include "core/models/pet/tables/elites.hpp"
#include "core/models/pet/tables/hirelings.hpp"
#include "core/models/pet/tables/summoning.hpp"
#include "core/models/pet/tables/type_builder.hpp"
#include "core/sim/ai/brain.hpp"

namespace skirmish::pet {
namespace {

constexpr Range any_level{0, 1000};

const char* const brawler = R"(
[skills.bite]
kind = "melee"
damage = 100

[types.brawler]
model = "pet"
hp = 1000
speed = 5
skills = ["bite"]
ai = { search_radius = 8, needs_sight = true, wander_chance = 100, animation_ms = 400 }
)";

/// An entry's key, as a value that can be read.
Value key_of(const Input& entry) { return Value::text(entry.name(), entry.value().key_where()); }

void read_profile(TableReader& table, Profile& profile) {
  profile.elite = table["elite"].choice<Elite>(profile.elite);
  profile.stated_player |= table["elite"] && profile.elite == Elite::player;
  profile.threat = table["threat"].small({0, 32'767}, profile.threat);
  profile.drain = table["drain"].small({0, 1000}, profile.drain);
}

class PetModel final : public Model {
 public:
  PetModel(Setup& setup, TableReader section)
      : setup_(setup),
        rows_(setup, section),
        type_builder_(setup, rows_, config_),
        formula_(config_),
        game_{section["difficulty"].choice<Difficulty>(Difficulty::normal)},
        animation_(setup.duration(section["animation_ms"], setup.scenario().ticks_for(600))),
        boss_tables_(section["boss"].entries()),
        target_tables_(section["targets"].entries()) {
    if (const Input type = section["game_type"]) game_.type = type.choice<GameType>();
    section.finish();
    declare_words(setup);
    for (const Input& entry : boss_tables_) read_boss(entry);
  }

  void read_type(facade::Setup& setup, TypeId id, TableReader& ai, UnitType& type) override {
    Draft& draft = drafts_.emplace_back();
    Recipe& recipe = draft.recipe;
    recipe.body.type = id;
    recipe.body.animation = setup.duration(ai["animation_ms"], animation_);
    recipe.body.reach = 3 * one_tile;
    recipe.game = {ai["difficulty"].choice<Difficulty>(game_.difficulty), game_.type};
    TypeConfig& type_config = type_builder_.begin(recipe, type, formula_);
    recipe.caster.level = type.stated_level.value_or(1);
    if (const Input name = ai["boss"]) draft.boss = name;
    recipe.has_boss = draft.boss.has_value();
    if (Boss* boss = draft.boss ? boss_named(draft.boss->text()) : nullptr) {
      boss->has_pets = true;
      draft.master = *boss;
    }
    recipe.caster.boss = &draft.master.caster;

    read_origin(ai, draft, type_config, type);
    if (ai["animation_ms"]) recipe.body.looks = {};
    read_gear(ai["gear"], recipe);
    type.uses_skills = type_config.generic;
    type.uses_damage = !recipe.body.monster;
    if (type_config.generic) {
      read_params(ai, type_config.params);
      read_extra_skills(ai, recipe, type_config.params);
      if (const Input kind = ai["mode_attack_type"];
          kind && type_config.params.mode_attack_type != 0 &&
          !suits_mode_attack(static_cast<AiType>(type_config.params.mode_attack_type))) {
        kind.fail("a mode attack can't have this type");
      }
      draft.use = ai["use"];
      if (const Input run = ai["run_bonus"]) type_config.run_bonus = run.small({-100, 1000});
    } else {
      ai.set_context(R"(for a monster whose AI is not GenericPet (see "generic"))");
    }
    type_builder_.settle(recipe, type);
    read_profile(ai, config_.profiles[id]);
    recipe.body.reach = ai["reach"].distance({1, limits::map_side}, recipe.body.reach);
    type_config.delay = setup.duration(ai["delay_ms"], type_config.delay);
    type_config.search_radius =
        ai["search_radius"].small({1, limits::map_side}, type_config.search_radius);
    type_config.goes_with_boss = ai["goes_with_boss"].flag(recipe.has_boss || type_config.generic);
    type_config.needs_sight = ai["needs_sight"].flag(type_config.needs_sight);
  }

  void link(facade::Setup& handle) override {
    Setup& setup = behind(handle);
    Scenario& scenario = setup.scenario();
    for (Draft& draft : drafts_)
      type_builder_.finish(draft.recipe, draft.use ? &*draft.use : nullptr);
    config_.profiles.resize(scenario.types.size());
    for (const Input& entry : target_tables_) {
      TableReader table(entry, "in d2.targets");
      for (const TypeId type : setup.types_called(Input(key_of(entry), "type")))
        read_profile(table, config_.profiles[type]);
      table.finish();
    }
    for (std::size_t id = 0; id < scenario.types.size(); ++id) {
      Profile& profile = config_.profiles[id];
      if (config_.type_config(static_cast<TypeId>(id)) == nullptr)
        profile.rules = rules_of(rows_, game_);
      if (profile.base_life == 0) profile.base_life = scenario.types[id].hp;
      scenario.types[id].immunities.stun |= profile.is_boss() || profile.immobile;
    }
    for (const Input& entry : boss_tables_) {
      (void)setup.units(Input(key_of(entry), "boss"));
      if (!bosses_[entry.name()].has_pets)
        rows_.warn(entry.where(), "no-effect",
                   "this changes nothing, as no type has the boss " + quote(entry.name()));
    }
    scenario.masters.resize(scenario.identities.size());
    for (const Draft& draft : drafts_) {
      if (draft.boss) assign_bosses(setup, draft, *draft.boss);
    }
    warn_of_rivals(scenario);
    form_squads(setup);
    rows_.finish();
    drafts_.clear();
  }

  void prune(Value& section) const override { rows_.prune(section); }

  void describe(const facade::Scenario& scenario, TypeId type, Value& sheet) const override {
    fill_sheet(config_, behind(scenario), type, sheet);
  }

  [[nodiscard]] bool may_give(const facade::Scenario& scenario, Symbol reason) const override {
    return is_possible(config_, behind(scenario), reason);
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  struct Boss {
    Caster caster;
    bool has_level = false;
    bool has_pets = false;
  };
  struct Draft {
    Recipe recipe;
    Boss master;
    std::optional<Input> boss;
    std::optional<Input> use;
    std::optional<int> cap;  // Of the skill that summons it.
  };

  void declare_words(Setup& setup) {
    const auto reason = [&](const char* name) { return setup.reason(name); };
    config_.reasons = {reason("warp"),          reason("close_distance"),
                       reason("follow_cursor"), reason("boss_warped"),
                       reason("push"),          reason("ambient"),
                       reason("idle"),          reason("approach"),
                       reason("back_off"),      reason("repeat"),
                       reason("fallback"),      reason("teleport_away"),
                       reason("simple_attack"), reason("simple_chase"),
                       reason("simple_idle"),   {}};
    for (std::size_t i = 0; i < config_.reasons.skill.size(); ++i) {
      if (!is_never_used(static_cast<AiType>(i)))
        config_.reasons.skill[i] = setup.reason(choices(AiType{})[i]);
    }
    config_.states = {setup.ai_state("idle"), setup.ai_state("follow"),
                      setup.ai_state("reposition"), setup.ai_state("fight")};
    setup.share_of_state("idle_share", config_.states.idle);
    config_.meters = {setup.meter("boss_distance", Measure::mean),
                      setup.meter("warps", Measure::sum),
                      setup.meter("first_attack_ms", Measure::time_each, {Counter::spawns})};
    config_.follow_event = setup.event("follow");
    for (std::size_t i = 0; i < attempt_names.size(); ++i)
      config_.attempts[i] = setup.scenario().symbols.intern(attempt_names[i]);
  }

  [[nodiscard]] Row skill_keyed(const Input& entry) {
    return rows_.get("skills", entry.name(), entry.value().key_where());
  }

  void read_boss(const Input& entry) {
    TableReader table(entry, "for a boss");
    bosses_[entry.name()].has_level = static_cast<bool>(table["level"]);
    Caster& boss = bosses_[entry.name()].caster;
    boss.level = table["level"].small({1, any_level.high}, 1);
    const int bonus = table["skill_bonus"].small(any_level, 0);
    for (const Input& skill : table["skills"].entries()) {
      const int level = skill.small(any_level);
      const Row row = skill_keyed(skill);
      boss.skills[lowercase(row.name())] = {level > 0 ? level + bonus : 0, level};
      if (level > 0 && row.has("passivestate") && row.has("auraevent1")) {
        rows_.warn(
            skill.where(), approximated,
            fmt::format("{} is approximated: the boss does not react to {} by auraeventfunc {}",
                        quote(row.name()), row.text("auraevent1"), row["auraeventfunc1"]));
      }
    }
    for (const Input& stat : table["stats"].entries()) {
      boss.stats[lowercase(stat.name())] = stat.small({-limits::amount, limits::amount});
    }
    table.finish();
    add_passives_for_summons(rows_, boss);
  }

  /// Reads which row of monstats.txt it is, if any, and which skill has summoned it.
  void read_origin(TableReader& ai, Draft& draft, TypeConfig& type_config, UnitType& type) {
    const Input monster_name = ai["monster"];
    const Input skill_name = ai["summon"];
    const Input hireling_id = ai["hireling"];
    if ((monster_name && skill_name) || (hireling_id && (monster_name || skill_name)))
      (skill_name ? skill_name : hireling_id)
          .fail(R"(give only one of "monster", "summon" and "hireling")");

    std::optional<LearnedSkill> skill;
    std::optional<Hireling> hireling;
    std::optional<int> level = type.stated_level;
    Row row;
    if (skill_name) {
      skill.emplace(read_summoning(skill_name, ai["level"], draft.master));
      row = rows_.get("monstats", skill->row().text("summon"), skill->row().where("summon"));
      level = level.value_or(summon_level(*skill, std::min(draft.master.caster.level, 99)));
    } else if (hireling_id) {
      if (!level && !draft.master.has_level)
        hireling_id.fail(
            R"(a mercenary needs a "level" in its type, or a boss that has one in [d2.boss])");
      level = level.value_or(draft.master.caster.level);
      row = hireling.emplace(rows_, hireling_id.small({0, 1'000'000}), *level, hireling_id.where())
                .monster();
    } else if (monster_name) {
      row = rows_.get("monstats", monster_name.text(), monster_name.where());
    }
    const Rank rank = read_rank(ai, row);
    if (!row) return;

    Recipe& recipe = draft.recipe;
    Profile& profile = config_.profiles[recipe.body.type];
    profile.elite = rank.elite;
    profile.mercenary = hireling.has_value();
    Monster monster(rows_, row, recipe.game, level);
    monster.gain_levels(rank.levels());
    type_config.generic = ai["generic"].flag(has_generic_ai(row));
    type_builder_.take_monster(monster, recipe, type);
    make_elite(rows_, rank, profile.rules, recipe, type);
    if (hireling) {
      hireling->equip(profile.rules, recipe, type);
      type_config.lineage.comes_along =
          rows_.involve(rows_.find("pettype", "hireable"))["warp"] != 0;
    }
    if (skill) draft.cap = type_builder_.take_summoning(*skill, recipe, type);
  }

  /// The summoning skill, as the boss has it.
  LearnedSkill read_summoning(const Input& name, const Input& level, Boss& boss) {
    const Row row = rows_.get("skills", name.text(), name.where());
    if (row.text("summon").empty()) name.fail(quote(row.name()) + R"( has no "summon" cell)");
    const bool listed = boss.caster.skills.contains(lowercase(row.name()));
    SkillLevel& known = boss.caster.skills[lowercase(row.name())];
    if (!level && listed && known.total == 0) name.fail("the boss has this skill at level 0");
    if (level || !listed) known.total = known.base = level.small({1, any_level.high}, 1);
    // Unless it is given, the lowest level at which the boss could have the skill.
    if (!boss.has_level) boss.caster.level = std::clamp(row["reqlevel"], 1, 99) + known.base - 1;
    return {rows_, row, known, boss.caster};
  }

  void read_gear(const Input& gear, Recipe& recipe) {
    if (!gear) return;
    declare_ailments(setup_, config_);
    recipe.has_gear = true;
    const std::vector<std::string> names = simulated_stats();
    Bonuses bonuses;
    for (const Input& stat : gear.entries()) {
      if (std::ranges::count(names, stat.name()) == 0) {
        throw InputError(stat.value().key_where(),
                         fmt::format("{} is not a stat that is simulated{}", quote(stat.name()),
                                     suggestion(stat.name(), names)));
      }
      bonuses.add(stat.name(), stat.small({-limits::amount, limits::amount}));
    }
    bonuses.add_to(recipe.caster);
  }

  /// The table of the unit, or else of its spawn.
  [[nodiscard]] Boss* boss_named(const std::string& name) {
    for (const std::string& key : {name, name.substr(0, name.find('#'))}) {
      if (const auto found = bosses_.find(key); found != bosses_.end()) return &found->second;
    }
    return nullptr;
  }

  void read_extra_skills(TableReader& ai, Recipe& recipe, const Params& params) {
    for (const Input& skill : ai["skills"].entries()) {
      KnownSkill& known = recipe.learn(skill_keyed(skill), KnownSkill::Source::other);
      known.level = skill.small(any_level);
      if (known.source == KnownSkill::Source::other &&
          params.gather_type == Params::monstats_skills && known.row["aitype"] != 0) {
        rows_.warn(skill.where(), "not-gathered",
                   quote(skill.name()) + " is not gathered, as " + only_monstats_skills);
      }
    }
    TableReader items(ai["items"], "for a pet's items");
    recipe.item_bonus = items["all_skills"].small(any_level, 0);
    for (const Input& skill : items["skills"].entries()) {
      KnownSkill& known = recipe.learn(skill_keyed(skill), KnownSkill::Source::item);
      (known.source == KnownSkill::Source::item ? known.level : known.item_bonus) =
          skill.small(any_level);
    }
    for (const Input& skill : items["charged"].entries()) {  // No gather type takes these.
      (void)skill_keyed(skill);
      (void)skill.small(any_level);
    }
    items.finish();
  }

  /// Deals the type's units out among the units of its boss's spawn.
  void assign_bosses(Setup& setup, const Draft& draft, const Input& name) {
    Scenario& scenario = setup.scenario();
    const std::vector<UnitId> bosses = setup.units(name);
    std::size_t count = 0;
    for (std::size_t raw = 1; raw < scenario.identities.size(); ++raw) {
      if (scenario.identities[raw].type != draft.recipe.body.type) continue;
      const UnitId pet = UnitId::from_raw(raw);
      const UnitId boss = bosses[count++ % bosses.size()];
      for (UnitId above = boss; above; above = scenario.masters[above.raw()]) {
        if (above == pet) name.fail(quote(scenario.unit_name(pet)) + " would be its own boss");
      }
      if (scenario.factions.enemies(scenario.identities[raw].faction)
              .contains(scenario.identities[boss.raw()].faction)) {
        name.fail(quote(scenario.unit_name(pet)) + " is of a faction that attacks its boss's");
      }
      scenario.masters[raw] = boss;
      config_.pets[boss].push_back(pet);
    }
    const std::size_t each = (count + bosses.size() - 1) / bosses.size();
    if (draft.cap && each > static_cast<std::size_t>(*draft.cap)) {
      rows_.warn(name.where(), "over-petmax",
                 fmt::format("{} has {} of these pets, but their skill's petmax is {}",
                             quote(name.text()), each, *draft.cap));
    }
  }

  /// The game lets a boss keep only one pet type of a group.
  void warn_of_rivals(const Scenario& scenario) {
    for (const auto& [boss, pets] : config_.pets) {
      std::map<int, TypeId> firsts;
      for (const UnitId pet : pets) {
        const TypeId type = scenario.identities[pet.raw()].type;
        const Lineage& lineage = config_.type_config(type)->lineage;
        const TypeId first = firsts.emplace(lineage.group, type).first->second;
        if (lineage.group == 0 || config_.type_config(first)->lineage.pet_type == lineage.pet_type)
          continue;
        rows_.warn(scenario.types[type].where, "over-petmax",
                   fmt::format("{} has both {} and {}, but their pet types are of one group",
                               quote(scenario.unit_name(boss)), quote(scenario.types[first].name),
                               quote(scenario.types[type].name)));
      }
    }
  }

  void form_squads(Setup& setup) {
    BigVector<Identity>& identities = setup.scenario().identities;
    const std::vector<UnitId>& masters = setup.scenario().masters;
    for (auto& [boss, pets] : config_.pets) {
      std::sort(pets.begin(), pets.end());
      UnitId top = boss;
      while (masters[top.raw()]) top = masters[top.raw()];
      for (const UnitId pet : pets) identities[pet.raw()].squad = identities[top.raw()].squad;
    }
    // Pets that mind each other's targets must think in turn, whoever their boss is.
    std::set<UnitId> swarming;
    for (std::size_t raw = 1; raw < identities.size(); ++raw) {
      const TypeConfig* type_config = config_.type_config(identities[raw].type);
      if (type_config != nullptr && type_config->swarms()) swarming.insert(identities[raw].squad);
    }
    for (Identity& identity : identities) {
      if (swarming.contains(identity.squad)) identity.squad = *swarming.begin();
    }
  }

  Setup& setup_;  // It serves only until `link`.
  Config config_;
  Rows rows_;
  TypeBuilder type_builder_;
  D2Formula formula_;
  Game game_;
  Tick animation_;

  // These point into the document, and serve only until `link`.
  std::vector<Input> boss_tables_;
  std::vector<Input> target_tables_;
  std::map<std::string, Boss> bosses_;
  std::deque<Draft> drafts_;
};

}  // namespace

ModelKind model_kind() {
  return {"pet",
          "d2",
          [](facade::Setup& setup, const Input& section) {
            return std::make_unique<PetModel>(behind(setup), TableReader(section, "in [d2]"));
          },
          brawler,
          "",
          {"projectiles", "unattackable"}};
}

}  // namespace skirmish::pet
