// A user's program that makes every call in docs/api.md. With arguments, it is Skirmish's command
// line with two more models. Without any, it runs a fight of those models and checks the answers.
#include <iostream>
#include <skirmish/model.hpp>
#include <skirmish/run.hpp>
#include <skirmish/skirmish.hpp>
#include <source_location>

using namespace skirmish;

namespace {

constexpr const char* toml = R"(
ticks = 300
map.size = [20, 10]
factions = { town = { mine = "aggressive" }, mine = { town = "aggressive" } }
states.slow = { duration_ms = 500 }
skills.bolt = { kind = "ranged", range = 20, damage = 1, state = "slow" }
skills.rain = { kind = "area", range = 20, radius = 2, damage = 1 }
types.miner = { model = "miner", hp = 9000, tags = ["digger"], skills = ["bolt"], damage = 3, ai = { bolt = "bolt", slow = "slow" } }
spawn = [
  { name = "guards", type = "guard", faction = "town", count = 2, at = [3, 5] },
  { name = "miner", type = "miner", faction = "mine", at = [9, 5] },
  { name = "cart", model = "miner", faction = "mine", like = "miner", beside = "miner" },
]
script = [{ tick = 5, unit = "miner", do = "rest" }]
[types.guard]
model = "guard"
hp = 9000
skills = ["bolt"]
ai = { bolt = "bolt", rain = "rain", curse = "slow", home = [3, 5], ward = { size = 2 }, tags = ["a"], odds = { b = 1 } }
)";

void require(bool holds, std::source_location where = std::source_location::current()) {
  if (!holds)
    throw std::logic_error("the check in line " + std::to_string(where.line()) + " fails");
}

enum class Mood : std::uint8_t { calm, angry };
constexpr std::array<std::string_view, 2> choices(Mood /*tag*/) { return {"calm", "angry"}; }

struct GuardMind {
  Tile post;
  Mood mood = Mood::calm;
  std::vector<UnitId> foes;
  double fear = 0;

  static void fields(auto& self, auto&& field) {
    field("post", self.post);
    field("mood", self.mood);
    field("foes", self.foes);
    field("fear", self.fear);
  }
};

class Guard {
 public:
  using Mind = GuardMind;

  Guard(Setup& setup, TableReader& ai)
      : bolt_(setup.skill(ai["bolt"])),
        rain_(&setup.skill(ai["rain"])),
        curse_(setup.state(ai["curse"])),
        home_(tile_of(setup.floor(ai["home"]))),
        fight_(setup.reason("fight")),
        hunting_(setup.ai_state("hunting")),
        howl_(setup.message("howl")),
        heard_(setup.meter("heard", Measure::sum)),
        gap_(setup.meter("gap", Measure::mean)),
        alert_(setup.meter("alert_ms", Measure::time)) {
    if (bolt_.kind == SkillKind::heal) ai["bolt"].fail("this must not be a heal");
    if (!bolt_.is_attack() || !bolt_.is_hostile()) ai["bolt"].mismatch("an attack");
    require(bolt_.name && bolt_.cost == 0 && bolt_.range / one_tile == 20 && rain_->radius > 0);
    setup.warn(ai["home"].where(), "note", "the guard has a home");
    read_keys(ai);
  }

  void think(Agent& agent, Mind& mind) const {
    mind.post = home_;
    mind.foes = agent.enemies(20);
    const auto rate = [&](UnitId unit) { return std::vector<Term>{{"life", agent.hp(unit)}}; };
    const UnitId foe = agent.best_of(mind.foes, rate);
    look(agent, foe);
    listen(agent, mind);
    move(agent, foe);
    agent.because(fight_);
    agent.remark("on guard");
    agent.set_ai_state(hunting_);
    agent.set_target(foe);
    require(agent.target() == foe && agent.ai_state_of(agent.self()) == hunting_);
    if (agent.roll("rain", 2) == 0) agent.use_at(*rain_, agent.tile(foe));
    if (agent.roll_percent("bolt", 50)) agent.use(bolt_, foe);
    agent.attack(foe);
    agent.measure(gap_.sample(std::int64_t{1000} * agent.distance_to(foe)));
    agent.think_again_in(400);
  }

