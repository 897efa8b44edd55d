#include <algorithm>

#include "core/models/bot/decision.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/look_ahead.hpp"

namespace skirmish::bot {
namespace {

class BotBrain final : public Brain {
 public:
  explicit BotBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override {
    return {&tables_.facings, &tables_.kits, &tables_.minds, &tables_.memories};
  }
  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = !config_.items.empty(), .notify = false};
  }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::death);
  }

  // It comes with nothing but its first weapons, facing anywhere.
  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    const World& world = behind(listener).world();
    const TypeConfig* own = config_.type_config(world.type_id(unit));
    if (own == nullptr) return;
    tables_.facings.edit(unit).angle =
        own->facing.value_or(static_cast<Angle>(world.dice(unit, "facing").bits()));
    Kit& kit = tables_.edit_kit(unit);
    for (const Weapon* weapon : own->weapons)
      kit.take({ItemKind::weapon, weapon->ammo, weapon, {}});
  }

  void exit(facade::Listener& /*listener*/, UnitId unit) override {
    Kit& kit = tables_.edit_kit(unit);
    kit.armour = 0;
    kit.heavy_armour = false;
    kit.weapons.clear();
    Mind& mind = tables_.minds.edit(unit);
    mind.met.clear();
    mind.fire_at = 0;
    tables_.memories.edit(unit).forget_all();
  }

  void think(facade::Thinker& handle, std::span<const UnitId> units) override {
    Thinker& thinker = behind(handle);
    thread_local Notepad own_notepad;
    Notepad& notepad = own_notepad;
    const World& world = thinker.world();
    for_each_thinking(
        thinker, units, Look::all_round,
        std::tie(tables_.minds, tables_.memories, tables_.kits, world.place, world.journey),
        [&](UnitId unit) {
          const Memory& memory = tables_.memories[unit];
          return std::tie(memory.enemies, memory.destinations, tables_.minds[unit].met,
                          tables_.kits[unit].weapons);
        },
        [&](UnitId unit) {
          if (world.type(unit).prop) {
            thinker.begin(unit);
          } else {
            Decision(config_, tables_, notepad, thinker, unit).think();
          }
        });
  }

  void advance(facade::Stage& stage) override {
    const World& world = behind(stage).world();
    if (!world.grid().has_shared_tiles()) return;
    for (const UnitId item : config_.items) {
      if (world.alive(item) && world.grid().is_shared(world.tile(item))) offer(behind(stage), item);
    }
  }

  void impact(facade::Stage& stage, const engine::Impact& impact) override {
    strike_with(config_, behind(stage), impact);
  }

  std::int64_t absorb(UnitId unit, std::int64_t damage) override {
    return tables_.kits[unit].armour > 0 ? tables_.edit_kit(unit).absorb(damage) : 0;
  }

  void notify(facade::Listener& handle, std::span<const Notice> notices) override {
    Listener& listener = behind(handle);
    for_each_notice(
        listener.world(), notices, Hearing::own_rows, std::tie(tables_.minds, tables_.memories),
        [&](UnitId unit) { return std::tie(tables_.memories[unit].enemies); },
        [&](const Notice& notice) {
          remember_attacker(listener.world(), notice.unit, notice.other);
        });
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::death && event.target)
        listener.measure(event.target,
                         config_.meters.frags.add(event.target == event.unit ? -1 : 1));
    }
  }

 private:
  void remember_attacker(const World& world, UnitId bot, UnitId attacker) {
    // An attacker that has respawned since the bot's last look would be forgotten at its next.
    if (world.alive(bot) && world.alive_since(tables_.minds[bot].thought_at).contain(attacker) &&
        config_.is_enemy(world, bot, attacker))
      tables_.memories.edit(bot).add_enemy(*config_.type_config(world.type_id(bot)), attacker);
  }

  /// To a bot on its tile that wants it. A roll settles rivals.
  void offer(Stage& stage, UnitId prop) {
    const World& world = stage.world();
    const Item& item = *config_.item(world.type_id(prop));
    std::pair<std::uint64_t, UnitId> first{std::numeric_limits<std::uint64_t>::max(), {}};
    for (const UnitId unit :
         stage.near(world.tile(prop), 0, world.scenario().factions.everyone())) {
      if (config_.type_config(world.type_id(unit)) != nullptr &&
          tables_.kits[unit].wants(item, world.hp(unit) < world.type(unit).hp)) {
        first = std::min(first, {world.dice(unit, "grab").bits(), unit});
      }
    }
    const UnitId taker = first.second;
    if (!taker) return;
    if (item.kind == ItemKind::health) {
      stage.emit({.kind = EffectKind::heal,
                  .source = taker,
                  .target = taker,
                  .name = item.name,
                  .amount = item.amount});
    } else {
      tables_.edit_kit(taker).take(item);
    }
    stage.record({config_.pickup_event, taker, prop, item.name});
    stage.measure(taker, config_.meters.pickups.add());
    stage.take(prop);
  }

  const Config& config_;
  Tables tables_;
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<BotBrain>(config);
}

}  // namespace skirmish::bot
