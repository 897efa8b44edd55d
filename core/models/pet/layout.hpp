#pragma once

#include <map>
#include <string>
#include <vector>

namespace skirmish::d2 {

enum class CellKind : std::uint8_t { number, name, formula };

struct Column {
  std::string name;
  CellKind kind = CellKind::number;
};

/// One of the game's tables, with the columns that are read.
struct Layout {
  std::string name;                       ///< Of its file, less ".txt", and of its table in `[d2]`.
  std::string key;                        ///< The column that names a row.
  std::map<std::string, Column> columns;  ///< By name in lower case.
};

[[nodiscard]] const std::vector<Layout>& layouts();

inline constexpr int monster_skills = 8;
inline constexpr int summon_skills = 5;
inline constexpr int aura_stats = 6;
inline constexpr int passive_stats = 14;

}  // namespace skirmish::d2
