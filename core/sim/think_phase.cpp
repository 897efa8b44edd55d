#include "core/sim/think_phase.hpp"

#include <algorithm>
#include <utility>

#include "core/sim/vocabulary.hpp"

namespace skirmish {

ThinkPhase::ThinkPhase(World& world, Journal& journal, Movement& movement, Resolver& resolver,
                       const std::vector<std::unique_ptr<Brain>>& brains, int threads)
    : world_(world),
      journal_(journal),
      movement_(movement),
      resolver_(resolver),
      brains_(brains),
      workers_(threads),
      due_by_model_(brains.size()) {
  if (threads == 1) return;
  for (const auto& brain : brains) {
    for (AnyTable* table : brain->tables()) table->share_between_threads();
  }
}

[[gnu::always_inline]] inline void ThinkPhase::carry_out(const Intent& intent,
                                                         std::span<const Event> events) {
  const UnitId unit = intent.unit;
  const MetricPlan& plan = world_.scenario().metrics;
  Thought& thought = world_.thought.edit(unit);
  thought.think_at = std::max(intent.think_at, journal_.next_think);
  journal_.thinkers.add(unit, thought.think_at);
  const Tally::Bucket counters = journal_.counters_of(unit);
  counters.switch_clock(plan.ai_state_counter[std::exchange(thought.ai_state, intent.ai_state)],
                        plan.ai_state_counter[intent.ai_state], world_.now());
  if (intent.reason) {
    counters.add(Counter::decisions);
    counters.add(plan.reason_counter[intent.reason]);
    journal_.rules_fired[intent.rule] = 1;
    if (world_.minds_watched() && intent.reason != thought.reason) {
      journal_.record(
          {vocabulary::decide, unit, intent.target, {}, 0, intent.reason, Aspect::mind});
    }
    thought.reason = intent.reason;
  }

  if (const UnitId old = world_.doing[unit].target; intent.target != old) {
    if (intent.target && world_.alive(old)) counters.add(Counter::target_switches);
    world_.set_target(unit, intent.target);
    journal_.record({vocabulary::target, unit, intent.target, {}, 0, thought.reason});
    if (!intent.target && world_.doing[unit].action != vocabulary::move) {
      world_.doing.edit(unit).action = vocabulary::idle;
    }
  }
  if (intent.motion == Intent::Motion::halt) movement_.halt(unit);
  if (intent.motion == Intent::Motion::walk) movement_.walk(unit, intent.goal);
  if (intent.motion == Intent::Motion::swerve) movement_.swerve(unit, intent.goal, intent.route);
  if (intent.action) world_.doing.edit(unit).action = intent.action;

  for (Event event : events) {
    event.reason = thought.reason;
    if (event.kind == vocabulary::cast) counters.add(plan.action_counter[event.detail]);
    journal_.record(event);
  }
}

void ThinkPhase::think(std::size_t model) {
  const std::size_t first = batches_.size();
  split(*brains_[model], due_by_model_[model]);
  while (thinkers_.size() < batches_.size()) thinkers_.emplace_back(world_);
  workers_.for_each(batches_.size() - first, [this, first](std::size_t offset) {
    const std::size_t i = reversed_ ? batches_.size() - 1 - offset : first + offset;
    thinkers_[i].reset(sink_, reversed_);
    batches_[i].brain->think(thinkers_[i], batches_[i].units);
  });
}

void ThinkPhase::carry_out() {
  constexpr std::ptrdiff_t lead = 6;
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const Thinker& thinker = thinkers_[i];
    const Event* events = thinker.events.data();
    for (const Intent& intent : thinker.intents) {
      if (&thinker.intents.back() - &intent >= lead) movement_.prefetch((&intent)[lead].unit);
      carry_out(intent, {events, intent.event_count});
      events += intent.event_count;
    }
    for (std::size_t j = 0; sink_ != nullptr && j < thinker.intents.size(); ++j) {
      if (thinker.intents[j].unit == sink_->unit)
        sink_->deliberations.back().reason = thinker.intents[j].reason;
    }
    resolver_.queue(thinker.effects);
    for (const auto& [bucket, reading] : thinker.readings)
      journal_.tally.bucket(bucket).take(reading);
  }
}

void ThinkPhase::gather() {
  journal_.next_think = world_.now() + 1;
  batches_.clear();
  due_.make_room(UnitId::from_raw(world_.unit_count()));
  bool any = false;
  journal_.thinkers.take(world_.now(), [&](UnitId unit) {
    due_.insert(unit);
    any = true;
  });
  for (std::vector<UnitId>& units : due_by_model_) units.clear();
  if (!any) return;
  const bool one_model = brains_.size() == 1;
  due_.for_each([&, now = world_.now()](UnitId unit) {
    if (world_.thought[unit].think_at != now) return;
    if (world_.stunned(unit)) {
      world_.thought.edit(unit).think_at = never;  // The end of the stun wakes it.
    } else {
      due_by_model_[one_model ? 0 : world_.type(unit).model].push_back(unit);
    }
  });
  due_.clear();

  const auto by_squad = [&](UnitId a, UnitId b) {
    return std::pair(world_.identity(a).squad, a) < std::pair(world_.identity(b).squad, b);
  };
  for (std::vector<UnitId>& units : due_by_model_) {
    if (world_.has_squads() && !std::is_sorted(units.begin(), units.end(), by_squad)) {
      std::sort(units.begin(), units.end(), by_squad);
    }
  }
}

void ThinkPhase::split(Brain& brain, std::span<const UnitId> units) {
  constexpr std::size_t least_worth_a_thread = 32;
  const auto threads = static_cast<std::size_t>(workers_.threads());
  constexpr std::size_t most_reversed = 64;
  const std::size_t share =
      reversed_ ? units.size() / most_reversed + 1
                : std::max(least_worth_a_thread, (units.size() + threads - 1) / threads);
  while (!units.empty()) {
    std::size_t count = std::min(share, units.size());
    const UnitId last_squad = world_.identity(units[count - 1]).squad;
    while (count < units.size() && world_.identity(units[count]).squad == last_squad) ++count;
    batches_.push_back({&brain, units.first(count)});
    units = units.subspan(count);
  }
}

std::int64_t ThinkPhase::queries() const {
  std::int64_t sum = 0;
  for (const Thinker& thinker : thinkers_) sum += thinker.buffer().queries;
  return sum;
}

std::int64_t ThinkPhase::candidates() const {
  std::int64_t sum = 0;
  for (const Thinker& thinker : thinkers_) sum += thinker.buffer().candidates;
  return sum;
}

}  // namespace skirmish
