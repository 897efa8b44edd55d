#include "core/runs/folders/parting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish {
namespace {

/// Whether `a` has no word and no metric that `b` lacks. Then no reason can have been renamed.
bool has_only_words_of(const Scenario& a, const Scenario& b) {
  if (a.symbols.names() == b.symbols.names() && ResultSchema::is_same_for(a, b)) return true;
  std::set<std::string> metrics;
  for (const MetricRow& row : b.metrics.rows) metrics.insert(b.metrics.name(row));
  const auto has_word = [&](const std::string& name) {
    return name.empty() || static_cast<bool>(b.symbols.find(name));
  };
  const auto has_metric = [&](const MetricRow& row) {
    return metrics.contains(a.metrics.name(row));
  };
  return std::ranges::all_of(a.symbols.names(), has_word) &&
         std::ranges::all_of(a.metrics.rows, has_metric);
}

/// While one watches, a simulation keeps the events of its latest tick.
class EventKeeper final : public Observer {
 public:
  void after_tick(const Simulation& /*simulation*/) override {}
};

/// One side's state, after the tick in which the two parted.
class PartedSide {
 public:
  explicit PartedSide(const Simulation& simulation)
      : simulation_(simulation), state_(simulation.snapshot()) {}

  [[nodiscard]] const std::vector<UnitRecord>& units() const { return state_.units; }

  /// A unit's words in a field, in terms that don't depend on how units and symbols are numbered.
  /// The none unit has the defaults.
  void read(const FieldInfo& field, std::size_t place, UnitId unit,
            std::vector<std::uint64_t>& keys) const {
    keys.assign(unit || field.list ? 0 : field.parts.size(), 0);
    for (const std::int64_t word : unit ? state_.columns[place][unit] : WordSpan()) {
      const PartKind kind = field.parts[keys.size() % field.parts.size()].kind;
      auto key = static_cast<std::uint64_t>(word);
      if (kind == PartKind::unit && word != 0) key = name_key(state_.units[key - 1].name);
      if (kind == PartKind::symbol) key = symbols().keys()[key];
      keys.push_back(key);
    }
  }

  /// What decides where a unit's differences rank among others, and how they are worded.
  [[nodiscard]] std::string standing(UnitId unit) const {
    if (!unit) return "";
    const World& world = simulation_.world();
    const bool was_set = std::ranges::any_of(simulation_.events(), [&](const Event& event) {
      return event.unit == unit && symbols().name(event.kind) == "set";
    });
    return fmt::format("{} {} {}", static_cast<int>(world.status(unit)), was_set,
                       symbols().name(world.thought[unit].reason));
  }

 private:
  [[nodiscard]] const Symbols& symbols() const { return simulation_.world().scenario().symbols; }

  const Simulation& simulation_;
  Snapshot state_;
};

/// The units of both by name, in the order in which a diff ranks them.
std::vector<std::pair<UnitId, UnitId>> paired_units(const PartedSide& a, const PartedSide& b) {
  std::map<std::string_view, std::pair<UnitId, UnitId>> by_name;
  for (std::size_t i = 0; i < a.units().size(); ++i)
    by_name[a.units()[i].name].first = UnitId::at(i);
  for (std::size_t i = 0; i < b.units().size(); ++i)
    by_name[b.units()[i].name].second = UnitId::at(i);
  std::vector<std::pair<UnitId, UnitId>> pairs;
  pairs.reserve(by_name.size());
  for (const auto& [name, pair] : by_name) pairs.push_back(pair);
  std::ranges::sort(pairs);
  return pairs;
}

/// A line for each field of behaviour that differs, and each kind of unit in which it does.
std::vector<std::string> differing_fields(const std::vector<FieldInfo>& fields, const PartedSide& a,
                                          const PartedSide& b) {
  const std::vector<std::pair<UnitId, UnitId>> units = paired_units(a, b);
  std::vector<std::string> lines;
  std::vector<std::uint64_t> ours;
  std::vector<std::uint64_t> theirs;
  for (std::size_t place = 0; place < fields.size(); ++place) {
    if (fields[place].aspect != Aspect::behaviour) continue;
    for (const auto& [in_a, in_b] : units) {
      a.read(fields[place], place, in_a, ours);
      b.read(fields[place], place, in_b, theirs);
      if (ours == theirs) continue;
      const std::string& name = in_a ? a.units()[in_a.index()].name : b.units()[in_b.index()].name;
      std::string line =
          fmt::format("{}\t{}\t{}\t{}", fields[place].name, name.substr(0, name.find('#')),
                      a.standing(in_a), b.standing(in_b));
      if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    }
  }
  return lines;
}

bool comes_to(Simulation& simulation, const RunResult& run) {
  while (!simulation.finished()) {
    simulation.run_until(after(simulation.ticks(), ticks_between_checks(simulation)));
    throw_if_interrupted();
  }
  return simulation.hash() == run.hash && simulation.ticks() == run.ticks &&
         simulation.winner() == run.winner;
}

}  // namespace

PartingFinder::PartingFinder(const std::shared_ptr<const Runner>& a,
                             const std::shared_ptr<const Runner>& b)
    : a_(a, &a->scenario()), b_(b, &b->scenario()) {
  if (replay::changed_side(replay::sides_of(*a_), replay::sides_of(*b_)) ||
      !(has_only_words_of(*a_, *b_) || has_only_words_of(*b_, *a_)))
    return;
  try {
    fields_ = Simulation(a_, 1).fields();
    if (fields_ != Simulation(b_, 1).fields()) fields_.clear();
  } catch (const InputError& /*of a model that can't start*/) {
    fields_.clear();
  }
}

std::optional<std::string> PartingFinder::parting(const RunResult& a, const RunResult& b) const {
  if (fields_.empty()) return std::nullopt;
  try {
    EventKeeper keeper;
    Simulation ours(a_, a.seed);
    Simulation theirs(b_, b.seed);
    ours.watch(keeper);
    theirs.watch(keeper);
    while (ours.hash() == theirs.hash() && !ours.finished() && !theirs.finished()) {
      ours.step();
      theirs.step();
      throw_if_interrupted();
    }
    std::string text = "one ends sooner";
    if (ours.hash() != theirs.hash()) {
      text = join(differing_fields(fields_, PartedSide(ours), PartedSide(theirs)), "\n");
    } else if (a.ticks == b.ticks) {
      text.clear();
    }
    ours.unwatch(keeper);
    theirs.unwatch(keeper);
    if (!text.empty() && comes_to(ours, a) && comes_to(theirs, b)) return text;
  } catch (const InputError& /*as the runs did not*/) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace skirmish
