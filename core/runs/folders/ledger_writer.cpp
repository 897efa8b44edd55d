#include <fmt/format.h>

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

}  // namespace

std::string LedgerWriter::sealed(const std::string& line) {
  checksum_ = checksum(line, checksum_);
  return line + '\t' + hash_text(checksum_) + '\n';
}

std::string LedgerWriter::head(const LedgerHead& head) {
  return sealed(fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}", ledger_mark, head.format,
                            hash_text(head.batch), head.shard.index, head.shard.count,
                            word_for(head.replays), head.rules, hash_text(head.program)));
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
  for (const WinsBound& bound : schema.wins_bounds)
    add(bound.expectation, bound.faction, bound.min, bound.max);
  if (!schema.is_open) return lines;
  lines.emplace_back("sought");
  for (const auto& [kind, name, where] : schema.sought) add(kind, name, *where.file, where.line);
  return lines;
}

std::string LedgerWriter::lines(const RunResult& run) {
  std::string text;
  if (entry_ != run.entry) {
    const EntryInfo& info = *run.info;
    text = sealed(fmt::format("entry\t{}\t{}\t{}\t{}", run.entry, ledger_cell(info.scenario),
                              ledger_cell(info.variant), hash_text(info.definition)));
    for (const std::string& line : lines_of(*info.schema)) text += sealed(line);
  }
  entry_ = run.entry;
  ++runs_;
  const std::string start = fmt::format("{}\t{}\t{}", run.index, run.seed,
                                        run.replay_checksum ? hash_text(*run.replay_checksum) : "");
  if (!run.error.empty())
    return text + sealed(fmt::format("error\t{}\t{}", start, ledger_cell(run.error)));
  std::string line =
      fmt::format("run\t{}\t{}\t{}\t{}\t{}", start, run.ticks, ledger_cell(run.winner),
                  hash_text(run.hash), flags_cell(run.fired));
  for (const std::int64_t value : run.metrics) {
    line += '\t';
    if (value != RunResult::no_value) line += fmt::format_int(value).c_str();
  }
  if (run.info->schema->is_open) {
    line += fmt::format("\t{}\t{}\t{}", hash_text(run.outcome.value_or(0)), flags_cell(run.found),
                        run.unlisted.size());
    for (const replay::Metric& metric : run.unlisted)
      line += fmt::format("\t{}\t{}", ledger_cell(metric.name), metric.value);
  }
  for (const auto& [expectation, message] : run.failures)
    line += fmt::format("\t{}\t{}", expectation, ledger_cell(message));
  return text + sealed(line);
}

std::string LedgerWriter::end(const TableChecksums& tables) {
  std::string line = fmt::format("end\t{}", runs_);
  for (const std::uint64_t table : tables) line += '\t' + hash_text(table);
  return sealed(line);
}

}  // namespace skirmish
