#include "core/commands/command.hpp"

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::commands {
namespace {

enum class DetailWord : std::uint8_t { full, reasons };
constexpr std::array<std::string_view, 2> choices(DetailWord /*tag*/) {
  return {"full", "reasons"};
}

}  // namespace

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

replay::Detail DetailOption::detail() const {
  const Value given = Value::text(word.value_or("full"), Location::in("--detail"));
  return Input(given, "choice").choice<DetailWord>() == DetailWord::full
             ? replay::Detail::full
             : replay::Detail::bare_reasons;
}

std::optional<Seeds> seeds_in(const std::optional<std::string>& given) {
  return given ? std::optional(parse_seeds(*given, Location::in("--seeds"))) : std::nullopt;
}

std::vector<std::string> patterns_in(const std::vector<std::string>& given) {
  std::vector<std::string> all;
  for (const std::string& list : given) {
    for (const std::string_view pattern : split(list, ',')) all.emplace_back(trim(pattern));
  }
  return all;
}

std::vector<std::string> first_few(std::vector<std::string> items, std::size_t most) {
  if (items.size() <= most + 1) return items;
  const std::size_t rest = items.size() - most;
  items.resize(most);
  items.push_back("and " + std::to_string(rest) + " more");
  return items;
}

void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                    const std::string& input) {
  for (const auto& [name, is_given] : options) {
    if (is_given) throw InputError(name + (" does not apply to " + input) + "; leave it out");
  }
}

}  // namespace skirmish::commands
