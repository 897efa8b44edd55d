#include "core/games/game_diff.hpp"

#include <fmt/core.h>

#include <set>

#include "core/base/encoding.hpp"
#include "core/base/file_tree.hpp"
#include "core/base/files.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/sheet.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/tokens.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::apply {
namespace fs = std::filesystem;
namespace {

/// All that a table's files say, in order, without their spacing and comments.
struct Wording {
  bool is_xml = false;
  std::vector<std::string> words = {};
};

/// A folder's tables, and its other files by name.
struct Contents {
  Value tables = Value::table();
  std::map<std::string, fs::path> sources;  ///< For each table.
  std::map<std::string, Wording> wordings;  ///< Likewise.
  std::set<fs::path> read;
  std::map<std::string, fs::path> others;
};

/// With a number after it, if the table has that key already.
std::string unused_key(const Value& table, const std::string& key) {
  std::string free = key;
  for (int repeat = 2; table.find(free) != nullptr; ++repeat)
    free = fmt::format("{}#{}", key, repeat);
  return free;
}

/// With all its columns, and not only those that are simulated.
Value whole_table(const d2::Sheet& sheet, const std::string& name) {
  const auto layout = std::ranges::find(d2::layouts(), name, &d2::Layout::name);
  const bool is_known = layout != d2::layouts().end();
  Value columns = Value::table();
  std::size_t key = 0;
  for (const Cell& cell : sheet.header.cells) {
    const std::string lower = lowercase(cell.text);
    if (is_known && lower == lowercase(layout->key)) key = columns.children().size();
    columns.set(unused_key(columns, is_known && layout->columns.contains(lower)
                                        ? layout->columns.at(lower).name
                                        : lower),
                {});
  }
  Value table = Value::table();
  for (const d2::Sheet::Record& record : sheet.records) {
    const Location line = sheet.where.at(record.line);
    Value& row =
        table.set(unused_key(table, key < record.cells.size() ? record.cells[key].text : ""),
                  Value::table(line));
    for (std::size_t i = 0; i < record.cells.size(); ++i) {
      const std::string& text = record.cells[i].text;
      const auto number = parse_integer(text);
      if (text.empty() || i == key) continue;
      row.set(i < columns.children().size() ? columns.child(i).key() : std::to_string(i + 1),
              number ? Value::integer(*number, line) : Value::text(text, line));
    }
  }
  return table;
}

/// The game numbers the rows of a table, so their order counts. That of the columns doesn't.
Wording wording_of(const d2::Sheet& sheet, const Value& table) {
  Wording wording;
  for (const Cell& cell : sheet.header.cells) {
    if (!cell.text.empty()) wording.words.push_back(lowercase(cell.text));
  }
  std::ranges::sort(wording.words);
  for (const Value& row : table.children()) wording.words.push_back(row.key());
  return wording;
}

Contents read_d2(const fs::path& folder, const std::string& encoding, Warnings& /*warnings*/) {
  Contents contents;
  for (const fs::path& file : files_at(folder, {})) {
    const std::string name = lowercase(file.stem().string());
    if (std::error_code error;
        !fs::is_regular_file(file, error) || contents.sources.contains(name) ||
        std::ranges::count(words(".txt .csv .tsv"), lowercase(file.extension().string())) == 0)
      continue;
    try {
      const d2::Sheet sheet =
          d2::read_sheet(read_text_file(file, {}, encoding), Location::in(path_text(file)));
      contents.wordings[name] =
          wording_of(sheet, contents.tables.set(name, whole_table(sheet, name)));
      contents.sources[name] = file;
      contents.read.insert(file.lexically_normal());
    } catch (const InputError&) {
      if (d2::is_table_file(file)) throw;  // Any other is then compared byte by byte.
    }
  }
  return contents;
}

void add_words(const mu::XmlElement& element, std::vector<std::string>& words) {
  std::set<std::string> attributes;
  for (const Value& attribute : element.attributes.children())
    attributes.insert(attribute.key() + "=" + std::string(trim(attribute.as_text())));
  words.push_back(element.tag);
  words.insert(words.end(), attributes.begin(), attributes.end());
  for (const mu::XmlElement& child : element.children) add_words(child, words);
  words.emplace_back("/");
}

void add_mu_file(const std::string& table, const fs::path& file, const std::string& text,
                 Contents& contents) {
  contents.sources.try_emplace(table, file);
  contents.read.insert(file.lexically_normal());
  Wording& wording = contents.wordings[table];
  const Location where = Location::in(path_text(file));
  wording.is_xml = trim(text).starts_with('<');
  if (wording.is_xml) return add_words(mu::read_xml_tree(text, where), wording.words);
  for (const mu::Token& token : mu::tokenize(text, where))
    wording.words.push_back(token.text == "*" ? "-1" : token.is_end() ? "end" : token.text);
}

Contents read_mu(const fs::path& folder, const std::string& encoding, Warnings& warnings) {
  Contents contents;
  Warnings for_lint_to_give;
  for (const mu::Source& source : mu::find_sources(folder, {}, warnings, encoding)) {
    mu::import_source(source, contents.tables, for_lint_to_give);
    add_mu_file(source.form.layout->section, source.path, source.text, contents);
  }
  for (const fs::path& list : mu::find_spawn_lists({folder}, warnings)) {
    if (!contents.sources.contains("spawn")) contents.tables.set("spawn", Value::array());
    mu::read_spawn_list(list, {}, encoding, *contents.tables.find("spawn"), for_lint_to_give);
    add_mu_file("spawn", list, mu::read_table_text(list, {}, encoding), contents);
  }
  return contents;
}

/// Names match in any letter case, except among files that only their case tells apart.
Contents with_other_files(Contents contents, const fs::path& folder) {
  for (const fs::path& file : files_under(folder)) {
    if (contents.read.contains(file.lexically_normal())) continue;
    const std::string name = file.lexically_relative(folder).generic_string();
    if (!contents.others.emplace(lowercase(name), file).second)
      contents.others.emplace("/" + name, file);
  }
  return contents;
}

/// A row that only one side has is one change, and a cell that only one has is at its row.
void compare_rows(const std::string& path, const Value& a, const Value& b, GameDiff& diff) {
  const bool has_rows = !a.children().empty() && !a.children()[0].children().empty();
  if (a.is(Value::Kind::table) && b.is(Value::Kind::table) && has_rows) {
    for (const Value& row : a.children())
      compare_rows(path + "." + row.key(), row,
                   b.find(row.key()) != nullptr ? *b.find(row.key()) : Value(), diff);
    for (const Value& row : b.children()) {
      if (a.find(row.key()) == nullptr) diff.cells.push_back({path + "." + row.key(), {}, row});
    }
  } else if (a.kind() != b.kind()) {
    diff.cells.push_back({path, a, b});
  } else {
    for (const DocumentChange& change : compare_documents(a, b))
      diff.cells.push_back(
          {change.path.empty() ? path : path + "." + change.path, change.before, change.after});
  }
}

}  // namespace