 private:
  static void read_keys(TableReader& ai) {
    const Range span = ai["span"].span({0, 9}, Range{2, 5});
    require(span.low == 2 && span.high == 5 && !ai["flag"].flag(false));
    require(ai["small"].small({1, 9}, 3) == ai["integer"].integer({1, 9}, 3));
    require(ai["number"].number({1, 9}, 1.5) < ai["percent"].percent(25));
    require(ai["tiles"].tiles(8) == 8 && ai["ms"].ms(1500) == 1500);
    require(ai["text"].text("wolf") == "wolf" && ai["mood"].choice<Mood>(Mood::calm) == Mood::calm);
    require(tile_of(ai["home"].point()) == Tile{3, 5} && ai["tags"].items().size() == 1);
    require(ai["odds"].entries().at(0).name() == "b" && ai["odds"].is(Value::Kind::table));
    require(ai["tags"].one_or_more().at(0).one_of({"z", "a"}, "tag") == 1);
    TableReader inner(ai["ward"], "for a ward");
    inner.set_context("for a guard's ward");
    require(inner.peek("size") == &inner["size"].value() && inner["size"].scaled({0, 9}, 10) == 20);
    inner.finish();
  }

  void look(Agent& agent, UnitId foe) const {
    const UnitId self = agent.self();
    const Tile here = agent.tile(self);
    const Tile there = agent.tile(foe);
    require(agent.alive(foe) && !agent.alive(UnitId()) && self < foe && agent.is_enemy(foe));
    require(agent.type_name(foe) == "miner" && !agent.is_of_my_spawn(foe) && !agent.owner_of(foe));
    require(agent.life(foe) == agent.hp(foe) * 100 / agent.max_hp(foe));
    require(agent.mana(foe) == agent.max_mana(foe) && !agent.is_immune(foe, bolt_));
    require(agent.has_state(foe, curse_) == (agent.stacks(foe, curse_) == 1));
    require(agent.casting(foe) == nullptr && agent.cast_ms_left(foe) == 0);
    require(agent.shield(foe) == agent.max_shield(foe) && agent.absorb_left(foe) == 0);
    require(agent.reflect_percent(foe) == 0 && agent.bonus_against(foe, bolt_) == 0);
    require(agent.has_tag(foe, "digger") && !agent.is_channelling(foe));
    require(!agent.is_stunned(foe) && !agent.is_afraid(foe) && !agent.is_silenced(foe) &&
            !agent.is_asleep(foe));
    require(agent.is_ready(bolt_) == (agent.ms_until_ready(bolt_) == 0));
    require(agent.now_ms() == std::int64_t{agent.world().now()} * 40);
    require(agent.target_of(foe) != foe && !agent.is_walking(foe));
    require(agent.sees(foe) && agent.in_range(bolt_, foe) && !agent.can_walk_to(there));
    require(agent.distance_to_tile(there) >= axis_distance(here, there));
    require(squared_distance(stretched(signs(Tile{5, 0}), 3), Tile{1, 0} * 3) == 0);
    require(!agent.affected_by(*rain_, there).empty() && !agent.is_hazard(here));
    for (const Agent::Projectile& one : agent.projectiles(9))
      require(one.owner && one.skill != nullptr && one.aimed_at && one.at != one.bound_for);
    for (const Agent::Ground& one : agent.grounds(9))
      require(one.owner && one.skill != nullptr && one.at != here && one.ms_left > 0 &&
              one.harmful);
  }

  void listen(Agent& agent, Mind& mind) const {
    for (const Agent::Attack& attack : agent.attackers()) {
      if (agent.is_enemy(attack.by)) mind.fear += static_cast<double>(attack.damage);
    }
    for (const Agent::Message& told : agent.messages()) {
      require(told.word == howl_ && told.about == told.from && told.number == 7);
      agent.measure(heard_.add());
    }
    if (std::exchange(mind.mood, Mood::angry) == Mood::angry) return;
    agent.measure(alert_.start(0));
    agent.measure(alert_.stop(5));
    require(agent.tell(agent.friends(9).at(0), howl_, agent.self(), 7));
    require(agent.tell_friends(9, howl_, agent.self(), 7) == 1);
  }

