#include "core/commands/embedding.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/registry.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/diff.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/recorder.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish {
namespace {

std::shared_ptr<const Scenario> load_with(const LoadOptions& options, auto&& read_document) {
  Warnings own;
  Warnings& warnings = options.warnings != nullptr ? *options.warnings : own;
  const Registry registry = builtin_models_and(options.own_models);
  auto scenario = load_scenario(read_document(registry, warnings), registry, warnings);
  for (const Finding& warning : own) fmt::print(stderr, "warning: {}\n", std::string(warning));
  return scenario;
}

}  // namespace

namespace facade {

struct Run {
  /// Has a user's observer watch the engine's simulation.
  class Relay final : public skirmish::Observer {
   public:
    Relay(facade::Observer& observer, const facade::Simulation& handle)
        : observer_(observer), handle_(handle) {}

    void after_tick(const skirmish::Simulation& /*simulation*/) override {
      observer_.after_tick(handle_);
    }
    [[nodiscard]] bool watches_minds() const override { return observer_.watches_minds(); }

   private:
    facade::Observer& observer_;
    const facade::Simulation& handle_;
  };

  static skirmish::Simulation& of(const Simulation& handle) { return handle.run_->simulation; }

  skirmish::Simulation simulation;
  /// A relay outlasts `unwatch`, which its observer may call from `after_tick`.
  std::map<const Observer*, Relay> relays = {};
};

Simulation::Simulation(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed,
                       int threads)
    : run_(new Run{{std::static_pointer_cast<const skirmish::Scenario>(scenario), seed, threads}}) {
}
Simulation::~Simulation() = default;

void Simulation::watch(Observer& observer) {
  run_->simulation.watch(run_->relays.try_emplace(&observer, observer, *this).first->second);
}

void Simulation::unwatch(const Observer& observer) {
  if (run_->relays.contains(&observer)) run_->simulation.unwatch(run_->relays.at(&observer));
}

void Simulation::step() { run_->simulation.step(); }
void Simulation::run() { run_->simulation.run(); }
bool Simulation::finished() const { return run_->simulation.finished(); }
const World& Simulation::world() const { return run_->simulation.world(); }
Tick Simulation::ticks() const { return run_->simulation.ticks(); }
std::span<const Event> Simulation::events() const { return run_->simulation.events(); }
std::uint64_t Simulation::hash() const { return run_->simulation.hash(); }
std::string Simulation::winner() const { return run_->simulation.winner(); }
std::string Simulation::ending() const { return word_for(run_->simulation.ending()); }

}  // namespace facade

std::shared_ptr<const facade::Scenario> load_scenario_file(const std::filesystem::path& file,
                                                           const LoadOptions& options) {
  return load_with(options, [&](const Registry& registry, Warnings& warnings) {
    return load_document(file, options.overrides, registry, warnings);
  });
}

std::shared_ptr<const facade::Scenario> load_scenario_text(std::string_view toml,
                                                           const std::string& name,
                                                           const LoadOptions& options) {
  return load_with(options, [&](const Registry& registry, Warnings& warnings) {
    Value document = parse_toml(toml, name);
    if (document.find("name") == nullptr)
      document.set("name", Value::text(name, Location::in(name)));
    document = read_document(document, options.overrides);
    resolve_imports(document, {}, registry, warnings);
    return document;
  });
}

UnitId find_unit(const facade::World& world, std::string_view name) {
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    if (world.name(UnitId::at(i)) == name) return UnitId::at(i);
  }
  return {};
}

std::map<std::string, double> metrics_by_name(const facade::Simulation& simulation) {
  const Simulation& run = facade::Run::of(simulation);
  const MetricPlan& plan = run.world().scenario().metrics;
  const std::vector<std::int64_t> values = run.metrics();
  std::map<std::string, double> metrics;
  for (std::size_t i = 0; i < values.size(); ++i) {
    metrics[plan.name(plan.rows[i])] =
        static_cast<double>(values[i]) /
        static_cast<double>(plan.metrics[plan.rows[i].metric].scale());
  }
  return metrics;
}

