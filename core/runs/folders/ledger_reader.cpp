#include <fmt/format.h>

#include <utility>

#include "core/base/checksum.hpp"
#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/runs/folders/ledger.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/setup.hpp"

namespace skirmish {
namespace {

constexpr std::array<std::string_view, 8> schema_lines{
    "metrics", "expectations", "probes", "factions", "sides", "wins", "approximations", "sought"};

std::span<const std::string_view> schema_lines_of(const LedgerHead& head) {
  if (head.format == 1) return std::span(schema_lines).first(3);
  if (head.format == 2) return std::span(schema_lines).first(6);
  return std::span(schema_lines).first(schema_lines.size() - (head.is_open ? 0 : 1));
}

/// Nothing if the file is missing or was changed, as a ledger can be read without it.
std::optional<replay::EndingClues> clues_in(const std::filesystem::path& file,
                                            const EntryInfo& info) {
  if (!std::filesystem::is_regular_file(file)) return std::nullopt;
  const std::string text = read_bytes(file);
  if (EntryInfo::definition_of(text) != info.definition) return std::nullopt;
  return replay::EndingClues(parse_toml(text, path_text(file)), info.schema->is_of_a_game());
}

/// Format 1 leaves these to the resolved scenario. Without that, any subject may be a faction.
void add_from_resolved(const std::filesystem::path& file, EntryInfo& info, ResultSchema& schema) {
  if (!std::filesystem::exists(file)) {
    for (const MetricName& name : schema.metrics) {
      if (name.metric == "deaths" && name.subject != "all") schema.factions.push_back(name.subject);
    }
    return;
  }
  const std::string text = read_text_file(file);
  info.definition = EntryInfo::definition_of(text);
  Value document = parse_toml(text, path_text(file));
  for (const Value& faction : document.table_at("factions").children())
    schema.factions.push_back(faction.key());
  for (Value spawn : document.table_at("spawn").children()) {
    const std::string name = spawn.table_at("name").as_text();
    schema.sides[name] = spawn.table_at("faction").as_text();
  }
}

}  // namespace

LedgerReader::LedgerReader(const std::filesystem::path& file, bool may_be_cut)
    : file_(file), in_(file, std::ios::binary), may_be_cut_(may_be_cut) {
  if (!in_)
    throw InputError(fmt::format("{} holds no finished batch: there is no {}",
                                 path_text(file.parent_path()), file.filename().string()));
  head_.format = 1;  // Until the first line has said what its last cell is.
  if (!read_line() || cells_[0] != ledger_mark || number(1) < 1)
    damaged("it does not begin as a ledger does");
  if (number(1) > ledger_format) {
    throw InputError(
        fmt::format("{} has format {}, and this build reads up to {}; use a newer Skirmish",
                    path_text(file), number(1), ledger_format));
  }
  head_.format = static_cast<int>(number(1));
  seek({});
  read_line();
  if (number(3) < 0 || number(3) >= number(4)) damaged("there is no such shard");
  head_.batch = hash(2);
  head_.shard = {static_cast<std::uint64_t>(number(3)), static_cast<std::uint64_t>(number(4))};
  if (text(5) == "all") head_.replays = KeepReplays::all;
  if (text(5) == "failed") head_.replays = KeepReplays::failed;
  if (head_.format == 1) return;
  head_.rules = static_cast<int>(number(6));
  head_.program = hash(7);
  head_.is_open = head_.format > 2 && number(8) != 0;
}

void LedgerReader::seek(const Place& place) {
  in_.clear();
  in_.seekg(static_cast<std::streamoff>(place.offset));
  at_ = place;
  ended_ = false;
}

bool LedgerReader::read_line() {
  if (!std::getline(in_, line_) || in_.eof()) return false;
  before_line_ = at_;
  ++at_.line;
  at_.offset += line_.size() + 1;
  if (line_.ends_with('\r')) line_.pop_back();
  if (head_.format > 1) {
    const std::size_t tab = line_.rfind('\t');
    at_.checksum = checksum(std::string_view(line_).substr(0, tab), at_.checksum);
    if (tab == std::string::npos ||
        parse_hash(std::string_view(line_).substr(tab + 1)) != at_.checksum)
      damaged("this line was changed, or one before it is missing");
    line_.resize(tab);
  }
  cells_.clear();
  const char* begin = line_.data();
  for (const char& c : line_) {
    if (c == '\t') cells_.emplace_back(std::exchange(begin, &c + 1), &c);
  }
  cells_.emplace_back(begin, std::as_const(line_).data() + line_.size());
  return true;
}

bool LedgerReader::next(RunResult& run) {
  while (!ended_ && read_line()) {
    if (cells_[0] == "run" || cells_[0] == "error") {
      read_run(run);
      return true;
    }
    if (cells_[0] == "end") {
      read_end();
    } else if (!read_entry_info()) {
      break;
    }
  }
  if (!ended_ && !may_be_cut_) damaged("it ends too soon");
  return false;
}

void LedgerReader::read_end() {
  ended_ = true;
  if (static_cast<std::uint64_t>(number(1)) != at_.runs) damaged("runs are missing");
  for (std::size_t i = 0; head_.format > 1 && i < tables_.size(); ++i) tables_[i] = hash(2 + i);
  if (!(in_ >> std::ws).eof()) damaged("it goes on after its end");
}

bool LedgerReader::read_entry_info() {
  if (cells_[0] != "entry") damaged("the line is out of place");
  at_.entry = static_cast<std::uint64_t>(number(1));
  EntryInfo info{text(2), text(3), head_.format > 1 ? hash(4) : 0};
  info.swept = variant_named(info.variant);
  Setup::check_scenario_name(info.scenario, Location::in(path_text(file_)).at(at_.line));
  ResultSchema schema;
  schema.is_open = head_.is_open;
  std::uint64_t key = 0;
  for (const std::string_view kind : schema_lines_of(head_)) {
    if (!read_line()) return false;
    if (cells_[0] != kind) damaged("the line is out of place");
    read_schema_line(kind, schema);
    key = checksum(line_, key);
  }
  if (head_.format == 1) {
    add_from_resolved(file_.parent_path() / info.scenario_path(), info, schema);
    key = checksum(join(LedgerWriter::lines_of(schema), "\n"));
  }
  std::shared_ptr<const ResultSchema>& shared = schemas_[key];
  if (!shared) shared = std::make_shared<const ResultSchema>(std::move(schema));
  info.schema = shared;
  at_.info = std::make_shared<const EntryInfo>(std::move(info));
  return true;
}

void LedgerReader::read_schema_line(std::string_view kind, ResultSchema& schema) const {
  for (std::size_t i = 1; i < cells_.size();) {
    if (kind == "metrics") {
      if (number(i + 2) != 1 && number(i + 2) != 1000) damaged("a metric has no known scale");
      schema.metrics.push_back({text(i), text(i + 1), number(i + 2)});
      i += 3;
    } else if (kind == "probes") {
      constexpr auto kinds = choices(Probe::Kind{});
      const auto found = std::ranges::find(kinds, cells_[i]) - kinds.begin();
      if (found == std::ssize(kinds)) damaged("a probe has no known kind");
      schema.probes.push_back({static_cast<Probe::Kind>(found), text(i + 1),
                               Location::in(text(i + 2)).at(static_cast<int>(number(i + 3)))});
      i += 4;
    } else if (kind == "sought") {
      schema.sought.push_back(
          {text(i), text(i + 1), Location::in(text(i + 2)).at(static_cast<int>(number(i + 3)))});
      i += 4;
    } else if (kind == "approximations") {
      schema.approximations.push_back(text(i++));
    } else if (kind == "sides") {
      schema.sides[text(i)] = text(i + 1);
      i += 2;
    } else if (kind == "wins") {
      if (number(i) < 0 || number(i) >= std::ssize(schema.expectations))
        damaged("there is no such expectation");
      const std::string share = (head_.format > 2 ? "" : std::string(wins_prefix)) + text(i + 1);
      if (!names_a_share(share)) damaged("there is no such share");
      schema.share_bounds.push_back(
          {static_cast<std::size_t>(number(i)), share, number(i + 2), number(i + 3)});
      i += 4;
    } else {
      (kind == "factions" ? schema.factions : schema.expectations).push_back(text(i++));
    }
  }
}

void LedgerReader::read_run(RunResult& run) {
  if (!at_.info) damaged("a run comes before its scenario");
  run = {};
  run.info = at_.info;
  run.entry = at_.entry;
  run.index = static_cast<std::uint64_t>(number(1));
  run.seed = static_cast<std::uint64_t>(number(2));
  if (run.index != head_.shard.index + at_.runs++ * head_.shard.count)
    damaged("a run is missing, or out of place");
  std::size_t cell = 3;
  if (head_.format > 1 && !text(cell++).empty()) run.replay_checksum = hash(3);
  if (cells_[0] == "error") {
    run.error = text(cell);
    if (run.error.empty()) damaged("an error has no message");
    return;
  }
  const ResultSchema& schema = *run.info->schema;
  run.ticks = static_cast<Tick>(number(cell++));
  run.winner = text(cell++);
  if (head_.format > 2) {
    constexpr auto endings = choices(FightEnd{});
    const auto found = std::ranges::find(endings, text(cell++)) - endings.begin();
    if (found == std::ssize(endings)) damaged("the run has no known ending");
    run.ending = static_cast<FightEnd>(found);
  }
  run.hash = hash(cell++);
  for (const char probe : text(cell++)) run.fired.push_back(probe == '1');
  if (run.fired.size() != schema.probes.size())
    damaged("the run has other probes than its scenario");
  run.metrics.reserve(schema.metrics.size());
  for (; run.metrics.size() < schema.metrics.size(); ++cell)
    run.metrics.push_back(schema.is_open && text(cell).empty() ? RunResult::no_value
                                                               : number(cell));
  if (schema.is_open) read_open_cells(run, cell);
  for (; cell < cells_.size(); cell += 2) {
    if (number(cell) < 0 || number(cell) >= std::ssize(schema.expectations))
      damaged("there is no such expectation");
    run.failures.push_back({static_cast<std::size_t>(number(cell)), text(cell + 1)});
  }
  if (head_.format <= 2) run.ending = work_out_ending(run);
}

FightEnd LedgerReader::work_out_ending(const RunResult& run) {
  if (!run.winner.empty()) return FightEnd::win;
  if (std::exchange(clues_for_, run.info) != run.info)
    clues_ = clues_in(file_.parent_path() / run.info->scenario_path(), *run.info);
  if (!clues_) return FightEnd::undecided;
  std::vector<replay::Metric> metrics;
  for (std::size_t i = 0; i < run.metrics.size(); ++i) {
    const MetricName& name = run.info->schema->metrics[i];
    if (replay::EndingClues::reads(name.metric)) metrics.push_back({name.full(), run.metrics[i]});
  }
  return clues_->end_of(run.ticks, metrics, true);
}

void LedgerReader::read_open_cells(RunResult& run, std::size_t& cell) const {
  run.outcome = hash(cell++);
  for (const char name : text(cell++)) run.found.push_back(name == '1');
  if (run.found.size() != run.info->schema->sought.size())
    damaged("the run has other names than its scenario");
  for (std::int64_t left = number(cell++); left > 0; --left, cell += 2) {
    const std::string name = text(cell);
    if (name.find('.') == std::string::npos) damaged("a metric has no subject");
    run.unlisted.push_back({name, number(cell + 1), traces::scale_of(name)});
  }
}

std::string LedgerReader::text(std::size_t cell) const {
  if (cell >= cells_.size()) damaged("the line is too short");
  return percent_decode(cells_[cell]);
}

std::int64_t LedgerReader::number(std::size_t cell) const {
  if (cell < cells_.size() && cells_[cell] == "0") return 0;  // As most metrics are.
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
  throw IoError(fmt::format("{}:{}: damaged ledger: {}", path_text(file_), at_.line, cause));
}

}  // namespace skirmish
