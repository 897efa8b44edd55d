#include "core/sim/simulation.hpp"

#include <algorithm>

#include "core/scenario/load/readers.hpp"
#include "core/sim/script_runner.hpp"
#include "core/sim/stage.hpp"
#include "core/sim/think_phase.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {
namespace {

std::vector<std::unique_ptr<Brain>> start_brains(const World& world) {
  std::vector<std::unique_ptr<Brain>> brains;
  for (const auto& model : world.scenario().models)
    brains.push_back(call_for_model(world, brains.size(), [&] { return model->start(world); }));
  return brains;
}

}  // namespace

class Simulation::Engine : public InBlock {
 public:
  Engine(std::shared_ptr<const Scenario> shared, std::uint64_t seed, int threads)
      : scenario(std::move(shared)),
        world(*scenario, seed),
        tick_state(world),
        stage(world, tick_state, population, resolver),
        brains(start_brains(world)),
        slots(world, tick_state, threads),
        movement(world, slots),
        population(world, tick_state, stage, movement, brains),
        resolver(world, tick_state, movement, population),
        delivery(world, tick_state, population, resolver, stage),
        think(world, tick_state, slots, movement, resolver, delivery, brains),
        script(world, tick_state, stage, population, resolver),
        tables(world.tables()) {
    if (script.table() != nullptr) tables.push_back(script.table());
    for (const auto& brain : brains) {
      for (AnyTable* table : brain->tables()) tables.push_back(table);
      for (AnyTable* table : brain->tables_for_all()) tables.push_back(table);
      tick_state.kept_events |= brain->events_heard();
      const Calls& added =
          calls.emplace_back(Calls{brain->every_tick(), brain->events_heard() != 0});
      any_advances |= added.every_tick.advance;
      any_listens |= added.every_tick.notify;
    }
    track_tables();
  }

  /// Unless minds are watched, only the tables that are hashed from their edits need to note them.
  void track_tables() {
    tracked_tables.clear();
    tables_hash = {};
    has_unhashed_rows = true;
    for (AnyTable* table : tables) {
      if (!table->is_tracked() && !minds_tracked) continue;
      table->track(slots.threads() > 1 ? AnyTable::Tracking::shared : AnyTable::Tracking::on);
      tracked_tables.push_back({table, minds_hashed || table->aspect() == Aspect::behaviour});
      TrackedTable& added = tracked_tables.back();
      if (added.is_hashed && ticks > 0)
        tables_hash.of(table->aspect()) += added.hash = table->rehash(world.keys());
    }
    edited_tables.reserve(tracked_tables.size());
  }

  /// A phase that has nothing due costs one test.
  [[gnu::always_inline]] void tick(const Simulation& simulation) {
    world.set_time(ticks);
    tick_state.events.clear();
    bool is_busy = false;
    const auto phase = [&](bool is_due, auto&& work) SKIRMISH_INLINE_LAMBDA {
      if (!is_due) return;
      is_busy = true;
      work();
    };
    phase(script.has_orders(), [&] { give_orders(); });
    load.unit_ticks += population.living();
    phase(!tick_state.thinkers.pass(), [&] { think_and_act(); });
    phase(!world.walkers().is_plainly_empty(), [&] { move(); });
    phase(any_advances, [&] { advance_models(); });
    phase(delivery.is_busy() || resolver.is_busy(), [&] { resolve(); });
    phase(any_listens || !tick_state.notices.empty() || !tick_state.events.empty(),
          [&] { notify(); });
    if (is_busy && script.table() != nullptr) script.test_triggers();
    ++ticks;
    observe(simulation, is_busy);
  }

  [[nodiscard]] bool is_finished() const {
    return ticks >= scenario->ticks ||
           (scenario->stop == StopRule::one_side_left && ticks > 0 && population.fight_is_over());
  }