  void move(Agent& agent, UnitId foe) const {
    agent.stop_casting();
    require(!agent.step_out());
    agent.move_to(home_ + Tile{1, 0});
    agent.walk_to(home_ - Tile{1, 0});
    agent.follow(foe, 3);
    require(agent.flee_from(foe, 2));
    agent.halt();
    agent.stand();
  }

  const SkillDef& bolt_;
  const SkillDef* rain_;
  Symbol curse_;
  Tile home_;
  Symbol fight_;
  Symbol hunting_;
  Symbol howl_;
  Meter heard_;
  Meter gap_;
  Meter alert_;
};

class Picks final : public Formula {
 public:
  [[nodiscard]] BlowResult decide(const World& world, const Blow& blow, Dice dice) const override {
    if (blow.skill != nullptr) return standard_formula().decide(world, blow, dice);
    require(world.is_enemy(blow.attacker, blow.victim) && blow.element == Element::physical);
    if (!dice.passes(certain / 2)) return {vocabulary::miss};
    return {vocabulary::hit, dice.between(blow.damage.low, blow.damage.high)};
  }
};

struct Config {
  const SkillDef* bolt = nullptr;
  Symbol slow;
  Symbol dig;
  Symbol impact;
  Symbol digging;
  std::uint32_t rule = 0;
  Meter blows;
  Tick period = 0;
  Distance sight = 0;
};

struct MinerMind {
  std::int64_t thoughts = 0;

  static void fields(auto& self, auto&& field) { field("thoughts", self.thoughts); }
};

class MinerBrain final : public Brain {
 public:
  explicit MinerBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override { return {&minds_}; }
  std::vector<AnyTable*> tables_for_all() override { return {&marks_}; }
  void resume(const World& world) override { require(world.unit_count() == 4); }
  void enter(Listener& /*listener*/, UnitId unit, Entry /*entry*/) override {
    minds_.edit(unit) = {};
  }
  void exit(Listener& /*listener*/, UnitId unit) override { marks_.edit(unit) = {}; }
  void order(Listener& listener, UnitId unit, std::size_t order) override {
    listener.note(unit, config_.impact, {}, static_cast<std::int64_t>(order));
  }
  std::int64_t absorb(UnitId /*unit*/, std::int64_t damage) override { return damage / 2; }
  [[nodiscard]] EveryTick every_tick() const override { return {.notify = false}; }
  [[nodiscard]] bool obeys_fear() const override { return false; }
  [[nodiscard]] std::uint32_t events_heard() const override { return event_mask(vocabulary::hit); }

  void think(Thinker& thinker, std::span<const UnitId> units) override {
    for (const UnitId unit : units) {
      Intent& intent = thinker.begin(unit);
      intent.think_at = after(thinker.world().now(), config_.period);
      intent.target = look(thinker, intent.unit);
      check_world(thinker.world(), unit, intent.target);
      act(thinker, intent);
      ++minds_.edit(unit).thoughts;
    }
  }

  void advance(Stage& stage) override {
    const World& world = stage.world();
    minds_.for_each_row([&](UnitId unit) {
      require(minds_.has(unit) && minds_[unit].thoughts <= world.now() + 1);
      require(!stage.near(world.tile(unit), 0, world.friends_of(unit)).empty());
      stage.emit({.kind = EffectKind::heal, .source = unit, .target = unit, .amount = 1});
      stage.record({.kind = config_.impact, .unit = unit});
    });
  }

