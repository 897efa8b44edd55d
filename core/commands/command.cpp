#include "core/commands/command.hpp"

#include "core/base/cores.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::commands {

LoopOptions Context::loop(std::optional<std::int64_t> jobs, int threads) const {
  return {static_cast<int>(jobs.value_or(std::max(cores() / threads, 1))), show_progress};
}

std::shared_ptr<const traces::Engine> EngineOption::engine() const {
  if (!command && seconds) throw InputError("--engine-timeout needs --engine");
  if (!command) return nullptr;
  if (trim(*command).empty()) throw InputError("--engine needs a command");
  return std::make_shared<traces::Engine>(*command,
                                          seconds.value_or(traces::Engine::usual_seconds));
}

std::string EncodingOption::name() const {
  if (given) require_encoding(*given, Location::in("--encoding"));
  return given.value_or("");
}

std::vector<std::string> EncodingOption::with(std::vector<std::string> overrides) const {
  if (given) overrides.push_back("encoding=" + quote(name()));
  return overrides;
}

StoredBatch FolderOption::open(const std::string& folder, const Context& context) const {
  Warnings warnings;
  StoredBatch batch(folder, ledger_only ? Scrutiny::ledger_only : Scrutiny::every_file, warnings);
  batch.warn_if_partial(warnings);
  context.warn(warnings);
  return batch;
}

void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                    const std::string& input) {
  for (const auto& [name, is_given] : options) {
    if (is_given) throw InputError(name + (" does not apply to " + input) + "; leave it out");
  }
}

}  // namespace skirmish::commands
