#include "core/report/tape.hpp"

#include "core/base/platform.hpp"
#include "core/replay/varint.hpp"
#include "core/report/page.hpp"
#include "core/runs/traces/expectations.hpp"
#include "core/sim/anomalies.hpp"

namespace skirmish::report {
namespace {

/// Each decision is its tick, its unit, and the number of its account. An account that is new
/// follows its number, after its length.
class ThoughtTape {
 public:
  void add(const Deliberation& thought, const Symbols& symbols) {
    account_.clear();
    put_text(symbols.name(thought.reason));
    std::vector<UnitId> seen = thought.seen;
    std::sort(seen.begin(), seen.end());
    seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
    account_.put(seen.size());
    for (const UnitId unit : seen) account_.put(unit.index());
    account_.put(thought.candidates.size());
    for (const Candidate& candidate : thought.candidates) put_candidate(candidate);
    account_.put(thought.rolls.size());
    for (const Roll& roll : thought.rolls) {
      put_text(roll.purpose);
      account_.put_signed(roll.value);
      account_.put_signed(roll.sides - 1);
    }

    const auto [account, is_new] =
        accounts_.try_emplace(std::string(account_.bytes()), accounts_.size());
    replay::Varints head;
    head.put(static_cast<std::uint64_t>(thought.tick));
    head.put(thought.unit.index());
    head.put(account->second);
    if (is_new) head.put(account_.bytes().size());
    bytes_.append(head.bytes()).append(is_new ? account_.bytes() : "");
  }

  [[nodiscard]] std::size_t size() const { return bytes_.size() + text_bytes_; }

  [[nodiscard]] Value to_value(Tick last) const {
    return record(
        {{"last", Value::integer(last)}, {"texts", list_of(texts_)}, {"tape", base64(bytes_)}});
  }

 private:
  void put_text(const std::string& text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, texts_.size());
    if (is_new) text_bytes_ += texts_.emplace_back(text).size();
    account_.put(entry->second);
  }

  void put_candidate(const Candidate& candidate) {
    put_text(candidate.choice);
    put_text(candidate.name);
    account_.put(candidate.target.raw());
    account_.put(candidate.total ? 1 : 0);
    if (candidate.total) account_.put_signed(*candidate.total);
    account_.put(candidate.terms.size());
    for (const Term& term : candidate.terms) {
      put_text(term.name);
      account_.put_signed(term.value);
    }
    put_text(candidate.verdict);
  }

  replay::Varints account_;
  std::map<std::string, std::size_t> accounts_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> texts_;
  std::size_t text_bytes_ = 0;
  std::string bytes_;
};

struct Retelling {
  std::vector<engine::Anomaly> anomalies = {};
  Value thoughts = {};
  std::string untold = {};
};

Retelling simulated_again(const replay::Replay& replay,
                          const std::shared_ptr<const Scenario>& scenario, replay::TickRange range,
                          bool with_thoughts) {
  constexpr std::size_t most_thought_bytes = std::size_t{8} << 20U;
  Simulation simulation(scenario, replay.header().seed);
  engine::AnomalyWatch watch(*scenario);
  simulation.watch(watch);
  Trace trace{.unit = {}, .everyone = true};
  ThoughtTape tape;
  Tick told = -1;
  while (simulation.ticks() < replay.ending().ticks && !simulation.finished()) {
    const Tick now = simulation.ticks();
    const bool tells = with_thoughts && now >= range.first && now <= range.last &&
                       tape.size() < most_thought_bytes;
    simulation.trace(tells ? &trace : nullptr);
    simulation.step();
    for (const Deliberation& thought : trace.deliberations) {
      if (thought.is_telling()) tape.add(thought, scenario->symbols);
    }
    trace.deliberations.clear();
    if (tells) told = now;
    throw_if_interrupted();
  }
  if (simulation.hash() != replay.ending().hash)
    return {.untold = "The build that wrote this page behaves differently from the replay."};
  return {watch.found(), tape.to_value(told),
          "This replay is too big for the page to hold this decision."};
}

Retelling retell(const replay::Replay& replay, const Setting& setting, std::size_t units,
                 replay::TickRange range) {
  constexpr std::size_t most_thinkers = 200;
  constexpr std::size_t most_unit_ticks = 30'000'000;
  if (units * static_cast<std::size_t>(replay.ending().ticks) > most_unit_ticks)
    return {.untold = "This replay is too big for the page to hold its decisions and anomalies."};
  if (replay.header().is_of_a_trace())
    return {traces::find_anomalies(replay), {}, "A game's trace holds only its reasons."};
  if (!setting.scenario())
    return {.untold = "The program that wrote this page can't simulate the replay's scenario."};
  try {
    return simulated_again(replay, setting.scenario(), range, units <= most_thinkers);
  } catch (const RunError& error) {
    return {.untold = std::string("Simulating it again failed: ") + error.what()};
  }
}

}  // namespace

void put_retelling(const replay::Replay& replay, const Setting& setting, std::size_t units,
                   replay::TickRange range, Value& run) {
  Retelling retelling = retell(replay, setting, units, range);
  std::ranges::stable_sort(retelling.anomalies, {}, &engine::Anomaly::tick);
  run.set("thoughts", std::move(retelling.thoughts));
  run.set("untold", Value::text(retelling.untold));
  Value& list = run.set("anomalies", Value::array());
  for (const engine::Anomaly& anomaly : retelling.anomalies)
    list.append(record({{"tick", Value::integer(anomaly.tick)},
                        {"until", Value::integer(anomaly.until)},
                        {"unit", Value::text(anomaly.unit)},
                        {"kind", Value::text(anomaly.kind_name())}}));
}

}  // namespace skirmish::report
