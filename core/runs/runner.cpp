#include "core/runs/runner.hpp"

#include <fmt/core.h>

#include <mutex>
#include <shared_mutex>

#include "core/base/checksum.hpp"
#include "core/runs/traces/game.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {
namespace {

constexpr const char* out_of_memory = "the run ran out of memory";

}  // namespace

std::shared_ptr<const Runner> load_runner(Value document,
                                          const std::shared_ptr<const traces::Engine>& engine,
                                          const Registry& registry, Warnings& findings) {
  if (!engine) return own_runner(load_scenario(std::move(document), registry, findings));
  const auto game = std::make_shared<traces::Game>(std::move(document), engine);
  findings.insert(findings.end(), game->findings().begin(), game->findings().end());
  return game;
}

replay::Replay Runner::lean_replay(std::uint64_t seed, const std::filesystem::path& file) const {
  const TemporaryFolder scratch;
  const std::filesystem::path made = scratch.path() / "run.skr";
  try {
    record_lean(seed, made);
  } catch (const RunError& /*which the replay holds, if there is one*/) {
    if (!std::filesystem::exists(made)) throw;
  }
  write_whole_file(file, read_bytes(made));
  return replay::Replay(file);
}

void Runner::run(RunResult& run, const RunOptions& options,
                 const std::optional<std::filesystem::path>& replay) const {
  const auto fits_in_memory = [&] {
    try {
      fill_in(run, options, replay);
    } catch (const InputError& error) {
      run.error = error.what();
    } catch (const std::bad_alloc&) {
      return false;
    }
    return true;
  };
  // Another job may have taken the memory, so such a run is tried again while no other runs.
  static std::shared_mutex all_runs;
  std::shared_lock among_others(all_runs);
  if (!fits_in_memory()) {
    among_others.unlock();
    const std::scoped_lock alone(all_runs);
    if (!fits_in_memory()) run.error = out_of_memory;
  }
  if (replay) run.replay_checksum = file_checksum(*replay);
}

bool may_be_ill_luck(const RunResult& run) {
  return run.error == out_of_memory || (!run.error.empty() && run.info->schema->is_of_a_game());
}

void require_ended(const RunResult& run) {
  if (!run.error.empty())
    throw RunError(fmt::format("{} stopped with an error; seed {}: {}", run.info->title(), run.seed,
                               run.error));
}

}  // namespace skirmish
