#include <algorithm>
#include <tuple>

#include "core/models/tactics/turn.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/listener.hpp"

namespace skirmish::tactics {
namespace {

class TacticsBrain final : public Brain {
 public:
  // Turns go by initiative, and then by a roll, so that no side gains by being listed first.
  TacticsBrain(const Config& config, const World& world)
      : config_(config), turns_(world.unit_count() + 1, -1) {
    std::vector<std::tuple<int, std::uint64_t, UnitId>> order;
    for (std::size_t i = 0; i < world.unit_count(); ++i) {
      const UnitId unit = UnitId::at(i);
      const TypeConfig* type_config = config.type_config(world.type_id(unit));
      if (type_config != nullptr && world.scenario().factions.takes_part(world.faction(unit)))
        order.emplace_back(-type_config->initiative, lot(world, unit), unit);
    }
    std::sort(order.begin(), order.end());
    for (std::size_t i = 0; i < order.size(); ++i) {
      const auto turns = static_cast<std::size_t>(config.turns);
      turns_[std::get<UnitId>(order[i]).raw()] = static_cast<int>(i * turns / order.size());
    }
  }

  std::vector<AnyTable*> tables() override {
    if (config_.has_duties) return {&minds_, &duties_};
    return {&minds_};
  }
  std::vector<AnyTable*> tables_for_all() override { return {&hates_}; }

  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    const World& world = behind(listener).world();
    minds_.edit(unit) = {};
    if (!config_.has_duties) return;
    Duty& duty = duties_.edit(unit) = {};
    duty.post = config_.type_config(world.type_id(unit))->hold_at.value_or(world.tile(unit));
  }
  void think(facade::Thinker& handle, std::span<const UnitId> units) override {
    Thinker& thinker = behind(handle);
    const World& world = thinker.world();
    const Tick now = world.now();
    Duty none;
    for (const UnitId unit : units) {
      Intent& intent = thinker.begin(unit);
      Mind& mind = minds_.edit(unit);
      Turn turn(config_, hates_, thinker, intent, mind,
                config_.has_duties ? duties_.edit(unit) : none);
      if (mind.rest != Rest::no_turn && mind.turn_ends < now) {  // A stun has cost it the rest.
        mind = {};
        intent.halt();
      }
      if (mind.rest == Rest::no_turn) {
        if (next_turn(world, unit, now) == now) turn.begin();
      } else if (!world.is_walking(unit) || mind.turn_ends == now) {
        turn.finish();
      }
      const bool moving = mind.rest != Rest::no_turn;
      intent.ai_state = moving ? config_.states.move : config_.states.wait;
      intent.think_at = moving ? mind.turn_ends : next_turn(world, unit, now + 1);
    }
  }

  [[nodiscard]] bool obeys_fear() const override { return true; }
  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = false, .notify = config_.decay != 0};
  }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::cast, vocabulary::death, vocabulary::leave);
  }

  void notify(facade::Listener& handle, std::span<const Notice> notices) override {
    Listener& listener = behind(handle);
    const World& world = listener.world();
    for (const Notice& notice : notices) {
      if (notice.kind == NoticeKind::walk_ended) {
        listener.wake(notice.unit);
      } else if (world.alive(notice.unit) &&
                 !world.friends_of(notice.unit).contains(world.faction(notice.other))) {
        heed(world, notice);
      }
    }
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::cast) draw_hate(world, event.unit, event.detail, event.target);
      if (event.kind == vocabulary::death || event.kind == vocabulary::leave)
        hates_.edit(event.unit).hate = 0;
    }
    if ((world.now() + 1) % config_.round() != 0 || config_.decay == 0) return;
    for (std::size_t i = 0; i < world.unit_count(); ++i) {
      const std::int64_t hate = hates_[UnitId::at(i)].hate;
      if (hate > 0)
        hates_.edit(UnitId::at(i)).hate = std::max<std::int64_t>(hate - config_.decay, 0);
    }
  }

 private:
  static std::uint64_t lot(const World& world, UnitId unit) {
    return scramble(chain(world.seed(), world.keys().units[unit.raw()]));
  }

  /// Summons and bystanders share a turn that is drawn for them.
  [[nodiscard]] Tick next_turn(const World& world, UnitId unit, Tick from) const {
    const bool listed = unit.raw() < turns_.size() && turns_[unit.raw()] >= 0;
    const auto turn =
        listed ? turns_[unit.raw()]
               : static_cast<int>(lot(world, unit) % static_cast<std::uint64_t>(config_.turns));
    return after(
        from, (turn * config_.turn - from % config_.round() + config_.round()) % config_.round());
  }

  /// A taunt holds for its time in whole rounds, and an attack is answered for three.
  void heed(const World& world, const Notice& notice) {
    const auto after_rounds = [&](Tick rounds) {
      return after(world.now() + 1, static_cast<Tick>(std::min<std::int64_t>(
                                        std::int64_t{rounds} * config_.round(), never)));
    };
    Duty& duty = duties_.edit(notice.unit);
    if (notice.kind == NoticeKind::attacked &&
        config_.type_config(world.type_id(notice.unit))->answers_attacks) {
      duty.attacker = notice.other;
      duty.answers_until = after_rounds(3);
    }
    const SkillDef* skill = world.skill(notice.other, notice.name);
    if (skill == nullptr || skill->taunt == 0 ||
        world.is_immune(notice.unit, &engine::Immunities::taunt))
      return;
    duty.taunter = notice.other;
    duty.taunted_until = after_rounds((skill->taunt - 1) / config_.round() + 1);
  }

  /// An action that is no skill, such as an automaton's, counts as an attack.
  void draw_hate(const World& world, UnitId unit, Symbol action, UnitId target) {
    constexpr std::int64_t most = 1'000'000'000'000;
    const SkillDef* skill = world.skill(unit, action);
    if (skill != nullptr && skill->transfer_percent > 0) {
      if (!world.alive(target)) return;
      const std::int64_t moved = hates_[unit].hate * skill->transfer_percent / 100;
      hates_.edit(unit).hate -= moved;
      hates_.edit(target).hate = std::min(hates_[target].hate + moved, most);
      return;
    }
    const std::int64_t usual =
        action == config_.defend
            ? config_.defend_hate
            : config_.hate[skill != nullptr ? static_cast<std::size_t>(skill->kind) : 0];
    std::int64_t hate = hates_[unit].hate;
    if (skill != nullptr && skill->kind == SkillKind::hate) hate = hate * skill->hate_percent / 100;
    hates_.edit(unit).hate = std::clamp<std::int64_t>(
        hate + (skill != nullptr ? skill->hate.value_or(usual) : usual), 0, most);
  }

  const Config& config_;
  std::vector<int> turns_;  // By `UnitId::raw()`.
  engine::UncheckedTable<Mind> minds_{
      Aspect::mind, "tactics.", {"skill", "caught", "combined_hate"}};
  engine::UncheckedTable<Duty> duties_{Aspect::mind, "tactics."};
  engine::UncheckedTable<Notoriety> hates_{Aspect::mind, "tactics."};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config, const World& world) {
  return std::make_unique<TacticsBrain>(config, world);
}

}  // namespace skirmish::tactics