bool is_game_folder(const fs::path& path) {
  Warnings unwanted;
  return d2::has_tables(path) || !mu::find_sources(path, {}, unwanted, "", &unwanted).empty() ||
         !mu::find_spawn_lists({path}, unwanted).empty();
}

GameDiff diff_game_folders(const fs::path& a, const fs::path& b, const std::string& encoding,
                           Warnings& warnings) {
  const bool is_d2 = d2::has_tables(a);
  if (is_d2 != d2::has_tables(b) || !is_game_folder(a) || !is_game_folder(b))
    throw InputError(
        fmt::format("{} and {} are not folders of one game", path_text(a), path_text(b)));
  const auto read = is_d2 ? read_d2 : read_mu;
  const std::array sides{with_other_files(read(a, encoding, warnings), a),
                         with_other_files(read(b, encoding, warnings), b)};
  GameDiff diff;
  for (const Contents& own : sides) {
    const bool is_first = &own == sides.data();
    const Contents& other = sides[is_first ? 1 : 0];
    for (const auto& [table, file] : own.sources) {
      if (!other.sources.contains(table)) {
        diff.files.emplace_back(path_text(file), "is only on this side");
      } else if (is_first) {
        const std::size_t known = diff.cells.size();
        compare_rows((is_d2 ? "d2." : "mu.") + table, *own.tables.find(table),
                     *other.tables.find(table), diff);
        const Wording& before = own.wordings.at(table);
        const Wording& after = other.wordings.at(table);
        if (diff.cells.size() == known && before.is_xml == after.is_xml &&
            before.words != after.words)
          diff.files.emplace_back(
              path_text(other.sources.at(table)),
              "differs in the order of its rows, or in a part that Skirmish doesn't read");
      }
    }
    for (const auto& [name, file] : own.others) {
      if (!other.others.contains(name)) {
        diff.files.emplace_back(path_text(file), "is only on this side");
      } else if (!is_first && !have_same_bytes(file, other.others.at(name))) {
        diff.files.emplace_back(path_text(file), "differs, and is no table that Skirmish reads");
      }
    }
  }
  return diff;
}

}  // namespace skirmish::apply
