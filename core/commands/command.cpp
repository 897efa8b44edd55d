#include "core/commands/command.hpp"

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/traces/engine.hpp"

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

replay::Leeway LeewayOption::leeway() const {
  replay::Leeway leeway;
  for (const std::string& text : patterns_in(tolerances)) {
    const std::size_t equals = text.rfind('=');
    const std::optional<double> amount = parse_decimal(trim(text.substr(equals + 1)));
    if (!amount || *amount < 0 || equals == 0)
      throw InputError(Location::in("--tolerance " + text),
                       "expected AMOUNT or FIELD=AMOUNT, such as 0.001 or position=0.5");
    const std::string name(
        equals == std::string::npos ? "*" : trim(std::string_view(text).substr(0, equals)));
    if (name == "*") {
      leeway.tolerance = amount;
    } else {
      leeway.tolerances.emplace_back(name, *amount);
    }
  }
  leeway.ignored = patterns_in(ignored);
  return leeway;
}

void LeewayOption::refuse(const std::string& input) const {
  refuse_options({{"--tolerance", !tolerances.empty()}, {"--ignore", !ignored.empty()}}, input);
}

std::shared_ptr<const traces::Engine> EngineOption::engine(const replay::Leeway& leeway) const {
  if (!command && (seconds || keep_alive))
    throw InputError(std::string(seconds ? "--engine-timeout" : "--keep-alive") +
                     " needs --engine");
  if (!command) return nullptr;
  if (trim(*command).empty()) throw InputError("--engine needs a command");
  return std::make_shared<traces::Engine>(traces::Engine::Options{
      *command, seconds.value_or(traces::Engine::usual_seconds), keep_alive, leeway});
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
