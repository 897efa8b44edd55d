#include "core/games/mu/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/tokens.hpp"
#include "core/games/mu/xml_file.hpp"
#include "core/scenario/load/row_account.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

void list_files(const fs::path& folder, const Location& named_at, int depth,
                std::vector<fs::path>& files) {
  static const std::vector<std::string> folders =
      words("monster monsters ai skill skills movepath");
  static const std::vector<std::string> extensions = words(".txt .xml .dat .csv .tsv");
  for (const fs::path& entry : files_at(folder, named_at)) {
    if (std::error_code error; fs::is_directory(entry, error)) {
      if (depth > 0 && std::ranges::count(folders, lowercase(entry.filename().string())) > 0)
        list_files(entry, named_at, depth - 1, files);
    } else if (std::ranges::count(extensions, lowercase(entry.extension().string())) > 0) {
      files.push_back(entry);
    }
  }
}

/// Text files have no headers, so one fits a layout if all its rows load, with names and in range.
bool fits(const std::vector<Token>& tokens, const Location& file, const Layout& layout) {
  try {
    Warnings faults;
    Value table = layout.path.empty() ? Value::array() : Value::table();
    for (Value& row : rows_of_tokens(tokens, {}, file, layout, faults)) {
      const Value* name = row.find("Name");
      if (name != nullptr && parse_integer(name->as_text())) return false;
      if (row.find(other_cells) != nullptr && layout.section != "monster") return false;
      Warnings repeats;
      store_row(layout, std::move(row), table, repeats);
    }
    check_table(layout, Input(table), faults);
    return faults.empty() && !table.children().empty();
  } catch (const InputError&) {
    return false;
  }
}

std::optional<Form> form_of(const fs::path& path, const std::string& text) {
  const Location file = Location::in(path_text(path));
  const Layout* named = layout_named(path.stem().string());
  if (trim(text).starts_with('<')) return form_of_xml(text, file, named);
  if (named != nullptr) return Form{Dialect::text, named};
  std::vector<Token> tokens;
  try {
    tokens = tokenize(text, file);
  } catch (const InputError& /*so it is no table*/) {
    return std::nullopt;
  }
  // Automata come before skill elements, whose ranges are wider. Any few numbers would make a row
  // of these tables.
  static const std::vector<std::string> only_by_name =
      words("waypoint spawn custom_monster custom_skill elite");
  for (const Layout& layout : layouts()) {
    if (std::ranges::count(only_by_name, layout.section) == 0 && fits(tokens, file, layout))
      return Form{Dialect::text, &layout};
  }
  return std::nullopt;
}

bool has_own_name(const Source& source) {
  return layout_named(source.path.stem().string()) == source.form.layout;
}

/// Of two files for one table, a server reads the one with the table's own name. If both have that,
/// it reads text or XML, as it does for all its other tables. But MuEmu's later builds read their
/// monsters as XML, and the rest as text.
int rank_of(const Source& source, const std::vector<Source>& all) {
  if (!has_own_name(source)) return 0;
  if (source.form.dialect == Dialect::muemu) return 3;
  const auto is_of_other_format = [&](const Source& other) {
    return (other.form.dialect == Dialect::text) != (source.form.dialect == Dialect::text);
  };
  const bool is_usual = std::ranges::none_of(all, [&](const Source& other) {
    const Layout* layout = other.form.layout;
    return layout != source.form.layout && layout->section != "waypoint" && has_own_name(other) &&
           is_of_other_format(other);
  });
  return is_usual ? 2 : 1;
}

/// Whether it is named after an AI or skill table that another file gives, as a backup is.
bool is_beside_its_table(const fs::path& file, const std::vector<Source>& sources) {
  return std::ranges::any_of(sources, [&](const Source& source) {
    return source.form.layout->section != "monster" &&
           std::ranges::any_of(source.form.layout->stems, [&](const std::string& stem) {
             return plain_name(file).find(stem) != std::string::npos;
           });
  });
}

/// Keeps one file for each table.
std::vector<Source> without_rivals(const std::vector<Source>& found, const Location& named_at,
                                   Warnings& warnings) {
  const auto rank = [&](const Source& source) { return rank_of(source, found); };
  std::vector<Source> ranked = found;
  std::ranges::stable_sort(ranked, std::greater(), rank);
  std::vector<Source> sources;
  for (Source& source : ranked) {
    const Layout* layout = source.form.layout;
    const auto rival =
        std::ranges::find(sources, layout, [](const Source& other) { return other.form.layout; });
    // Waypoints come in a file for each map.
    if (rival == sources.end() || layout->section == "waypoint") {
      sources.push_back(std::move(source));
    } else if (rank(source) == rank(*rival)) {
      throw InputError(
          named_at,
          fmt::format("{} and {} hold the same table; remove one, or import the files one by one",
                      path_text(rival->path), path_text(source.path)));
    } else {
      warnings.push_back(
          {Location::in(path_text(source.path)), "not-read",
           fmt::format(
               "not read, as {} holds the same table; to use it, import it after the folder",
               rival->path.filename().string())});
    }
  }
  return sources;
}

}  // namespace

std::string plain_name(const fs::path& file) {
  std::string name = lowercase(file.filename().string());
  std::erase(name, '_');
  return name;
}

std::vector<fs::path> table_files(const fs::path& path, const Location& named_at) {
  constexpr int deepest = 2;
  std::vector<fs::path> files;
  list_files(path, named_at, deepest, files);
  for (const fs::path& file : custom_files(path)) files.push_back(file);
  return files;
}

