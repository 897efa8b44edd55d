#include "core/runs/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish {
namespace {

class MindWatcher final : public Observer {
 public:
  void after_tick(const Simulation& /*simulation*/) override {}
  [[nodiscard]] bool hashes_minds() const override { return true; }
};

/// A model's own fields come first, as they are nearest to the cause.
std::string first_unlike(const Simulation& a, const Simulation& b) {
  const std::vector<FieldInfo> fields = a.fields();
  const Snapshot ours = a.snapshot();
  const Snapshot theirs = b.snapshot();
  for (const bool of_a_model : {true, false}) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
      if ((fields[field].name.find('.') != std::string::npos) != of_a_model) continue;
      for (std::size_t i = 0; i < std::min(ours.units.size(), theirs.units.size()); ++i) {
        if (!std::ranges::equal(ours.columns[field][UnitId::at(i)],
                                theirs.columns[field][UnitId::at(i)]))
          return fmt::format("{} of {}", quote(fields[field].name), ours.units[i].name);
      }
    }
  }
  return "an event";
}

/// Where one unit's rows differ outside their fields, in words; or empty.
std::string unlisted_member(const AnyTable& a, const AnyTable& b, UnitId unit) {
  const auto ours = a.memory(unit);
  const auto theirs = b.memory(unit);
  for (std::size_t at = 0; at < ours[0].size(); ++at) {
    const std::byte* byte = &ours[0][at];
    if (*byte == theirs[0][at]) continue;
    std::size_t before = 0;  // The last field that starts at or before it.
    for (std::size_t i = 1; i < ours.size(); ++i) {
      if (ours[i].data() <= byte && (before == 0 || ours[i].data() > ours[before].data()))
        before = i;
    }
    if (before == 0) return "the member before " + quote(a.fields()[0].name);
    if (byte >= ours[before].data() + ours[before].size())
      return "the member after " + quote(a.fields()[before - 1].name);
  }
  return "";
}

/// Only a model's tables are looked at, and padding can mislead this, so it is no more than a clue.
std::string what_was_lost(const Simulation& original, const Simulation& restored) {
  for (std::size_t i = 0; i < original.tables().size(); ++i) {
    const AnyTable& table = *original.tables()[i];
    if (table.fields().empty() || table.fields()[0].name.find('.') == std::string::npos) continue;
    for (UnitId unit = UnitId::at(0); unit.index() < original.world().unit_count();
         unit = UnitId::at(unit.raw())) {
      const std::string member =
          table.has(unit) ? unlisted_member(table, *restored.tables()[i], unit) : "";
      if (!member.empty()) return member + " is left out of its list of fields";
    }
  }
  return "the model remembers something outside its tables";
}

struct Copy {
  std::string how;
  std::string cause;
  int threads = 1;
  Tick restored_every = 0;
  std::unique_ptr<Simulation> run = {};
};

}  // namespace

std::optional<std::string> self_check(const std::shared_ptr<const Scenario>& scenario,
                                      std::uint64_t seed) {
  MindWatcher watcher;
  const auto start = [&](int threads) {
    auto run = std::make_unique<Simulation>(scenario, seed, threads);
    run->watch(watcher);
    return run;
  };
  const std::unique_ptr<Simulation> original = start(1);
  // A loss may show at once, or only much later.
  std::array<Copy, 6> copies{
      {{"in a second run",
        "it depends on something outside the run, such as a static "
        "variable, the clock or an address"},
       {"when units think in another order",
        "it depends on the order of thinking or of a query's results"},
       {"when no unit sleeps", "a unit slept through a change that its decision depends on"},
       {"on three threads", "threads share something that they write", 3},
       {"", "", 1, 23},
       {"", "", 1, scenario->ticks / 3 + 1}}};
  for (Copy& copy : copies) copy.run = start(copy.threads);
  copies[1].run->reverse_orders();
  copies[2].run->forbid_sleep();

  while (!original->finished()) {
    const Tick tick = original->ticks();
    original->step();
    throw_if_interrupted();
    for (Copy& copy : copies) {
      copy.run->step();
      if (copy.run->tick_hash() != original->tick_hash())
        return fmt::format("self-check: {} differs at tick {} {}: {}",
                           first_unlike(*original, *copy.run), tick, copy.how, copy.cause);
      if (copy.restored_every == 0 || original->ticks() % copy.restored_every != 0) continue;
      copy.run = start(1);
      copy.run->restore(original->snapshot());
      copy.how = fmt::format("after a restore at tick {}", tick);
      copy.cause = what_was_lost(*original, *copy.run);
    }
  }
  return std::nullopt;
}

}  // namespace skirmish