  void restore(const Snapshot& snapshot) {
    ticks = snapshot.ticks;
    tick_state.thinkers.start_at(ticks);
    hash = snapshot.hash;
    world.set_time(ticks);
    for (std::size_t i = world.unit_count(); i < snapshot.units.size(); ++i) {
      const UnitRecord& record = snapshot.units[i];
      const auto type = std::ranges::find(scenario->types, record.type, &UnitType::name);
      if (type == scenario->types.end() || !record.owner) {
        throw InputError("the snapshot is from another scenario: it has the unit " + record.name);
      }
      population.add_summon(record.owner, static_cast<TypeId>(type - scenario->types.begin()));
    }
    auto column = snapshot.columns.begin();
    for (AnyTable* table : tables) {
      for (std::size_t field = 0; field < table->fields().size(); ++field, ++column) {
        for (std::size_t i = 0; i < world.unit_count(); ++i) {
          const UnitId unit = UnitId::at(i);
          if (table->has(unit)) table->write(unit, field, (*column)[unit]);
        }
      }
    }
    world.reindex();
    for (std::size_t i = 0; i < world.unit_count(); ++i) {
      population.resume(UnitId::at(i));
      resolver.resume(UnitId::at(i));
    }
    resolver.ground_effects().resume();
    delivery.resume();
    script.resume();
    for (const auto& brain : brains) brain->resume(world);
  }

  std::shared_ptr<const Scenario> scenario;
  World world;
  engine::TickState tick_state;
  Stage stage;
  std::vector<std::unique_ptr<Brain>> brains;
  ThreadSlots slots;
  Movement movement;
  Population population;
  Resolver resolver;
  engine::Delivery delivery;
  ThinkPhase think;
  engine::ScriptRunner script;

  struct Calls {
    Brain::EveryTick every_tick;
    bool hears_events;
  };
  BigVector<Calls> calls;  // By model.
  bool any_advances = false;
  bool any_listens = false;

  BigVector<AnyTable*> tables;
  struct TrackedTable {
    AnyTable* table;
    bool is_hashed;
    std::uint64_t hash = 0;
  };
  BigVector<TrackedTable> tracked_tables;
  BigVector<AnyTable*> edited_tables;  // Of those, in this tick.
  TickHash tables_hash;                // The sum of their hashes.
  std::vector<Observer*> observers;    // Null for one that has left since the last tick ended.
  bool any_has_left = false;
  bool has_unhashed_rows = true;  // Whether rows may have been edited outside a tick.
  Stopwatch* stopwatch = nullptr;
  Tick ticks = 0;
  bool minds_tracked = false;
  bool minds_hashed = false;
  TickHash tick_hash;
  std::uint64_t mind_event_hash = 0;
  std::uint64_t hash = 0;
  Load load;

 private:
  using Phase = Stopwatch::Phase;

  void lap(Phase phase, std::optional<std::size_t> model = {}) const {
    if (stopwatch != nullptr) stopwatch->lap(phase, model);
  }

  void give_orders() {
    script.give_orders();
    lap(Phase::script);
  }

  void think_and_act() {
    if (!think.gather()) return;
    for (std::size_t model = 0; model < brains.size(); ++model) {
      if (think.think(model)) lap(Phase::think, model);
    }
    think.carry_out();
    lap(Phase::intents);
  }

  void move() {
    load.moving_ticks += movement.run();
    lap(Phase::movement);
  }

  void advance_models() {
    for (std::size_t model = 0; model < brains.size(); ++model) {
      if (!calls[model].every_tick.advance) continue;
      call_for_model(world, model, [&] { brains[model]->advance(stage); });
      lap(Phase::resolve, model);
    }
  }

  void resolve() {
    if (delivery.is_busy()) delivery.advance();
    if (resolver.is_busy()) resolver.run();
    script.start_over();
    lap(Phase::resolve);
  }

  void notify() {
    if (!tick_state.notices.empty()) order_notices();
    for (std::size_t model = 0; model < brains.size(); ++model) {
      for (const std::uint64_t entry : notice_order) {
        const Notice& notice = tick_state.notices[static_cast<std::uint32_t>(entry)];
        if (brains.size() == 1 || world.type(notice.unit).model == model) notices.push_back(notice);
      }
      if (notices.empty() && !calls[model].every_tick.notify &&
          (!calls[model].hears_events || tick_state.events.empty()))
        continue;
      call_for_model(world, model, [&] { brains[model]->notify(stage, notices); });
      recycle(notices);
      lap(Phase::notify, model);
    }
    recycle(tick_state.notices);
    recycle(notice_order);
  }

  // Sorted through their indexes, as a stable sort would allocate.
  void order_notices() {
    for (std::uint32_t i = 0; i < tick_state.notices.size(); ++i) {
      notice_order.push_back(std::uint64_t{tick_state.notices[i].unit.raw()} << 32U | i);
    }
    if (notice_order.size() > 1) {
      const std::uint64_t spread =
          (std::uint64_t{notice_order.size()} << 32U) / (world.unit_count() + 1);
      sort_notices(notice_order,
                   [&](std::uint64_t entry) { return (entry >> 32U) * spread >> 32U; });
    }
  }