std::string table_encoding(std::string_view bytes, const std::string& encoding,
                           const Location& file) {
  std::string declared = declared_encoding(bytes);
  if (declared.empty()) return encoding;
  require_encoding(declared, file.at(1));
  if (decode("<", declared) != "<") {
    throw InputError(file.at(1), fmt::format("the file declares the encoding {}, but is not in it; "
                                             "correct the declaration",
                                             quote(declared)));
  }
  return declared;
}

std::string read_table_text(const fs::path& path, const Location& named_at,
                            const std::string& encoding) {
  const Location file = Location::in(path_text(path));
  const std::string bytes = read_bytes(path, named_at);
  return decode_text(bytes, table_encoding(bytes, encoding, file), file);
}

std::vector<Source> find_sources(const fs::path& path, const Location& named_at, Warnings& warnings,
                                 const std::string& encoding, Warnings* errors) {
  std::vector<Source> found;
  std::vector<fs::path> unknown;
  const auto refuse = [&](const Location& where, const std::string& cause) {
    if (errors == nullptr) throw InputError(where, cause);
    errors->push_back({where, "unreadable", cause, Severity::error});
  };
  for (const fs::path& file : table_files(path, named_at)) {
    if (is_spawn_list(file)) continue;
    if (plain_name(file) == "custommonster.xml") {
      warnings.push_back(
          {Location::in(path_text(file)), "not-read",
           "not read, so the stats and spells that it gives monsters don't count; set them in "
           "mu.custom_monster and mu.custom_skill"});
      continue;
    }
    std::optional<Form> form;
    std::string text;
    try {
      text = read_table_text(file, named_at, encoding);
      form = form_of(file, text);
    } catch (const InputError& error) {
      if (layout_named(file.stem().string()) != nullptr || file == path) {
        refuse(error.where.file ? error.where : Location::in(path_text(file)), error.cause);
        continue;
      }
    }
    if (form) {
      found.push_back({file, *form, std::move(text)});
    } else if (fits_any(plain_name(file), {"*monsterai*", "*monsterskill*"})) {
      unknown.push_back(file);
    }
  }
  std::vector<Source> sources = without_rivals(found, named_at, warnings);
  for (const fs::path& file : unknown) {
    const Location where = Location::in(path_text(file));
    if (is_beside_its_table(file, sources)) {
      warnings.push_back(
          {where, "not-read", "not read, as neither its name nor its content is that of a table"});
    } else {
      refuse(
          where,
          "this seems meant for a table that no other file gives, but neither its name nor its "
          "content is that of one; give it the table's usual name, or move it out of the folder");
    }
  }
  return sources;
}

void import_source(const Source& source, Value& tables, Warnings& warnings) {
  const Layout& layout = *source.form.layout;
  const Location where = Location::in(path_text(source.path));
  std::vector<Value> rows;
  try {
    rows = source.form.dialect == Dialect::text
               ? read_text_rows(source.text, where, layout, warnings)
               : read_xml_rows(source.text, where, source.form, warnings);
  } catch (const InputError& error) {
    // Builds of the server give these two names to files of their own.
    if (layout.section != "custom_skill" && layout.section != "elite") throw;
    warnings.push_back(
        {error.where, approximated,
         "this file is not read, so what it gives monsters is left out: " + error.cause});
  }
  if (tables.find(layout.section) == nullptr)
    tables.set(layout.section, layout.path.empty() ? Value::array(where) : Value::table(where));
  for (Value& row : rows) store_row(layout, std::move(row), *tables.find(layout.section), warnings);
}

bool is_of_a_later_season(const Source& monster_list, const Value& tables) {
  constexpr std::size_t elemental_columns = 7;  // MuEmu's own builds have no others.
  if (monster_list.form.dialect != Dialect::text)
    return monster_list.form.dialect == Dialect::muemu;
  const Value* rows = tables.find("monster");
  if (rows == nullptr || rows->children().empty()) return false;
  const Value& row = rows->children().front();
  const Value* other = row.find(other_cells);
  return other != nullptr &&
         (other->children().size() > elemental_columns || row.find("MP") == nullptr);
}

void import_folder(const fs::path& path, const Location& named_at, Value& tables,
                   Warnings& warnings, const std::string& encoding) {
  const std::vector<Source> sources = find_sources(path, named_at, warnings, encoding);
  // A mod may hold nothing but a spawn list.
  if (sources.empty() &&
      (tables.children().empty() || find_spawn_lists({path}, warnings).empty())) {
    throw InputError(named_at, fmt::format("{} holds no monster files, such as Monster.txt or "
                                           "MonsterAIAutomata.xml",
                                           path_text(path)));
  }
  for (const Source& source : sources) tables.erase(source.form.layout->section);
  for (const Source& source : sources) import_source(source, tables, warnings);
  import_rates(path, encoding, tables);
  import_server_settings(path, encoding, tables, warnings);
  for (const Source& source : sources) {
    if (source.form.layout->section != "monster") continue;
    if (is_of_a_later_season(source, tables)) {
      const Location where = Location::in(path_text(source.path));
      tables.table_at("server", where).set("later_season", Value::boolean(true, where));
    } else if (Value* server = tables.find("server")) {
      server->erase("later_season");
    }
  }
}

}  // namespace skirmish::mu
