#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include <algorithm>
#include "core/base/error.hpp"

namespace skirmish {

/// A user's file. `named_at` is where the user asked for it.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path,
                                     const Location& named_at = {});

/// `folder / name`, or if there is no such thing, what Windows would find: backslashes divide the
/// name too, and letter case is no matter.
[[nodiscard]] std::filesystem::path find_path(const std::filesystem::path& folder,
                                              std::string name);

/// What a folder holds, in order of name; or just the path, if it is a file.
[[nodiscard]] std::vector<std::filesystem::path> files_at(const std::filesystem::path& path,
                                                          const Location& named_at);

/// All files in a folder and the folders within it, in order of path. Links are followed, and one
/// that leads nowhere counts as a file. What Git, Mercurial and Subversion keep there is left out.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

/// Whether two files have the same bytes, however large they are.
[[nodiscard]] bool have_same_bytes(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws unless the path is free, or holds an empty file or one whose start fits `pattern`, in
/// which "*" stands for anything. So an output replaces only its own kind, which `kind` names.
void require_replaceable(const std::filesystem::path& path, std::string_view pattern,
                         std::string_view kind, std::string_view option);
/// Whether a file's first kilobyte fits the pattern.
[[nodiscard]] bool begins_like(const std::filesystem::path& path, std::string_view pattern);

/// Throws if this system can't have such a path, as Windows can't have `con`.
void require_fit_name(const std::filesystem::path& path);
/// Throws if another program keeps the file from being replaced, as Excel does.
void require_not_held(const std::filesystem::path& file, std::string_view advice);

/// A file that is written under a temporary name, and takes its own only when it is whole.
/// Without `commit` it is removed.
class OutputFile {
 public:
  /// Makes any missing folders.
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] std::ostream& stream() { return stream_; }
  /// Throws if any write so far has failed.
  void check() const;
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

/// Writes a whole file through an `OutputFile`.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

void copy_over(const std::filesystem::path& from, const std::filesystem::path& to);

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

 private:
  std::vector<File> files_;
};

/// A new folder among the system's temporary files, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// With "/" between its parts on every system, so that all write the same messages and files.
[[nodiscard]] inline std::string path_text(const std::filesystem::path& path) {
  std::string text = path.string();
  if constexpr (std::filesystem::path::preferred_separator != '/')
    std::ranges::replace(text, '\\', '/');
  return text;
}

}  // namespace skirmish
