#pragma once

#include <map>
#include <set>

#include "core/document/value.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::replay {

/// The words, such as reasons and AI states, that one replay's build or scenario has and a later
/// one has dropped. Where minds differ only in these, they are no cause of anything.
class Renames {
 public:
  Renames(const Replay& a, const Replay& b);

  /// Whether two values of a mind differ in dropped words alone. If so, it learns their new names.
  bool explain(const Value& a, const Value& b);
  /// From old to new, as far as they are known.
  [[nodiscard]] const std::map<std::string, std::string>& known() const { return known_; }

 private:
  std::set<std::string> dropped_;
  std::set<std::string> added_;
  std::map<std::string, std::string> known_;
};

}  // namespace skirmish::replay
