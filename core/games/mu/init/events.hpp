#pragma once

#include <filesystem>
#include <vector>

// The times at which the code of MU's events orders its groups about. All are in seconds.
namespace skirmish::init {

struct EventTimes {
  std::vector<int> orders;  ///< To AI1, then AI2, and so on.
  int limit = 0;
  int boss = 0;                       ///< When Balgass turns up.
  std::filesystem::path source = {};  ///< Empty if these are the stock times.
};

/// From IGC_KanturuEvent.xml, if that is in its usual place near one of these monster folders.
[[nodiscard]] EventTimes maya_times(const std::vector<std::filesystem::path>& folders,
                                    bool both_hands);
[[nodiscard]] EventTimes crywolf_times();

}  // namespace skirmish::init
