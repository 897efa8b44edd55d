#include "core/runs/journal.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/runs/traces/tally.hpp"

// After its first line, each line has a question's hash, a checksum and the answer.
namespace skirmish {
namespace {

constexpr std::string_view journal_mark = "skirmish-search\t";

std::string journal_head(std::uint64_t fingerprint) {
  return fmt::format("{}1\t{}", journal_mark, hash_text(fingerprint));
}

std::string journal_line(std::uint64_t question, std::string_view answer) {
  return fmt::format("{}\t{}\t{}", hash_text(question),
                     hash_text(chain(question, name_key(answer))), answer);
}

}  // namespace

Journal::Journal(Options options, Warnings& warnings) : options_(std::move(options)) {
  require_replaceable(file(), std::string(journal_mark) + "*", "journal of a search", "--resume");
  if (!options_.resumes) return;
  std::ifstream in(file(), std::ios::binary);
  std::string line;
  if (!std::getline(in, line)) {
    warnings.push_back(
        {Location::in("--resume"), "not-read",
         "there is no stopped search with this scenario, game and question, so it starts afresh"});
    return;
  }
  if (line != journal_head(options_.fingerprint)) {
    throw InputError(path_text(file()) +
                     " was begun with another build of the game, so it can't be resumed; without "
                     "--resume it starts afresh");
  }
  // A line that is cut or damaged is only a question to ask again.
  while (std::getline(in, line)) {
    const std::vector<std::string_view> cells = split(line, '\t');
    const std::uint64_t question = parse_hash(cells[0]).value_or(0);
    if (line == journal_line(question, cells.back())) kept_[question] = cells.back();
  }
}

std::optional<std::string> Journal::find(std::uint64_t question) const {
  const auto found = kept_.find(question);
  return found != kept_.end() ? std::optional(found->second) : std::nullopt;
}

void Journal::add(std::uint64_t question, const std::string& answer) {
  const std::scoped_lock lock(mutex_);
  if (!out_.is_open() && out_.good()) {
    out_.open(file(), std::ios::binary | (kept_.empty() ? std::ios::trunc : std::ios::app));
    out_ << (kept_.empty() ? journal_head(options_.fingerprint) : "") << '\n';
  }
  out_ << journal_line(question, answer) << '\n' << std::flush;
}

void Journal::discard() {
  out_.close();
  std::error_code ignored;
  std::filesystem::remove(file(), ignored);
}

Value journal_entry(const RunResult& run) {
  if (!run.error.empty()) return record({{"error", Value::text(run.error)}});
  Value metrics = Value::table();
  for (const auto& [name, metric] : run.metrics_by_name()) {
    if (metric.value != RunResult::no_value)
      metrics.set(name, Value::text(std::to_string(metric.value)));
  }
  const auto failure = [](const ExpectationChecker::Failure& one) {
    return list_of({Value::natural(one.expectation), Value::text(one.message)});
  };
  return record({{"ticks", Value::integer(run.ticks)},
                 {"winner", Value::text(run.winner)},
                 {"ending", Value::text(word_for(run.ending))},
                 {"hash", Value::text(hash_text(run.hash))},
                 {"outcome", Value::text(hash_text(run.outcome.value_or(0)))},
                 {"metrics", metrics},
                 {"failures", list_of(run.failures, failure)},
                 {"found", list_of(run.found, [](bool found) { return Value::boolean(found); })}});
}

void restore_run(const Value& entry, RunResult& run) {
  TableReader table(Input(entry, "run"), "");
  run.error = table["error"].text("");
  if (!run.error.empty()) return;
  run.ticks = table["ticks"].small({0, limits::ticks});
  run.winner = table["winner"].text();
  run.ending = table["ending"].choice<FightEnd>();
  run.hash = parse_hash(table["hash"].text()).value_or(0);
  run.outcome = parse_hash(table["outcome"].text());
  const ResultSchema& schema = *run.info->schema;
  run.metrics.assign(schema.metrics.size(), RunResult::no_value);
  for (const Input& metric : table["metrics"].entries()) {
    const std::int64_t value = parse_integer(metric.text()).value_or(0);
    if (const std::optional<std::size_t> row = schema.find_metric(metric.name())) {
      run.metrics[*row] = value;
    } else {
      run.unlisted.push_back({metric.name(), value, traces::scale_of(metric.name())});
    }
  }
  for (const Input& failure : table["failures"].items()) {
    const std::vector<Input> parts = failure.items();
    run.failures.push_back(
        {static_cast<std::size_t>(parts.at(0).integer({0, std::ssize(schema.expectations) - 1})),
         parts.at(1).text()});
  }
  for (const Input& found : table["found"].items()) run.found.push_back(found.flag());
}

}  // namespace skirmish
