#include <fmt/compile.h>

#include <charconv>

#include "core/base/checksum.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/runs/folders/ledger.hpp"

namespace skirmish {
namespace {

std::string ledger_cell(std::string_view text) {
  return percent_encode(text, [](char c) { return c != '\t' && c != '\n' && c != '\r'; });
}

std::string flags_cell(const std::vector<bool>& flags) {
  std::string cell;
  for (const bool flag : flags) cell += flag ? '1' : '0';
  return cell;
}

/// Each after a tab.
void append_metric_cells(std::string& line, const std::vector<std::int64_t>& metrics) {
  constexpr std::size_t longest_cell = 21;
  const std::size_t earlier = line.size();
  line.resize(earlier + metrics.size() * longest_cell);
  char* end = line.data() + earlier;
  for (const std::int64_t value : metrics) {
    *end++ = '\t';
    if (value != RunResult::no_value) end = std::to_chars(end, end + longest_cell - 1, value).ptr;
  }
  line.resize(static_cast<std::size_t>(end - line.data()));
}

void append_results(std::string& line, const RunResult& run) {
  line += fmt::format(FMT_COMPILE("{}\t{}\t{}\t{}\t{}"), run.ticks, ledger_cell(run.winner),
                      word_for(run.ending), hash_text(run.hash), flags_cell(run.fired));
  append_metric_cells(line, run.metrics);
  if (run.info->schema->is_open) {
    line += fmt::format("\t{}\t{}\t{}", hash_text(run.outcome.value_or(0)), flags_cell(run.found),
                        run.unlisted.size());
    for (const replay::Metric& metric : run.unlisted)
      line += fmt::format("\t{}\t{}", ledger_cell(metric.name), metric.value);
  }
  for (const auto& [expectation, message] : run.failures)
    line += fmt::format("\t{}\t{}", expectation, ledger_cell(message));
}

}  // namespace

void LedgerWriter::seal(std::string& text, std::size_t start) {
  checksum_ = checksum(std::string_view(text).substr(start), checksum_);
  text.append(1, '\t').append(hash_text(checksum_)).append(1, '\n');
}

std::string LedgerWriter::head(const LedgerHead& head) {
  std::string line =
      fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}", ledger_mark, ledger_format,
                  hash_text(head.batch), head.shard.index, head.shard.count, word_for(head.replays),
                  head.rules, hash_text(head.program), head.is_open ? 1 : 0);
  seal(line, 0);
  return line;
}

std::vector<std::string> LedgerWriter::lines_of(const ResultSchema& schema) {
  std::vector<std::string> lines{"metrics"};
  const auto add = [&](const auto&... cells) {
    ((lines.back() += '\t' + ledger_cell(fmt::to_string(cells))), ...);
  };
  for (const MetricName& name : schema.metrics) add(name.subject, name.metric, name.scale);
  lines.emplace_back("expectations");
  for (const std::string& label : schema.expectations) add(label);
  lines.emplace_back("probes");
  for (const Probe& probe : schema.probes)
    add(word_for(probe.kind), probe.name, *probe.where.file, probe.where.line);
  lines.emplace_back("factions");
  for (const std::string& faction : schema.factions) add(faction);
  lines.emplace_back("sides");
  for (const auto& [spawn, faction] : schema.sides) add(spawn, faction);
  lines.emplace_back("wins");
  for (const ShareBound& bound : schema.share_bounds)
    add(bound.expectation, bound.share, bound.min, bound.max);
  lines.emplace_back("approximations");
  for (const std::string& line : schema.approximations) add(line);
  if (!schema.is_open) return lines;
  lines.emplace_back("sought");
  for (const auto& [kind, name, where] : schema.sought) add(kind, name, *where.file, where.line);
  return lines;
}

std::string LedgerWriter::lines(const RunResult& run) {
  std::string text;
  if (entry_ != run.entry) {
    const EntryInfo& info = *run.info;
    text = fmt::format("entry\t{}\t{}\t{}\t{}", run.entry, ledger_cell(info.scenario),
                       ledger_cell(info.variant), hash_text(info.definition));
    seal(text, 0);
    if (schema_ != info.schema) schema_lines_ = lines_of(*info.schema);
    schema_ = info.schema;
    for (const std::string& line : schema_lines_) {
      text += line;
      seal(text, text.size() - line.size());
    }
  }
  entry_ = run.entry;
  ++runs_;
  const std::size_t start = text.size();
  text +=
      fmt::format(FMT_COMPILE("{}\t{}\t{}\t{}\t"), run.error.empty() ? "run" : "error", run.index,
                  run.seed, run.replay_checksum ? hash_text(*run.replay_checksum) : "");
  if (run.error.empty()) {
    append_results(text, run);
  } else {
    text += ledger_cell(run.error);
  }
  seal(text, start);
  return text;
}

std::string LedgerWriter::end(const TableChecksums& tables) {
  std::string line = fmt::format("end\t{}", runs_);
  for (const std::uint64_t table : tables) line += '\t' + hash_text(table);
  seal(line, 0);
  return line;
}

}  // namespace skirmish
