#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/tokens.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

/// The nearest comment above the row that has a name for each cell, the class and the map first.
Heading heading_above(std::span<const Token> line, std::span<const Heading> headings,
                      const Layout& layout) {
  Heading nearest;
  for (const Heading& heading : headings) {
    if (heading.line < line[0].line && heading.names.size() == line.size() &&
        column_named(layout, heading.names[0]) == "Monster" &&
        column_named(layout, heading.names[1]) == "Map")
      nearest = heading;
  }
  return nearest;
}

/// MuEmu's rows have only numbers, and its builds add cells at their end. A row with a name in it
/// is for a server's own code, of which only the class and the map are known.
std::vector<std::string> custom_columns(std::span<const Token> line,
                                        std::span<const Heading> headings, const Location& file,
                                        const Layout& layout) {
  static const std::vector<std::string> stock = words(
      "ExperienceRate KillMessage InfoMessage RewardValue1 RewardValue2 RewardValue3 RewardValue4 "
      "SummonMonster SummonMonsterCount");
  constexpr std::size_t in_all_builds = 5;
  const Heading heading = heading_above(line, headings, layout);
  const bool is_muemus = std::ranges::none_of(line, &Token::quoted);
  if (is_muemus ? line.size() < layout.columns.size() : heading.names.empty()) {
    throw InputError(file.at(line[0].line),
                     fmt::format("the row is not laid out as MuEmu's, which has only numbers and "
                                 "begins with {}, and no comment above it names its columns",
                                 join(layout.columns, " ")));
  }
  std::vector<std::string> columns = is_muemus ? layout.columns : words("Monster Map");
  if (heading.names.empty()) {
    const bool is_stock = line.size() == columns.size() + stock.size();
    columns.insert(columns.end(), stock.begin(),
                   is_stock ? stock.end() : stock.begin() + in_all_builds);
  }
  while (columns.size() < line.size())
    columns.push_back(other_name(layout, heading, columns.size()));
  return columns;
}

}  // namespace

std::vector<fs::path> custom_files(const fs::path& folder) {
  std::error_code error;
  const bool is_within_data =
      lowercase(fs::canonical(folder, error).filename().string()) == "monster";
  std::vector<fs::path> files;
  for (const std::string name :
       {"CustomMonster.txt", "CustomMonster.xml", "CustomMonsterSkill.txt"}) {
    const fs::path file = find_path(folder, (is_within_data ? "../Custom/" : "Custom/") + name);
    if (fs::is_regular_file(file, error)) files.push_back(file);
  }
  return files;
}

std::vector<Value> read_custom_rows(std::string_view text, const Location& file,
                                    const Layout& layout, Warnings& warnings) {
  const std::vector<Token> tokens = tokenize(text, file);
  const auto end = std::ranges::find_if(tokens, &Token::is_end);
  if (tokens.end() - end > 1)
    warnings.push_back({file.at(end[1].line), "not-read",
                        R"(what follows "end" is not read; move the "end" down)"});
  const std::vector<Heading> headings = find_headings(text);
  std::vector<Value> rows;
  for (std::span<const Token> rest(tokens.begin(), end); !rest.empty();) {
    const std::span<const Token> line = first_line(rest);
    rest = rest.subspan(line.size());
    const std::vector<std::string> columns = custom_columns(line, headings, file, layout);
    if (rows.empty()) warn_of_unknown_columns(layout, columns, file.at(line[0].line), warnings);
    Value row = row_of(line, columns, layout, file);
    const auto earlier = std::ranges::find_if(rows, [&](const Value& other) {
      return *other.find("Monster") == *row.find("Monster") &&
             (other.find("Map")->as_integer() == -1 || *other.find("Map") == *row.find("Map"));
    });
    if (earlier == rows.end()) {
      rows.push_back(std::move(row));
    } else {
      warnings.push_back({row.where(), "repeated-id",
                          fmt::format("a server never gets to this row, as line {} fits first",
                                      earlier->where().line)});
    }
  }
  return rows;
}

}  // namespace skirmish::mu