  void notify(Listener& listener, std::span<const Notice> notices) override {
    for (const Notice& notice : notices) {
      require(notice.kind == NoticeKind::attacked && notice.other && notice.amount >= 0);
      listener.wake(notice.unit);
      listener.wake(notice.unit, never);
    }
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::hit && event.detail == config_.dig)
        listener.measure(event.unit, config_.blows.add(1));
    }
  }

 private:
  UnitId look(Thinker& thinker, UnitId unit) const {
    const World& world = thinker.world();
    const Tile here = world.tile(unit);
    const auto enemies = world.enemies_of(unit);
    require(thinker.near(here, 20, enemies).size() == 2);
    require(thinker.in_sight(here, 20, enemies).size() == 2);
    require(thinker.in_range(here, config_.sight, enemies).size() == 2);
    const UnitId nearest = thinker.nearest_in_sight(here, config_.sight, enemies);
    require(nearest == nearest_among(world, here,
                                     thinker.in_range_and_sight(here, config_.sight, enemies),
                                     [](UnitId /*unit*/) { return true; }));
    if (auto* trace = thinker.trace()) trace->candidates.push_back(Candidate{"foe", "nearest"});
    return nearest;
  }

  void check_world(const World& world, UnitId unit, UnitId foe) const {
    const auto map = world.map();
    require(map.width() == 20 && map.height() == 10 && map.walkable(world.tile(unit)));
    require(world.seed() > 0 && world.scenario().ticks_for(41) == 2 && !world.owner(unit));
    require(world.name(UnitId::at(2)) == "miner" && world.type_id(unit) != world.type_id(foe));
    require(world.alive(unit) && world.hp(unit) <= world.type(unit).hp && world.mana(unit) == 0);
    require(length_of(world.position(unit) - centre(world.tile(unit))) < one_tile);
    require(world.stat(unit, Stat::defence) == 0 && world.strength(unit, config_.slow) <= 1);
    require(!world.afraid(unit) && !world.silenced(unit) && world.shield(unit) == 0);
    require(!world.stunned(unit) && world.target(unit) != unit);
    require(world.sees(world.tile(unit), world.tile(foe)) && !world.is_free(world.tile(foe)));
  }

  void act(Thinker& thinker, Intent& intent) const {
    const World& world = thinker.world();
    const SkillDef& bolt = *config_.bolt;
    Dice dice = world.dice(intent.unit, "dig");
    require(find_random_tile(dice, {5, 5}, 1, 1, [](Tile /*tile*/) { return true; }).has_value());
    require(dice.below(1) == 0 && intent.ai_state == Symbol());
    intent.reason = config_.digging;
    intent.rule = config_.rule;
    intent.walk({.to = world.position(intent.target)});
    intent.walk({.follow = intent.target, .reach = one_tile});
    intent.halt();
    thinker.note(config_.impact, config_.dig, 1);
    thinker.measure(config_.blows.add(0));
    if (thinker.roll(dice, 2, "dig") == 0) {
      thinker.act(config_.dig, intent.target);
      thinker.emit(
          {.kind = EffectKind::strike, .target = intent.target, .name = config_.dig, .amount = 5});
    } else if (world.can_use(intent.unit, bolt)) {
      thinker.use(bolt, intent.target, {});
    } else {
      const CastPlan plan{&bolt, intent.target, world.ready_at(intent.unit, bolt), true};
      require(cast_wait_or_chase(thinker, intent, plan, bolt.range) == CastStep::wait);
    }
  }

  const Config& config_;
  Table<MinerMind> minds_{Aspect::mind, "miner.", {"thoughts"}};
  Table<MinerMind> marks_{Aspect::behaviour, "mark."};
};

class MinerModel final : public Model {
 public:
  explicit MinerModel(Setup& setup) {
    config_.dig = setup.action("dig");
    config_.impact = setup.event("impact");
    config_.digging = setup.reason("digging");
    config_.blows = setup.meter("blows", Measure::sum);
  }

  void read_type(Setup& setup, TypeId /*id*/, TableReader& ai, UnitType& type) override {
    config_.bolt = &setup.skill(ai["bolt"]);
    config_.slow = setup.state(ai["slow"]);
    config_.rule = setup.rule("dig", ai.where());
    config_.period = setup.duration(ai["period_ms"], 5);
    config_.sight = ai["sight"].distance({1, 99}, 20 * one_tile);
    require(ai["luck"].chance(2500) == Chance{2500});
    type.hp = 100;
    type.hears = notice_mask(NoticeKind::attacked);
    type.actions = {config_.dig};
    type.uses_skills = type.uses_damage = type.armour = true;
    type.formula = &formula_;
  }
  void read_spawn(Setup& setup, TableReader& spawn) override {
    require(setup.type(spawn["like"]) == 0 && setup.units(spawn["beside"]).size() == 1);
    UnitType cart = setup.blank_type("cart");
    cart.hp = 5000;
    const TypeId id = setup.add_type(cart, spawn.where());
    setup.add_unit(id, setup.add_post({.at = centre({10, 5})}), std::nullopt);
  }
  [[nodiscard]] std::vector<std::string> verbs() const override { return {"rest"}; }
  std::size_t read_order(Setup& /*setup*/, std::size_t verb, TableReader& /*order*/,
                         std::span<const UnitId> /*units*/) override {
    return verb;
  }
  void link(Setup& setup) override { require(setup.scenario().tick_ms == 40); }
  void prune(Value& section) const override { section.erase("unused"); }
  void lint(const Scenario& /*scenario*/, Warnings& findings) const override {
    findings.push_back({{}, "note", "miners never move"});
  }
  void describe(const Scenario& /*scenario*/, TypeId /*type*/, Value& sheet) const override {
    sheet.table_at("ai").set("period", Value::integer(config_.period));
    sheet.table_at("ai").set("tools", Value::array()).append(Value::text("pick"));
  }
  [[nodiscard]] bool may_give(const Scenario& /*scenario*/, Symbol reason) const override {
    return reason == config_.digging;
  }
  [[nodiscard]] std::unique_ptr<Brain> start(const World& /*world*/) const override {
    return std::make_unique<MinerBrain>(config_);
  }

