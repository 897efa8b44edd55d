#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skirmish {

/// While one lives, `read_bytes` and `files_at` on this thread act as if its files were written.
class PendingFiles {
 public:
  struct File {
    std::filesystem::path path;
    std::string bytes;
  };

  explicit PendingFiles(std::vector<File> files);
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;
  ~PendingFiles();

  /// Null if no such file is pending.
  [[nodiscard]] static const std::string* bytes_of(const std::filesystem::path& path);
  /// The files that a folder doesn't hold yet.
  [[nodiscard]] static std::vector<std::filesystem::path> new_in(
      const std::filesystem::path& folder);

 private:
  std::vector<File> files_;
};

}  // namespace skirmish
