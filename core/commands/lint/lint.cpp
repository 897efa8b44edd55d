#include "core/games/lint_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/commands/lint/paths.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish::lint {
namespace fs = std::filesystem;
namespace {

void require_fitting_options(const Options& options, const Kinds& met) {
  if (options.all && !met.d2)
    throw InputError("--all applies only to a folder or file of Diablo II tables; leave it out");
  if (!options.bases.empty() && !met.d2 && !met.mu)
    throw InputError(
        "--base applies only to a game's files, as a scenario imports its own; leave it out");
}

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

std::vector<std::string> Options::overrides() const {
  return encoding.empty() ? std::vector<std::string>() : std::vector{"encoding=" + quote(encoding)};
}

void Report::count(const std::string& name, std::size_t amount) {
  auto entry = std::ranges::find_if(counts, [&](const auto& known) { return known.first == name; });
  if (entry == counts.end()) entry = counts.emplace(entry, name, 0);
  entry->second += static_cast<std::int64_t>(amount);
}

void Report::add(Severity severity, const Location& where, std::string code, std::string message) {
  findings.push_back({where, std::move(code), std::move(message), severity});
}

void Report::add(const InputError& error, std::string code) {
  add(Severity::error, error.where, std::move(code), error.cause);
}

std::int64_t Report::total(Severity severity) const {
  return std::ranges::count(findings, severity, &Finding::severity);
}

Value Report::to_value() const {
  Value table = Value::table();
  Value& numbers = table.table_at("counts");
  for (const auto& [name, amount] : counts) numbers.set(name, Value::integer(amount));
  Value& list = table.set("findings", Value::array());
  for (const Finding& finding : findings) {
    Value& entry = list.append(Value::table());
    entry.set("severity", Value::text(std::string(name_of(finding.severity))));
    entry.set("code", Value::text(finding.code));
    entry.set("file", Value::text(finding.where.at(0).text()));
    entry.set("line", Value::integer(finding.where.line));
    entry.set("message", Value::text(finding.message));
  }
  return table;
}

Report lint_paths(const std::vector<fs::path>& paths, const Options& options,
                  const Registry& registry) {
  Report report;
  Kinds met;
  for (const fs::path& base : options.bases) {
    if (!fs::exists(base)) throw InputError("there is no " + path_text(base));
  }
  for (const fs::path& path : paths) {
    const std::size_t first = report.findings.size();
    lint_path(path, options, registry, met, report);
    for (Finding& finding : std::span(report.findings).subspan(first)) {
      if (!finding.where.file) finding.where = Location::in(path_text(path));
      finding.where.line = std::max(finding.where.line, 1);
      if (finding.code == "approximated") finding.severity = Severity::note;
    }
  }
  require_fitting_options(options, met);
  const auto key = [](const Finding& f) {
    return std::tie(*f.where.file, f.where.line, f.code, f.message);
  };
  std::ranges::sort(report.findings, {}, key);
  const auto same = [&](const Finding& a, const Finding& b) { return key(a) == key(b); };
  report.findings.erase(std::unique(report.findings.begin(), report.findings.end(), same),
                        report.findings.end());
  return report;
}

Warnings table_faults(const Value& document, const std::string& game) {
  Report report;
  const Value* tables = document.find(game);
  if (tables != nullptr && game == "d2") lint_d2_tables(*tables, true, report);
  if (tables != nullptr && game == "mu") {
    MuTables rows(*tables, report.findings);
    rows.whole = false;
    lint_mu_rows(rows, report);
  }
  return std::move(report.findings);
}

std::string draw_automaton(const fs::path& path, int number, const Options& options,
                           const Registry& registry) {
  Report report;
  std::optional<MuTables> tables;
  if (is_scenario(path)) {
    require_fitting_options(options, {});
    tables.emplace(
        load_document(path, options.overrides(), registry, report.findings).table_at("mu"),
        report.findings);
  } else {
    tables = read_mu(path, options, report);
  }
  if (tables && tables->automata.contains(number)) return dot_of(*tables, number);
  for (const Finding& finding : report.findings) {
    if (finding.code == "unreadable") throw InputError(finding.where, finding.message);
  }
  std::vector<std::string> known;
  if (tables) {
    for (const auto& [id, rules] : tables->automata) known.push_back(std::to_string(id));
  }
  throw InputError(fmt::format("{} has no automaton {}; it has {}", path_text(path), number,
                               known.empty() ? "none" : join(known, ", ")));
}

}  // namespace skirmish::lint
