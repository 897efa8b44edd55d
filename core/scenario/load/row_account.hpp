#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/load/setup.hpp"

namespace skirmish {

/// The code of every finding that says that a fight lacks or approximates a rule of its game. A
/// result names those that it rests on.
inline constexpr const char* approximated = "approximated";

/// What a game does with a filled cell that no rule has read, as words that follow "in the game
/// it", such as "chills the victim". Nothing if that has no effect on this fight. Empty words if
/// the column is unknown.
using CellEffect = std::function<std::optional<std::string>(const Value& cell)>;

/// For a row that the fight reaches, once all rules have read it. Each filled cell has been read,
/// has no effect, or is reported as `approximated`. `row_name` is such as `the row "Frenzy" of
/// skills`.
void account_for_row(Setup& setup, const Value& row, const std::string& row_name,
                     const CellEffect& effect_of);

/// While one lives, it keeps what `account_for_row` finds on this thread.
class RowAccounts {
 public:
  struct Row {
    std::string name;
    Location where;
    std::vector<std::string> read = {};  ///< Columns, as are the rest.
    std::vector<std::string> without_effect = {};
    std::vector<std::string> reported = {};
    std::vector<std::string> unknown = {};  ///< Those of the reported that nobody has described.
  };

  RowAccounts();
  RowAccounts(const RowAccounts&) = delete;
  RowAccounts& operator=(const RowAccounts&) = delete;
  ~RowAccounts();

  std::vector<Row> rows;

 private:
  RowAccounts* outer_;
};

}  // namespace skirmish
