#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace skirmish::d2 {

enum class CellKind : std::uint8_t { number, name, formula, frames };

struct Column {
  std::string name;
  CellKind kind = CellKind::number;
  /// What the game does with a filled cell, as words that follow "in the game it". It is reported
  /// if no rule has read the cell. Empty if a cell matters only where a rule reads it.
  std::string effect = {};
};

/// One of the game's tables, with what is known of its columns.
struct Layout {
  /// How a file's lines become rows.
  enum class Form : std::uint8_t {
    named,
    numbered,   ///< As `named`, but the game also refers to a row by its place.
    sequences,  ///< A row sums up all the lines that have its name.
    animations  ///< The file is AnimData.d2.
  };

  std::string name;               ///< Of its table in `[d2]`, and of its file less the extension.
  std::vector<std::string> keys;  ///< The columns that name a row. Several are joined by "-".
  Form form = Form::named;
  std::map<std::string, Column> columns = {};  ///< That are imported, by name in lower case.
  /// Those without effect on combat, which are not imported. They are in lower case, and lack their
  /// digits and their "(n)" or "(h)".
  std::set<std::string> inert = {};

  [[nodiscard]] bool is_inert(std::string_view column) const;
};

[[nodiscard]] const std::vector<Layout>& layouts();

/// A cell of a column that is neither imported nor inert has this before the column's name.
inline constexpr std::string_view unknown_prefix = "unknown:";

inline constexpr int monster_skills = 8;
inline constexpr int summon_skills = 5;
inline constexpr int hireling_skills = 6;
inline constexpr int aura_stats = 6;
inline constexpr int aura_events = 4;
inline constexpr int passive_stats = 14;
inline constexpr int monster_properties = 6;

}  // namespace skirmish::d2
