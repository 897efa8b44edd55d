#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "core/base/platform.hpp"

namespace skirmish::apply {

/// Waits until no other `apply` has any of these files, and keeps others off them while it lives.
class FileLocks {
 public:
  explicit FileLocks(const std::vector<std::filesystem::path>& files);

 private:
  std::list<FileLock> locks_;
};

struct Rewrite {
  std::filesystem::path source;
  std::filesystem::path target;  ///< The source, or a new file.
  std::string old_bytes;
  std::string bytes;
};

/// Writes all the files or none. A dry run makes the same checks, and stops before the first write.
void write_all(const std::vector<Rewrite>& files, bool is_dry_run);

}  // namespace skirmish::apply
