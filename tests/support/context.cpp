#include "tests/support/context.hpp"

#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "cli/cli.hpp"
#include "core/commands/registry.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/replay/recorder.hpp"
#include "core/scenario/load/imports.hpp"
#include "tests/support/present.hpp"

namespace skirmish {
std::ostream& operator<<(std::ostream& out, Tile tile) {
  return out << '[' << tile.x << ", " << tile.y << ']';
}
}  // namespace skirmish

namespace skirmish::test {
namespace fs = std::filesystem;

const char* const pair_toml = R"(tick_ms = 100
ticks = 100
[map]
size = [30, 20]
[factions]
red = { blue = "aggressive" }
blue = { red = "aggressive" }
[skills.hit]
kind = "melee"
damage = 10
[types.a]
model = "script"
hp = 100
skills = ["hit"]
[types.b]
model = "script"
hp = 100
skills = ["hit"]
[[spawn]]
name = "a"
type = "a"
faction = "red"
at = [5, 5]
[[spawn]]
name = "b"
type = "b"
faction = "blue"
at = [6, 5]
)";

Sets operator+(Sets a, const Sets& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Path source_path(const std::string& relative) { return fs::path(SKIRMISH_SOURCE_DIR) / relative; }
Path shared_path(const std::string& relative) { return source_path("../shared") / relative; }

Path write_file(const fs::path& path, const std::string& bytes) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string read_file(const fs::path& path) {
  std::ifstream in(path, std::ios::binary);
  EXPECT_TRUE(in.is_open()) << path;
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

std::shared_ptr<const Scenario> load(const std::string& toml, const Sets& sets,
                                     Warnings* warnings) {
  Warnings unread;
  Warnings& told = warnings != nullptr ? *warnings : unread;
  Value document = parse_toml(toml, "test.toml");
  for (const std::string& assignment : sets) apply_override(document, assignment);
  resolve_imports(document, "", builtin_models(), told);
  return load_scenario(std::move(document), builtin_models(), told);
}

std::shared_ptr<const Scenario> load_file(const fs::path& path, const Sets& sets) {
  Warnings warnings;
  auto scenario = load_scenario(load_document(path, sets, builtin_models(), warnings),
                                builtin_models(), warnings);
  return scenario;
}

std::string load_error(const std::string& toml, const Sets& sets) {
  try {
    (void)load(toml, sets);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

Fight::Fight(std::shared_ptr<const Scenario> scenario, std::uint64_t seed, int threads)
    : simulation(std::move(scenario), seed, threads) {
  simulation.watch(*this);
}

Fight& Fight::run(Tick tick) {
  while (simulation.ticks() <= tick && !simulation.finished()) simulation.step();
  return *this;
}

Deliberation Fight::trace(const std::string& unit, Tick tick) {
  Trace sink{id(unit)};
  simulation.trace(&sink);
  run(tick);
  simulation.trace(nullptr);
  return sink.deliberations.at(sink.deliberations.size() - 1);
}

Candidate candidate(const Deliberation& deliberation, const std::string& choice,
                    const std::string& name) {
  for (const Candidate& one : deliberation.candidates) {
    if (one.choice == choice && one.name == name) return one;
  }
  throw std::invalid_argument("no candidate " + name + " for " + choice);
}

std::vector<std::string> reasons_never_given(const std::string& model) {
  // The rows of a spawn name the reasons of its own model only.
  std::map<std::string, std::int64_t> counts;
  for (const fs::path& file : files_at(source_path("scenarios/" + model), {})) {
    if (file.extension() != ".toml") continue;
    const auto scenario = load_file(file);
    Warnings warnings;
    const Value document = load_document(file, {}, builtin_models(), warnings);
    std::set<std::string> subjects;
    for (const Spawn& spawn : scenario->spawns) {
      const std::string& type =
          scenario->types[scenario->identities[spawn.units[0].raw()].type].name;
      const Value* written = document.find("types")->find(type);
      if (written != nullptr && written->find("model")->as_text() == model)
        subjects.insert(spawn.name);
    }
    const MetricPlan& plan = scenario->metrics;
    for (std::uint64_t seed = scenario->seeds[0].first; seed <= scenario->seeds[0].last; ++seed) {
      Simulation simulation(scenario, seed);
      simulation.run();
      const std::vector<std::int64_t> values = simulation.metrics();
      for (std::size_t i = 0; i < plan.rows.size(); ++i) {
        const std::string& name = plan.metrics[plan.rows[i].metric].name;
        if (name.starts_with("reason.") &&
            subjects.contains(plan.subjects[plan.rows[i].subject].name))
          counts[name] += values[i];
      }
    }
  }
  EXPECT_FALSE(counts.empty());
  std::vector<std::string> missing;
  for (const auto& [name, count] : counts) {
    if (count == 0) missing.push_back(name);
  }
  return missing;
}

void Fight::after_tick(const Simulation& running) {
  const Symbols& symbols = world().scenario().symbols;
  for (const Event& event : running.events()) {
    seen.push_back({world().now(), symbols.name(event.kind), world().name(event.unit),
                    world().name(event.target), symbols.name(event.detail), event.value,
                    symbols.name(event.reason)});
  }
  hashes.push_back(running.tick_hash());
}

UnitId Fight::id(const std::string& unit) const {
  for (std::size_t i = 0; i < world().unit_count(); ++i) {
    if (world().name(UnitId::at(i)) == unit) return UnitId::at(i);
  }
  throw std::invalid_argument("no unit " + unit);
}

std::string Fight::reason(const std::string& unit) const {
  return world().scenario().symbols.name(world().thought[id(unit)].reason);
}

std::string Fight::ai_state(const std::string& unit) const {
  return world().scenario().symbols.name(world().thought[id(unit)].ai_state);
}

Words Fight::field(const std::string& unit, const std::string& name) const {
  Words row;
  for (const AnyTable* table : simulation.tables()) {
    if (!table->has(id(unit))) continue;
    table->read(id(unit), row);
    auto at = row.begin();
    for (const FieldInfo& info : table->fields()) {
      if (info.name == name) return {at + 1, at + 1 + *at};
      at += 1 + *at;
    }
  }
  throw std::invalid_argument("no field " + name);
}

std::int64_t Fight::metric(const std::string& name) const {
  return simulation.metrics()[present(world().scenario().metrics.find_row(name))];
}

std::vector<Seen> Fight::events(const std::string& kind, const std::string& unit) const {
  std::vector<Seen> found;
  for (const Seen& event : seen) {
    if (event.kind == kind && (unit.empty() || event.unit == unit)) found.push_back(event);
  }
  return found;
}

std::vector<Tick> Fight::ticks_of(const std::string& kind, const std::string& unit) const {
  std::vector<Tick> ticks;
  for (const Seen& event : events(kind, unit)) ticks.push_back(event.tick);
  return ticks;
}

std::vector<std::int64_t> Fight::values_of(const std::string& kind, const std::string& unit) const {
  std::vector<std::int64_t> values;
  for (const Seen& event : events(kind, unit)) values.push_back(event.value);
  return values;
}

std::vector<std::string> Fight::targets_of(const std::string& kind, const std::string& unit) const {
  std::vector<std::string> targets;
  for (const Seen& event : events(kind, unit)) targets.push_back(event.target);
  return targets;
}

Path record(const std::shared_ptr<const Scenario>& scenario, const fs::path& path,
            std::uint64_t seed, Tick keyframes) {
  Simulation simulation(scenario, seed);
  OutputFile file(path);
  replay::Recorder recorder(simulation, file.stream(), keyframes);
  simulation.run();
  recorder.finish(simulation);
  file.commit();
  return path;
}

Outcome command(const std::vector<std::string>& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int code = cli::run(arguments, builtin_models(), {out, err});
  return {code, out.str(), err.str()};
}

Outcome command(const std::vector<std::string>& arguments, const ModelKind& own) {
  Registry registry = builtin_models();
  registry.push_back(own);
  std::ostringstream out;
  std::ostringstream err;
  const int code = cli::run(arguments, registry, {out, err});
  return {code, out.str(), err.str()};
}

void edit_file(const fs::path& path, const std::string& old, const std::string& by) {
  std::string text = read_file(path);
  const std::size_t at = text.find(old);
  ASSERT_NE(at, std::string::npos) << old;
  write_file(path, text.replace(at, old.size(), by));
}

}  // namespace skirmish::test
