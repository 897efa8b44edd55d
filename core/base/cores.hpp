#pragma once

namespace skirmish {

/// How many threads this process can run at once.
[[nodiscard]] int cores();
/// Whether that is more than one, and more than are busy.
[[nodiscard]] bool core_is_spare();

/// While one lives, a core counts as busy.
class BusyCore {
 public:
  BusyCore();
  BusyCore(const BusyCore&) = delete;
  BusyCore& operator=(const BusyCore&) = delete;
  ~BusyCore();
};

}  // namespace skirmish
