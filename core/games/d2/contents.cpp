#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/sheet.hpp"

namespace skirmish::d2 {
namespace fs = std::filesystem;
namespace {

/// With a number after it, if the table has that key already.
std::string unused_key(const Value& table, const std::string& key) {
  std::string free = key;
  for (int repeat = 2; table.find(free) != nullptr; ++repeat)
    free = fmt::format("{}#{}", key, repeat);
  return free;
}

/// With all its columns, and not only those that are simulated.
Value whole_table(const Sheet& sheet, const std::string& name) {
  const auto layout = std::ranges::find(layouts(), name, &Layout::name);
  const bool is_known = layout != layouts().end();
  Value columns = Value::table();
  std::size_t key = 0;
  for (const Cell& cell : sheet.header.cells) {
    const std::string lower = lowercase(cell.text);
    if (is_known && layout->keys.size() == 1 && lower == lowercase(layout->keys[0]))
      key = columns.children().size();
    columns.set(unused_key(columns, is_known && layout->columns.contains(lower)
                                        ? layout->columns.at(lower).name
                                        : lower),
                {});
  }
  Value table = Value::table();
  for (const Sheet::Record& record : sheet.records) {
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
Wording wording_of(const Sheet& sheet, const Value& table) {
  Wording wording;
  for (const Cell& cell : sheet.header.cells) {
    if (!cell.text.empty()) wording.words.push_back(lowercase(cell.text));
  }
  std::ranges::sort(wording.words);
  for (const Value& row : table.children()) wording.words.push_back(row.key());
  return wording;
}

}  // namespace

FolderContents read_contents(const fs::path& folder, const std::string& encoding) {
  FolderContents contents;
  for (const fs::path& file : files_at(folder, {})) {
    const std::string name = lowercase(file.stem().string());
    if (std::error_code error;
        !fs::is_regular_file(file, error) || contents.sources.contains(name) ||
        std::ranges::count(words(".txt .csv .tsv"), lowercase(file.extension().string())) == 0)
      continue;
    try {
      const Sheet sheet =
          read_sheet(read_text_file(file, {}, encoding), Location::in(path_text(file)));
      contents.wordings[name] =
          wording_of(sheet, contents.tables.set(name, whole_table(sheet, name)));
      contents.sources[name] = file;
      contents.read.insert(file.lexically_normal());
    } catch (const InputError&) {
      if (is_table_file(file)) throw;  // Any other is then compared byte by byte.
    }
  }
  return contents;
}

}  // namespace skirmish::d2