class ReplayWriter::Impl {
 public:
  Impl(Simulation& simulation, const std::filesystem::path& file)
      : simulation_(simulation), file_(file), recorder_(simulation, file_.stream()) {}
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() { simulation_.unwatch(recorder_); }

  void finish() {
    recorder_.finish(simulation_);
    file_.commit();
  }

 private:
  Simulation& simulation_;
  OutputFile file_;
  replay::Recorder recorder_;
};

ReplayWriter::ReplayWriter(facade::Simulation& simulation, const std::filesystem::path& file) {
  if (simulation.ticks() > 0) throw std::logic_error("a replay must begin before the first tick");
  impl_ = std::make_unique<Impl>(facade::Run::of(simulation), file);
}

ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::finish() {
  if (const std::unique_ptr<Impl> impl = std::move(impl_)) impl->finish();
}

struct ReplayReader::Impl {
  explicit Impl(const std::filesystem::path& file) : replay(file) {}

  replay::Replay replay;
  std::unique_ptr<replay::Cursor> cursor = std::make_unique<replay::Cursor>(replay);
};

ReplayReader::ReplayReader(const std::filesystem::path& file)
    : impl_(std::make_unique<Impl>(file)) {}
ReplayReader::ReplayReader(ReplayReader&& other) noexcept = default;
ReplayReader& ReplayReader::operator=(ReplayReader&& other) noexcept = default;
ReplayReader::~ReplayReader() = default;

const std::string& ReplayReader::scenario() const { return impl_->replay.header().scenario; }
std::uint64_t ReplayReader::seed() const { return impl_->replay.header().seed; }
Tick ReplayReader::ticks() const { return impl_->replay.ending().ticks; }
std::uint64_t ReplayReader::hash() const { return impl_->replay.ending().hash; }
const std::string& ReplayReader::winner() const { return impl_->replay.ending().winner; }
std::string ReplayReader::ending() const { return word_for(replay::fight_end_of(impl_->replay)); }
bool ReplayReader::advance() { return impl_->cursor->advance(); }
Tick ReplayReader::tick() const { return impl_->cursor->tick(); }

std::vector<std::string> ReplayReader::fields() const {
  return names_of(impl_->replay.header().fields, &FieldInfo::name);
}

void ReplayReader::seek(Tick tick) {
  if (tick < 0 || tick >= ticks())
    throw InputError(fmt::format("{} has no tick {}: its last is {}",
                                 path_text(impl_->replay.path()), tick, ticks() - 1));
  impl_->cursor = std::make_unique<replay::Cursor>(impl_->replay, tick);
  impl_->cursor->advance();
}

std::vector<std::string> ReplayReader::units() const {
  return names_of(impl_->cursor->state().units, &UnitRecord::name);
}

Value ReplayReader::field(std::string_view unit, std::string_view name) const {
  const std::vector<UnitRecord>& records = impl_->cursor->state().units;
  const auto record = std::ranges::find(records, unit, &UnitRecord::name);
  if (record == records.end())
    throw InputError("unknown unit " + quote(unit) + suggestion(unit, units()));
  const std::optional<std::size_t> place = impl_->replay.find_field(name);
  if (!place) throw InputError("unknown field " + quote(name) + suggestion(name, fields()));
  return impl_->cursor->value(*place,
                              UnitId::at(static_cast<std::size_t>(record - records.begin())));
}

std::vector<Value> ReplayReader::events() const {
  std::vector<Value> events;
  for (const Event& event : impl_->cursor->events())
    events.push_back(impl_->cursor->describe(event));
  return events;
}

std::optional<ReplayDifference> diff_replays(const std::filesystem::path& before,
                                             const std::filesystem::path& after, bool strict) {
  const replay::ReplayDiff diff =
      replay::diff(replay::Replay(before), replay::Replay(after), strict);
  if (!diff.first) return std::nullopt;
  const replay::Difference& first = *diff.first;
  return ReplayDifference{first.tick,
                          first.unit,
                          first.field,
                          first.a,
                          first.b,
                          diff.a.reason.as_text(),
                          diff.b.reason.as_text()};
}

}  // namespace skirmish
