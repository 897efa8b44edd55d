#include "core/base/platform.hpp"
#include "core/replay/replay.hpp"
#include "core/runs/runner.hpp"

namespace skirmish {
namespace {

/// A schema may list only some of a scenario's metrics, in their order.
void keep_listed_metrics(const MetricPlan& plan, RunResult& run) {
  const std::vector<MetricName>& listed = run.info->schema->metrics;
  if (listed.size() >= run.metrics.size()) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < plan.rows.size() && kept < listed.size(); ++i) {
    if (plan.metrics[plan.rows[i].metric].name == listed[kept].metric &&
        plan.subjects[plan.rows[i].subject].name == listed[kept].subject)
      run.metrics[kept++] = run.metrics[i];
  }
  run.metrics.resize(kept);
}

class OwnRunner final : public Runner {
 public:
  explicit OwnRunner(std::shared_ptr<const Scenario> scenario) : scenario_(std::move(scenario)) {}

  [[nodiscard]] const Scenario& scenario() const override { return *scenario_; }

  [[nodiscard]] Traits traits() const override {
    return {.checks_all_numbers = std::ranges::count(scenario_->model_names, "lua") == 0};
  }

  [[nodiscard]] ResultSchema schema(FirstRun& /*first*/, const Seeds& /*seeds*/,
                                    Tick /*keyframe_interval*/) const override {
    return ResultSchema::of(*scenario_);
  }

  [[nodiscard]] std::optional<std::string> self_check(std::uint64_t seed) const override {
    return skirmish::self_check(scenario_, seed);
  }

  [[nodiscard]] std::optional<std::map<std::string, Tile>> first_places(
      std::uint64_t seed) const override {
    Simulation simulation(scenario_, seed);
    std::map<std::string, Tile> places;
    const auto note = [&] {
      const World& world = simulation.world();
      for (std::size_t i = 0; i < world.unit_count(); ++i) {
        if (const UnitId unit = UnitId::at(i); world.alive(unit))
          places.try_emplace(world.name(unit), world.tile(unit));
      }
    };
    note();
    try {
      simulation.step();
    } catch (const InputError& /*which the run itself reports*/) {
      return places;
    }
    note();
    return places;
  }

  [[nodiscard]] std::shared_ptr<const Runner> for_scenario_of(
      const replay::Replay& replay, const Registry& registry) const override {
    return own_runner(replay::scenario_of(replay, registry));
  }

 private:
  void fill_in(RunResult& run, const RunOptions& options,
               const std::optional<std::filesystem::path>& replay) const override {
    Trace trace{.unit = {},
                .all_raters = options.tallies_skills &&
                              std::ranges::any_of(scenario_->types, &UnitType::rates_skills)};
    Simulation simulation(scenario_, run.seed, trace.all_raters ? 1 : options.threads);
    if (trace.all_raters) simulation.trace(&trace);
    run.skill_use = {};
    ExpectationChecker checker(*scenario_);
    if (checker.follows_ticks()) simulation.watch(checker);
    engine::AnomalyWatch anomalies(*scenario_);
    if (options.finds_anomalies) simulation.watch(anomalies);
    if (replay)
      replay::record_to_file(simulation, *replay, options.keyframe_interval, options.detail);
    const Tick stretch = trace.all_raters ? 1 : ticks_between_checks(simulation);
    while (!simulation.finished()) {
      simulation.run_until(after(simulation.ticks(), stretch));
      for (const Deliberation& one : trace.deliberations)
        run.skill_use.add(simulation.world(), one);
      trace.deliberations.clear();
      throw_if_interrupted();
    }
    run.ticks = simulation.ticks();
    run.winner = simulation.winner();
    run.ending = simulation.ending();
    run.hash = simulation.hash();
    run.metrics = simulation.metrics();
    run.fired = simulation.coverage();
    run.failures = checker.failures(run.metrics);
    run.anomalies = anomalies.found();
    keep_listed_metrics(scenario_->metrics, run);
    if (options.at_end) options.at_end(simulation);
  }

  void record_lean(std::uint64_t seed, const std::filesystem::path& file) const override {
    Simulation simulation(scenario_, seed);
    replay::record_to_file(simulation, file, never, replay::Detail::reasons);
  }

  std::shared_ptr<const Scenario> scenario_;
};

}  // namespace

std::shared_ptr<const Runner> own_runner(std::shared_ptr<const Scenario> scenario) {
  return std::make_shared<OwnRunner>(std::move(scenario));
}

}  // namespace skirmish
