#pragma once

#include <string>

#include "core/models/pet/animation.hpp"
#include "core/models/pet/tables/rows.hpp"

namespace skirmish::pet {

/// Whose animations a unit has.
struct Looks {
  std::string code;    ///< As "SK". Empty if the tables don't say.
  std::string weapon;  ///< Its class, as "1HS".
  int skipped = 0;     ///< Frames at the start of an attack.

  /// The name of one of its animations in AnimData.d2, or of a sequence as it is.
  [[nodiscard]] std::string name_of(const std::string& mode) const;
};

/// Whether a cell such as `Sk1mode` names a row of monseq.txt, and not a mode such as "A1".
[[nodiscard]] inline bool is_sequence(const std::string& mode) { return mode.size() > 2; }

/// From the scenario's tables, or else as the stock game has it. Nothing if neither knows it.
[[nodiscard]] std::optional<Animation> find_animation(Rows& rows, const Looks& looks,
                                                      const std::string& mode);

/// By a name in lower case.
[[nodiscard]] std::optional<Animation> stock_animation(const std::string& name);

}  // namespace skirmish::pet
