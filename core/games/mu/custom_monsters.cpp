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

Value read_custom_row(std::span<const Token> line, const Location& file, const Layout& layout,
                      Warnings& warnings) {
  constexpr std::size_t summon_on_death = 15;
  const Location where = file.at(line[0].line);
  if (line.size() < layout.columns.size() || std::ranges::any_of(line, &Token::quoted)) {
    throw InputError(
        where,
        fmt::format("the row is not laid out as MuEmu's, which has only numbers and begins with {}",
                    join(layout.columns, " ")));
  }
  Value row = row_of(line, layout.columns, file);
  if (line.size() == summon_on_death + 2 && parse_integer(line[summon_on_death].text) > 0)
    warnings.push_back(
        {where, "approximated",
         "the monsters that this row summons when its class dies are not simulated"});
  return row;
}

}  // namespace

std::vector<fs::path> custom_files(const fs::path& folder) {
  std::error_code error;
  const bool is_within_data =
      lowercase(fs::canonical(folder, error).filename().string()) == "monster";
  std::vector<fs::path> files;
  for (const std::string name : {"CustomMonster.txt", "CustomMonsterSkill.txt"}) {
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
  std::vector<Value> rows;
  for (std::span<const Token> rest(tokens.begin(), end); !rest.empty();) {
    const std::span<const Token> line = first_line(rest);
    rest = rest.subspan(line.size());
    Value row = read_custom_row(line, file, layout, warnings);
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