  void gather_edits() {
    for (TrackedTable& tracked : tracked_tables) {
      if (tracked.table->edited().is_untouched()) continue;
      edited_tables.push_back(tracked.table);
      if (!tracked.is_hashed) continue;
      const std::uint64_t before = std::exchange(tracked.hash, tracked.table->rehash(world.keys()));
      tables_hash.of(tracked.table->aspect()) += tracked.hash - before;
    }
  }

  [[gnu::always_inline]] void observe(const Simulation& simulation, bool is_busy) {
    if (is_busy || has_unhashed_rows) gather_edits();
    has_unhashed_rows = false;
    const TickHash of_events = std::exchange(tick_state.event_hash, {});
    mind_event_hash = of_events.mind;
    world.live_hash() += std::exchange(tick_state.hash_change, 0);
    tick_hash = {of_events.behaviour + world.live_hash() + tables_hash.behaviour,
                 (minds_hashed ? of_events.mind : 0) + tables_hash.mind};
    hash = chain(hash, tick_hash.behaviour);
    if (!observers.empty()) call_observers(simulation);
    if (edited_tables.empty()) return;
    for (AnyTable* table : edited_tables) table->forget_edits();
    edited_tables.clear();
    lap(Phase::observe);
  }

  // An observer may call `watch` and `unwatch`. One that it adds begins with the next tick.
  void call_observers(const Simulation& simulation) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
    for (std::size_t i = 0, count = observers.size(); i < count; ++i) {
      if (observers[i] != nullptr) observers[i]->after_tick(simulation);
    }
    if (std::exchange(any_has_left, false)) std::erase(observers, nullptr);
    lap(Phase::observe);
  }

  BigVector<std::uint64_t> notice_order;
  SpreadSort<std::uint64_t> sort_notices;
  BigVector<Notice> notices;
};

Simulation::Simulation(std::shared_ptr<const Scenario> scenario, std::uint64_t seed, int threads)
    : engine_(std::make_unique<Engine>(std::move(scenario), seed, threads)) {}

Simulation::~Simulation() = default;

void Simulation::restore(const Snapshot& snapshot) {
  if (ticks() != 0 || snapshot.columns.size() != fields().size() ||
      snapshot.units.size() < world().unit_count()) {
    throw InputError("the snapshot does not fit this run");
  }
  engine_->restore(snapshot);
}

void Simulation::watch(Observer& observer) {
  engine_->observers.push_back(&observer);
  if (observer.reads_events()) engine_->tick_state.kept_events = all_events;
  engine_->minds_tracked |= observer.watches_minds();
  if (observer.watches_minds() || observer.reads_events_of_minds()) engine_->world.watch_minds();
  for (AnyTable* table : engine_->tables) {
    const bool is_read = table->aspect() == Aspect::behaviour || table == &engine_->world.thought;
    if (is_read && observer.watches_reasons()) table->track(AnyTable::Tracking::on);
  }
  engine_->minds_hashed |= observer.hashes_minds();
  engine_->track_tables();
}

void Simulation::unwatch(const Observer& observer) {
  std::ranges::replace(engine_->observers, &observer, nullptr);
  engine_->any_has_left = true;
}

void Simulation::reverse_orders() { engine_->think.reverse_orders(); }

void Simulation::forbid_sleep() { engine_->think.forbid_sleep(); }

Snapshot Simulation::snapshot() const {
  Snapshot state(fields());
  state.ticks = ticks();
  state.hash = hash();
  for (std::size_t i = 0; i < world().unit_count(); ++i)
    state.units.push_back(record_of(UnitId::at(i)));
  state.fit_columns();
  Words row;
  auto first_column = state.columns.begin();
  for (const AnyTable* table : tables()) {
    for (std::size_t i = 0; i < state.units.size(); ++i) {
      if (!table->has(UnitId::at(i))) continue;
      table->read(UnitId::at(i), row);
      auto column = first_column;
      for (WordSpan rest = row; !rest.empty();
           rest = rest.subspan(1 + static_cast<std::size_t>(rest[0])))
        (column++)->set(UnitId::at(i), rest.subspan(1, static_cast<std::size_t>(rest[0])));
    }
    first_column += std::ssize(table->fields());
  }
  return state;
}

void Simulation::time_with(Stopwatch& stopwatch) { engine_->stopwatch = &stopwatch; }

void Simulation::trace(Trace* sink) { engine_->think.trace(sink); }

void Simulation::step() { run_until(ticks() + 1); }

