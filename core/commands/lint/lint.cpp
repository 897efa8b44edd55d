#include "core/commands/lint/lint.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/lint/steps.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish::commands {
namespace fs = std::filesystem;
namespace {

using lint::Kinds;
using lint::Options;
using lint::Report;

void require_fitting_options(const Options& options, const Kinds& met) {
  if (options.all && !met.contains("d2"))
    throw InputError("--all applies only to a folder or file of Diablo II tables; leave it out");
  if (!options.bases.empty() && met.empty())
    throw InputError(
        "--base applies only to a game's files, as a scenario imports its own; leave it out");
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
    lint::lint_path(path, options, registry, met, report);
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
  report.findings.erase(std::ranges::unique(report.findings, {}, key).begin(),
                        report.findings.end());
  return report;
}

std::string draw_automaton(const fs::path& path, int number, const Options& options,
                           const Registry& registry) {
  Report report;
  std::optional<lint::MuTables> tables;
  if (lint::is_scenario(path)) {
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

}  // namespace

LintResult lint(const LintRequest& request, const Context& context) {
  const Options options{request.all,
                        {request.bases.begin(), request.bases.end()},
                        request.encoding.name(),
                        request.engine.has_value()};
  if (!request.graph)
    return {lint_paths({request.paths.begin(), request.paths.end()}, options, context.registry)};
  if (request.paths.size() > 1) throw InputError("--graph takes one path");
  refuse_options({{"--all", request.all}}, "--graph");
  return {{},
          draw_automaton(request.paths[0], static_cast<int>(*request.graph), options,
                         context.registry)};
}

}  // namespace skirmish::commands
