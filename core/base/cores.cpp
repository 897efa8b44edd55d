
#include <algorithm>
#include <atomic>

#include "core/base/platform.hpp"

namespace skirmish {
namespace {

std::atomic<int> busy_cores = 0;

}  // namespace

int cores() {
  const int allowed = allowed_cores();
  return std::min(allowed, cpu_quota().value_or(allowed));
}

bool core_is_spare() {
  static const int all = cores();
  return all > std::max(busy_cores.load(), 1);
}

BusyCore::BusyCore() { ++busy_cores; }
BusyCore::~BusyCore() { --busy_cores; }

}  // namespace skirmish