void Simulation::run_until(Tick end) {
  Engine& engine = *engine_;
  try {
    do {
      engine.tick(*this);
    } while (engine.ticks < end && !engine.is_finished());
  } catch (const InputError&) {
    rethrow_as_run_error(world(), {}, {});
  }
}

bool Simulation::finished() const { return engine_->is_finished(); }

const std::shared_ptr<const Scenario>& Simulation::scenario() const { return engine_->scenario; }
const World& Simulation::world() const { return engine_->world; }
Tick Simulation::ticks() const { return engine_->ticks; }
std::span<const AnyTable* const> Simulation::tables() const {
  return {engine_->tables.data(), engine_->tables.size()};
}

std::span<const AnyTable* const> Simulation::edited_tables() const {
  return {engine_->edited_tables.data(), engine_->edited_tables.size()};
}

std::vector<FieldInfo> Simulation::fields() const {
  std::vector<FieldInfo> all;
  for (const AnyTable* table : tables()) {
    all.insert(all.end(), table->fields().begin(), table->fields().end());
  }
  return all;
}

UnitRecord Simulation::record_of(UnitId unit) const {
  const Scenario& scenario = *engine_->scenario;
  const Identity& identity = world().identity(unit);
  // `restore` finds a summon's type by this name.
  const UnitType& type = world().type(unit);
  return {world().name(unit), identity.owner ? type.name : type.shown_name(),
          scenario.factions.names()[identity.faction], scenario.spawns[identity.spawn].name,
          identity.owner};
}

std::span<const Event> Simulation::events() const { return engine_->tick_state.events; }
TickHash Simulation::tick_hash() const { return engine_->tick_hash; }
std::uint64_t Simulation::mind_event_hash() const { return engine_->mind_event_hash; }
std::uint64_t Simulation::hash() const { return engine_->hash; }
std::string Simulation::winner() const { return engine_->population.winner(); }

FightEnd Simulation::ending() const {
  if (engine_->population.fight_is_over()) return engine_->population.ending();
  return finished() ? FightEnd::timeout : FightEnd::undecided;
}

std::vector<std::int64_t> Simulation::metrics() const {
  engine_->slots.join_counts();
  return engine_->tick_state.tally.report(ticks(), engine_->scenario->tick_ms);
}

std::vector<bool> Simulation::coverage() const {
  const Scenario& scenario = *engine_->scenario;
  engine::TickState& tick_state = engine_->tick_state;
  engine_->slots.join_counts();
  // Models may share a reason's name, and so its counter, but their units are in different buckets.
  BigVector<std::size_t> model_of(scenario.metrics.buckets);
  for (std::size_t i = 0; i < world().unit_count(); ++i)
    model_of[world().bucket(UnitId::at(i))] = world().type(UnitId::at(i)).model;
  std::vector<bool> fired;
  fired.reserve(scenario.probes.size());
  for (const Probe& probe : scenario.probes) {
    bool any = tick_state.rules_fired[fired.size() + 1] != 0;
    const bool is_counted = probe.kind == Probe::Kind::skill || probe.kind == Probe::Kind::reason;
    for (std::uint32_t bucket = 0; is_counted && bucket < model_of.size(); ++bucket) {
      any |= tick_state.tally.bucket(bucket).sum(probe.counter) > 0 &&
             (probe.kind == Probe::Kind::skill || model_of[bucket] == probe.model);
    }
    fired.push_back(any);
  }
  return fired;
}

Load Simulation::load() const {
  engine_->slots.join_counts();
  Load load = engine_->load;
  const engine::MetricCounters& tally = engine_->tick_state.tally;
  load.decisions = tally.total(Counter::decisions);
  load.hits = tally.total(Counter::hits);
  load.deaths = tally.total(Counter::deaths);
  for (std::size_t i = 0; i < engine_->think.thinkers().size(); ++i) {
    load.queries += engine_->think.thinkers()[i].buffer().queries;
    load.candidates += engine_->think.thinkers()[i].buffer().candidates;
  }
  return load;
}

std::vector<RunField> fields_of_a_run(const std::shared_ptr<const Scenario>& scenario) {
  const auto run = std::make_shared<Simulation>(scenario, 1);
  std::vector<RunField> fields;
  for (const AnyTable* table : run->tables()) {
    for (const FieldInfo& field : table->fields())
      fields.push_back({field, [run, table](UnitId unit) { return table->has(unit); }});
  }
  return fields;
}

}  // namespace skirmish
