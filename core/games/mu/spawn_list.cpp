#include "core/games/mu/spawn_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/tokens.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

constexpr int single_scatter = 3;  // Of a monster that is placed alone.

void add_fault(Warnings& findings, const Location& where, const char* code, std::string message) {
  findings.push_back({where, code, std::move(message), Severity::error});
}

/// Line by line, so that one broken row costs no other.
class TextList {
 public:
  TextList(Location file, bool has_stages, Value& rows, Warnings& findings)
      : file_(std::move(file)), has_stages_(has_stages), rows_(rows), findings_(findings) {}

  void read(std::span<const Token> tokens) {
    while (!tokens.empty()) {
      const std::span<const Token> line = first_line(tokens);
      read_line(line);
      tokens = tokens.subspan(line.size());
    }
    if (section_) fault(opened_at_, fmt::format(R"(section {} has no "end"; add one)", *section_));
  }

 private:
  void fault(int line, std::string message) {
    add_fault(findings_, file_.at(line), "broken-section", std::move(message));
  }

  void read_line(std::span<const Token> cells) {
    const bool ends = cells.back().is_end();
    if (ends && cells.size() == 1 && !section_)
      findings_.push_back(
          {file_.at(cells[0].line), "broken-section", R"(this "end" ends no section; remove it)"});
    if (ends) cells = cells.first(cells.size() - 1);
    if (cells.size() == 1 && parse_integer(cells[0].text)) {
      open(cells[0]);
    } else if (!cells.empty() && section_) {
      read_row(cells, *section_);
    } else if (!cells.empty()) {
      fault(
          cells[0].line,
          R"(this row is in no section; put a section's number above it, or move the "end" down)");
    }
    if (ends) section_.reset();
  }

  void open(const Token& number) {
    if (section_)
      fault(number.line,
            fmt::format(R"(section {} of line {} has no "end"; add one above this line)", *section_,
                        opened_at_));
    section_ = parse_integer(number.text);
    opened_at_ = number.line;
    if (columns_of(section_.value_or(-1)).empty())
      fault(number.line, fmt::format("there is no section {}; use {}", number.text,
                                     has_stages_ ? "0" : "0 to 4"));
  }

  [[nodiscard]] std::vector<std::string> columns_of(std::int64_t section) const {
    if (has_stages_) return words(section == 0 ? "Stage Monster Map Range X Y Dir" : "");
    if (section == 1 || section == 3) return words("Monster Map Range X Y EndX EndY Dir Count");
    return words(section >= 0 && section <= 4 ? "Monster Map Range X Y Dir" : "");
  }

  void read_row(std::span<const Token> cells, std::int64_t section) {
    std::vector<std::string> columns = columns_of(section);
    const Location where = file_.at(cells[0].line);
    if (columns.empty()) return;
    if (section == 4 && cells.size() == columns_of(1).size()) {
      columns = columns_of(1);
      findings_.push_back({where, "bad-row",
                           "the row is read as a box, as in section 1, but a server that expects 6 "
                           "cells in section 4 misreads it; check yours"});
    }
    // MuEmu's invasions end with the number of the event.
    if (cells.size() != columns.size() && (section != 3 || cells.size() != columns.size() + 1)) {
      return add_fault(findings_, where, "bad-row",
                       fmt::format("the row has {} cells, but one of section {} has {}: {}",
                                   cells.size(), section, columns.size(), join(columns, " ")));
    }
    try {
      Value& row = rows_.append(row_of(cells, columns, file_));
      row.erase("Dir");
      if (section == 2) row.set("Scatter", Value::integer(single_scatter, where));
      if (section >= 3) row.set("Event", Value::integer(1, where));
    } catch (const InputError& error) {
      add_fault(findings_, error.where, "bad-row", error.cause);
    }
  }

  Location file_;
  bool has_stages_;
  Value& rows_;
  Warnings& findings_;
  std::optional<std::int64_t> section_;
  int opened_at_ = 0;
};

/// Returns whether there is such a type.
bool take_spot_type(const Value& cell, Value& row, Warnings& findings) {
  const std::int64_t type = read_cell(cell.as_text(), "Type", cell.where()).as_integer();
  if (type == 2) row.set("Scatter", Value::integer(single_scatter, cell.where()));
  if (type >= 0 && type <= 3) return true;
  add_fault(findings, cell.where(), "broken-section",
            fmt::format("there is no spot of type {}; use 0 to 3", type));
  return false;
}

/// The name under which a server reads it, if it is that or a variation of it, as a backup's is.
std::string servers_name(const fs::path& file) {
  std::string name = plain_name(file);
  for (const char* known : {"kanturumonstersetbase", "monstersetbasecs", "monstersetbase",
                            "monsterspawnevent", "monsterspawn", "kanturueventmonster"}) {
    if (name.find(known) != std::string::npos) return known + name.substr(name.rfind('.'));
  }
  return name;
}

bool has_servers_name(const fs::path& file) {
  return plain_name(file) == servers_name(file) || plain_name(file) == "igc" + servers_name(file);
}

std::vector<fs::path> lists_in(const fs::path& folder, Warnings& warnings) {
  std::vector<fs::path> files = table_files(folder, {});
  for (const char* place : {"Events/Kanturu", "../Events/Kanturu"}) {
    const fs::path events = find_path(folder, place);
    if (std::error_code error; !fs::is_directory(events, error)) continue;
    for (const fs::path& file : files_at(events, {})) files.push_back(file.lexically_normal());
  }
  std::erase_if(files, [](const fs::path& file) { return !is_spawn_list(file); });
  std::vector<fs::path> lists;
  for (const fs::path& file : files) {
    const auto real = std::ranges::find_if(files, [&](const fs::path& other) {
      return has_servers_name(other) && servers_name(other) == servers_name(file);
    });
    if (has_servers_name(file) || real == files.end()) {
      lists.push_back(file);
    } else {
      warnings.push_back(
          {Location::in(path_text(file)), "not-read",
           fmt::format("not read, as a server reads {} instead", real->filename().string())});
    }
  }
  return lists;
}

