#include "core/batch/ledger.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/sim/setup/setup.hpp"

namespace skirmish {
namespace {

constexpr int ledger_format = 1;

std::string ledger_cell(std::string_view text) {
  return percent_encode(text, [](char c) { return c != '\t' && c != '\n' && c != '\r'; });
}

}  // namespace

std::string LedgerScribe::head(const LedgerHead& head) {
  return fmt::format("skirmish-ledger\t{}\t{}\t{}\t{}\t{}\n", ledger_format, hash_text(head.batch),
                     head.shard.index, head.shard.count,
                     choices(head.replays)[static_cast<std::size_t>(head.replays)]);
}

std::string LedgerScribe::lines(const RunResult& run) {
  std::string text;
  const auto out = std::back_inserter(text);
  if (run.outline != outline_ && (!outline_ || run.outline->title() != outline_->title())) {
    const Outline& outline = *run.outline;
    fmt::format_to(out, "entry\t{}\t{}\t{}\n", run.entry, ledger_cell(outline.scenario),
                   ledger_cell(outline.variant));
    text += "metrics";
    for (const MetricName& name : outline.metrics)
      fmt::format_to(out, "\t{}\t{}\t{}", ledger_cell(name.subject), ledger_cell(name.metric),
                     name.scale);
    text += "\nexpectations";
    for (const std::string& label : outline.expectations) text += "\t" + ledger_cell(label);
    text += "\nprobes";
    for (const Probe& probe : outline.probes) {
      fmt::format_to(out, "\t{}\t{}\t{}\t{}",
                     choices(probe.kind)[static_cast<std::size_t>(probe.kind)],
                     ledger_cell(probe.name), ledger_cell(*probe.where.file), probe.where.line);
    }
    text += '\n';
  }
  outline_ = run.outline;
  ++runs_;
  if (!run.error.empty())
    return text + fmt::format("error\t{}\t{}\t{}\n", run.index, run.seed, ledger_cell(run.error));
  std::string fired;
  for (const bool probe : run.fired) fired += probe ? '1' : '0';
  fmt::format_to(out, "run\t{}\t{}\t{}\t{}\t{}\t{}\t{}", run.index, run.seed, run.ticks,
                 ledger_cell(run.winner), hash_text(run.hash), fired, fmt::join(run.metrics, "\t"));
  for (const auto& [expectation, message] : run.failures)
    fmt::format_to(out, "\t{}\t{}", expectation, ledger_cell(message));
  return text + '\n';
}

std::string LedgerScribe::end() const { return fmt::format("end\t{}\n", runs_); }

LedgerReader::LedgerReader(const std::filesystem::path& file, bool may_be_cut)
    : file_(file), in_(file, std::ios::binary), may_be_cut_(may_be_cut) {
  if (!in_)
    throw InputError(fmt::format("{} holds no finished batch: there is no {}",
                                 file.parent_path().string(), file.filename().string()));
  if (!read_line() || cells_[0] != "skirmish-ledger") damaged("it does not begin as a ledger does");
  if (number(1) > ledger_format) {
    throw InputError(
        fmt::format("{} has format {}, and this build reads up to {}; use a newer Skirmish",
                    file.string(), number(1), ledger_format));
  }
  if (number(3) < 0 || number(3) >= number(4)) damaged("there is no such shard");
  head_ = {hash(2),
           {static_cast<std::uint64_t>(number(3)), static_cast<std::uint64_t>(number(4))},
           text(5) == "all"      ? KeepReplays::all
           : text(5) == "failed" ? KeepReplays::failed
                                 : KeepReplays::none};
  whole_bytes_ = bytes_;
}

bool LedgerReader::read_line() {
  if (!std::getline(in_, line_) || in_.eof()) return false;
  ++line_number_;
  bytes_ += line_.size() + 1;
  if (line_.ends_with('\r')) line_.pop_back();
  cells_ = split(line_, '\t');
  return true;
}

bool LedgerReader::next(RunResult& run) {
  while (!ended_ && read_line()) {
    if (cells_[0] == "run" || cells_[0] == "error") {
      read_run(run);
      whole_bytes_ = bytes_;
      return true;
    }
    ended_ = cells_[0] == "end";
    if (!ended_) read_outline_line();
    if (ended_ && static_cast<std::uint64_t>(number(1)) != runs_) damaged("runs are missing");
  }
  if (!ended_ && !may_be_cut_) damaged("it ends too soon");
  return false;
}

void LedgerReader::read_outline_line() {
  if (cells_[0] == "entry") {
    entry_ = static_cast<std::uint64_t>(number(1));
    outline_ = std::make_shared<Outline>(Outline{text(2), text(3), {}, {}});
    Setup::check_scenario_name(outline_->scenario, Location::in(file_.string()).at(line_number_));
  } else if (cells_[0] == "metrics" && outline_.use_count() == 1) {
    for (std::size_t i = 1; i < cells_.size(); i += 3) {
      if (number(i + 2) != 1 && number(i + 2) != 1000) damaged("a metric has no known scale");
      outline_->metrics.push_back({text(i), text(i + 1), number(i + 2)});
    }
  } else if (cells_[0] == "expectations" && outline_.use_count() == 1) {
    for (std::size_t i = 1; i < cells_.size(); ++i) outline_->expectations.push_back(text(i));
  } else if (cells_[0] == "probes" && outline_.use_count() == 1) {
    constexpr auto kinds = choices(Probe::Kind{});
    for (std::size_t i = 1; i < cells_.size(); i += 4) {
      const auto kind = std::ranges::find(kinds, cells_[i]) - kinds.begin();
      if (kind == std::ssize(kinds)) damaged("a probe has no known kind");
      outline_->probes.push_back({static_cast<Probe::Kind>(kind), text(i + 1),
                                  Location::in(text(i + 2)).at(static_cast<int>(number(i + 3)))});
    }
  } else {
    damaged("the line is out of place");
  }
}

void LedgerReader::read_run(RunResult& run) {
  constexpr std::size_t first_metric = 7;
  if (!outline_) damaged("a run comes before its scenario");
  ++runs_;
  run = {};
  run.outline = outline_;
  run.entry = entry_;
  run.index = static_cast<std::uint64_t>(number(1));
  run.seed = static_cast<std::uint64_t>(number(2));
  if (cells_[0] == "error") {
    run.error = text(3);
    if (run.error.empty()) damaged("an error has no message");
    return;
  }
  run.ticks = static_cast<Tick>(number(3));
  run.winner = text(4);
  run.hash = hash(5);
  for (const char probe : text(6)) run.fired.push_back(probe == '1');
  if (run.fired.size() != outline_->probes.size())
    damaged("the run has other probes than its scenario");
  const std::size_t first_failure = first_metric + outline_->metrics.size();
  for (std::size_t i = first_metric; i < first_failure; ++i) run.metrics.push_back(number(i));
  for (std::size_t i = first_failure; i < cells_.size(); i += 2) {
    if (number(i) < 0 || number(i) >= std::ssize(outline_->expectations))
      damaged("there is no such expectation");
    run.failures.push_back({static_cast<std::size_t>(number(i)), text(i + 1)});
  }
}

std::string LedgerReader::text(std::size_t cell) const {
  if (cell >= cells_.size()) damaged("the line is too short");
  return percent_decode(cells_[cell]);
}

std::int64_t LedgerReader::number(std::size_t cell) const {
  const std::optional<std::int64_t> value =
      cell < cells_.size() ? parse_integer(cells_[cell]) : std::nullopt;
  if (!value) damaged(fmt::format("cell {} is not a number", cell + 1));
  return *value;
}

std::uint64_t LedgerReader::hash(std::size_t cell) const {
  const std::optional<std::uint64_t> value = parse_hash(text(cell));
  if (!value) damaged(fmt::format("cell {} is not a hash", cell + 1));
  return *value;
}

void LedgerReader::damaged(const std::string& cause) const {
  throw IoError(fmt::format("{}:{}: damaged ledger: {}", file_.string(), line_number_, cause));
}

}  // namespace skirmish