 private:
  Config config_;
  Picks formula_;
};

std::vector<ModelKind> models() {
  const auto make = [](Setup& setup, const Input& /*section*/) {
    return std::make_unique<MinerModel>(setup);
  };
  return {simple_model<Guard>("guard"), ModelKind{"miner", "", make}};
}

struct Decisions final : Observer {
  void after_tick(const Simulation& simulation) override {
    for (const Event& event : simulation.events())
      count += simulation.world().scenario().symbols.name(event.kind) == "decide" ? 1 : 0;
  }
  [[nodiscard]] bool watches_minds() const override { return true; }

  int count = 0;
};

/// Returns the run's hash.
std::uint64_t record(const std::string& file, const std::vector<std::string>& overrides) {
  Warnings warnings;
  const std::shared_ptr<const Scenario> scenario = load_scenario_text(
      toml, "mine", {.overrides = overrides, .own_models = models(), .warnings = &warnings});
  require(!warnings.empty());
  Simulation simulation(scenario, 7, 1);
  ReplayWriter replay(simulation, file);
  Decisions decisions;
  simulation.watch(decisions);
  simulation.step();
  simulation.unwatch(decisions);
  simulation.run();
  replay.finish();
  require(decisions.count == 4 && simulation.finished() && simulation.ticks() == 300);
  require(simulation.winner().empty() && find_unit(simulation.world(), "cart") == UnitId::at(3));
  require(simulation.ending() == "timeout");
  require(metrics_by_name(simulation).at("guards.heard") == 4);
  require(metrics_by_name(simulation).at("guards.alert_ms") == 2 * 5 * 40);
  return simulation.hash();
}

void play_back(const std::string& file, std::uint64_t hash) {
  ReplayReader reader(file);
  require(reader.hash() == hash && reader.seed() == 7 && reader.ticks() == 300);
  require(reader.winner().empty() && !reader.scenario().empty() && !reader.fields().empty());
  require(reader.ending() == "timeout");
  reader.seek(9);
  require(reader.advance() && reader.tick() == 10 && reader.units().size() == 4);
  require(reader.field("cart", "hp").as_integer() > 0 &&
          !reader.field("cart", "mana").as_boolean());
  require(reader.field("cart", "position").children().at(0).as_decimal() == 10);
  require(!reader.events().at(0).find("event")->as_text().empty());
}

template <class Error>
bool throws(const auto& call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 1) return cli::run_program(argc, argv, models());
  play_back("before.skr", record("before.skr", {}));
  record("after.skr", {"types.miner.hp=8000"});
  require(!diff_replays("before.skr", "before.skr", true));
  require(throws<InputError>([] { return load_scenario_file("missing.toml"); }));
  require(throws<RunError>([] { record("failed.skr", {"map.size=[21, 10]"}); }));
  if (const auto first = diff_replays("before.skr", "after.skr")) {
    require(first->reason_before == first->reason_after);
    std::cout << first->tick << ' ' << first->unit << ' ' << first->field << ' '
              << (first->before.as_integer() - first->after.as_integer()) << ' '
              << print_inline(Value::boolean(true)) << '\n';
  }
} catch (const IoError& error) {
  std::cerr << error.what() << '\n';
  return 3;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