/// `row` has what the elements round this one have said.
void read_element(const XmlElement& element, Value row, Value& rows, Warnings& findings) {
  static const std::map<std::string, std::string> columns{
      {"index", "Monster"}, {"mapnumber", "Map"}, {"distance", "Range"},
      {"startx", "X"},      {"starty", "Y"},      {"endx", "EndX"},
      {"endy", "EndY"},     {"count", "Count"},   {"group", "Stage"}};
  const Location& where = element.attributes.where();
  const bool is_row = element.tag == "spawn" || element.tag == "monster";
  try {
    for (const Value& attribute : element.attributes.children()) {
      const std::string& name = attribute.key();
      const auto take = [&](const std::string& column) {
        row.set(column, read_cell(attribute.as_text(), column, attribute.where()));
      };
      if (is_row && columns.contains(name)) take(columns.at(name));
      if (element.tag == "map" && name == "number") take("Map");
      if (element.tag == "spot" && name == "type" && !take_spot_type(attribute, row, findings))
        return;
      if (is_row && !columns.contains(name) && name != "dir" && name != "element" && name != "name")
        findings.push_back(
            {attribute.where(), "not-read", "unknown attribute " + quote(name) + " is not read"});
    }
  } catch (const InputError& error) {
    return add_fault(findings, error.where, "bad-row", error.cause);
  }
  if (!is_row) {
    if (element.tag != "map" && element.tag != "spot")
      return add_fault(
          findings, where, "broken-section",
          fmt::format("<{}> is not read; expected <Map>, <Spot> or <Spawn>", element.tag));
    for (const XmlElement& child : element.children) read_element(child, row, rows, findings);
    return;
  }
  for (const auto& [column, name] : {std::pair("Monster", "Index"),
                                     {"Map", "a map's number"},
                                     {"X", "StartX"},
                                     {"Y", "StartY"}}) {
    if (row.find(column) == nullptr)
      return add_fault(findings, where, "bad-row", fmt::format("the spawn lacks {}; add it", name));
  }
  Value& placed = rows.append(Value::table(where));
  for (const Value& cell : row.children()) placed.set(cell.key(), cell);
}

}  // namespace

bool is_spawn_list(const fs::path& file) {
  const std::string name = plain_name(file);
  return fits_pattern(name, "*monstersetbase*.txt") || fits_pattern(name, "*monsterspawn*.xml") ||
         fits_pattern(name, "*kanturueventmonster.xml");
}

std::vector<fs::path> find_spawn_lists(const std::vector<fs::path>& folders, Warnings& warnings) {
  std::vector<fs::path> lists;
  for (const fs::path& folder : folders) {
    const std::vector<fs::path> own = lists_in(folder, warnings);
    std::erase_if(lists, [&](const fs::path& earlier) {
      return std::ranges::count(own, servers_name(earlier), servers_name) > 0;
    });
    lists.insert(lists.end(), own.begin(), own.end());
  }
  return lists;
}

void read_spawn_list(const fs::path& file, const Location& named_at, const std::string& encoding,
                     Value& tables, Warnings& findings) {
  if (tables.find("spawn") == nullptr) tables.set("spawn", Value::array());
  Value& rows = *tables.find("spawn");
  const std::string text = read_table_text(file, named_at, encoding);
  const Location where = Location::in(path_text(file));
  if (!trim(text).starts_with('<')) {
    const bool has_stages = plain_name(file).find("kanturu") != std::string::npos;
    return TextList(where, has_stages, rows, findings).read(tokenize(text, where));
  }
  const XmlElement root = read_xml_tree(text, where);
  Value common = Value::table();
  if (root.tag == "monsterspawnevent") common.set("Event", Value::integer(1, where));
  for (const XmlElement& child : root.children) read_element(child, common, rows, findings);
}

void import_spawn_lists(const std::vector<std::pair<fs::path, Location>>& paths, Value& tables,
                        Warnings& warnings, const std::string& encoding) {
  std::vector<std::pair<fs::path, Location>> files;
  std::vector<fs::path> folders;
  for (const auto& [path, named_at] : paths) {
    if (std::error_code error; fs::is_directory(path, error)) folders.push_back(path);
  }
  std::vector<fs::path> lists = find_spawn_lists(folders, warnings);
  for (const auto& [path, named_at] : paths) {
    if (tables.find("spawn") == nullptr) tables.set("spawn", Value::array(named_at));
    if (std::ranges::count(folders, path) == 0) {
      files.emplace_back(path, named_at);
      continue;
    }
    Warnings told_already;
    const std::vector<fs::path> own = lists_in(path, told_already);
    if (own.empty())
      throw InputError(named_at,
                       path_text(path) + " holds no spawn list, such as MonsterSetBase.txt");
    for (const fs::path& list : own) {
      if (std::erase(lists, list) > 0) files.emplace_back(list, named_at);
    }
  }
  for (const auto& [file, named_at] : files) {
    Warnings findings;
    read_spawn_list(file, named_at, encoding, tables, findings);
    for (const Finding& finding : findings) {
      if (finding.severity == Severity::error) throw InputError(finding.where, finding.message);
      warnings.push_back(finding);
    }
  }
}

}  // namespace skirmish::mu
