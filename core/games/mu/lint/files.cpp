#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/tokens.hpp"

namespace skirmish::lint {
namespace fs = std::filesystem;
namespace {

/// Skirmish reads more kinds of text file than a server does.
void check_loadable(const fs::path& file, const std::string& text, Report& report) {
  const Location where = Location::in(path_text(file));
  if (read_bytes(file, {}).find('\0') != std::string::npos) {
    report.add(Severity::warning, where, "unloadable",
               "a server can't read UTF-16; save the file as ANSI or UTF-8");
  }
  const std::vector<mu::Token> tokens = mu::tokenize(text, where);
  if (const auto cell = std::ranges::find_if(tokens, &mu::Token::is_cell); cell != tokens.end()) {
    report.add(Severity::warning, where.at(cell->line), "unloadable",
               "a server can't read semicolons, commas or a spreadsheet's quotes; put spaces or "
               "tabs between the cells, and each name in one pair of quotes");
  }
}

void check_limits(const mu::Source& source, const MuTables& tables, Report& report) {
  const std::string& table = source.form.layout->section;
  if (table != "skill_unit" && table != "skill_element") return;
  const int limit = automata::muemu_limit(table);
  const std::map<int, Row>& rows = tables.rows(table);
  const auto first = rows.lower_bound(limit);
  if (first == rows.end()) return;
  report.add(Severity::warning, first->second.where(), "out-of-range",
             fmt::format("MuEmu drops this table's rows from number {} on, and there are {}; "
                         "renumber them, unless the server is IGCN's",
                         limit, std::distance(first, rows.end())));
}

/// Those with "monster" in their names, and all in a folder that holds a monster table.
void name_unread(const fs::path& path, const std::set<fs::path>& read,
                 const std::set<fs::path>& monster_folders, bool inside, int depth,
                 Report& report) {
  static const std::vector<std::string> others = words(".att .md .toml .hit");
  inside |= monster_folders.contains((path / "").lexically_normal());
  for (const fs::path& entry : files_at(path, {})) {
    const std::string name = lowercase(entry.filename().string());
    if (name.starts_with('.') || read.contains(entry)) continue;
    const bool is_monsters = inside || name.find("monster") != std::string::npos;
    if (std::error_code error; fs::is_directory(entry, error)) {
      if (depth > 0 && is_monsters)
        name_unread(entry, read, monster_folders, true, depth - 1, report);
    } else if (is_monsters &&
               std::ranges::count(others, lowercase(entry.extension().string())) == 0 &&
               std::ranges::none_of(report.findings, [&](const Finding& told) {
                 return told.where.file && *told.where.file == path_text(entry);
               })) {
      report.add(Severity::warning, Location::in(path_text(entry)), "not-read",
                 "not read, as it is no table or spawn list that Skirmish knows");
    }
  }
}

void check_files(const fs::path& path, const std::vector<mu::Source>& sources,
                 const std::vector<fs::path>& lists, Report& report) {
  constexpr int deepest = 3;
  std::set<fs::path> read(lists.begin(), lists.end());
  std::set<fs::path> monster_folders;
  for (const mu::Source& source : sources) {
    read.insert(source.path);
    if (source.form.layout->section != "waypoint")
      monster_folders.insert((source.path.parent_path() / "").lexically_normal());
  }
  for (const fs::path& file : read) report.tables_read.insert(file.lexically_normal());
  if (fs::is_directory(path)) name_unread(path, read, monster_folders, false, deepest, report);
}

/// Returns whether it could be read.
bool read_reporting(Report& report, const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    report.add(error, "unreadable");
    return false;
  }
}

}  // namespace

std::optional<MuTables> read_mu(const fs::path& path, const Options& options, Report& report) {
  Warnings unreadable;
  const std::vector<mu::Source> sources =
      mu::find_sources(path, {}, report.findings, options.encoding, &unreadable);
  if (sources.empty() && unreadable.empty() &&
      mu::find_spawn_lists({path}, report.findings).empty())
    return std::nullopt;
  std::vector<fs::path> folders = options.bases;
  folders.push_back(path);
  const std::vector<fs::path> lists = mu::find_spawn_lists(folders, report.findings);
  report.findings.insert(report.findings.end(), unreadable.begin(), unreadable.end());
  Value tables = Value::table();
  for (const fs::path& base : options.bases)
    mu::import_folder(base, {}, tables, report.findings, options.encoding);
  for (const mu::Source& source : sources) tables.erase(source.form.layout->section);
  bool whole = unreadable.empty() && fs::is_directory(path);
  for (const mu::Source& source : sources) {
    whole &= read_reporting(report, [&] {
      mu::import_source(source, tables, report.findings);
      if (source.form.dialect == mu::Dialect::text)
        check_loadable(source.path, source.text, report);
    });
  }
  for (const fs::path& list : lists) {
    read_reporting(report, [&] {
      mu::read_spawn_list(list, {}, options.encoding, tables, report.findings);
      if (lowercase(list.extension().string()) == ".txt")
        check_loadable(list, mu::read_table_text(list, {}, options.encoding), report);
    });
  }
  const bool is_later =
      (tables.find("server") != nullptr &&
       tables.find("server")->find("later_season") != nullptr) ||
      std::ranges::any_of(sources, [&](const mu::Source& source) {
        return source.form.layout->section == "monster" && mu::is_of_a_later_season(source, tables);
      });
  Warnings faults;
  MuTables checked(std::move(tables), faults);
  checked.whole = whole;
  for (const Finding& fault : faults)
    report.add(Severity::error, fault.where, fault.code, fault.message);
  for (const mu::Source& source : sources) {
    if (source.form.dialect == mu::Dialect::text && !is_later)
      check_limits(source, checked, report);
  }
  check_files(path, sources, lists, report);
  return checked;
}

}  // namespace skirmish::lint
