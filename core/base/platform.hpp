#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// Everything that needs the operating system beyond the standard library.
namespace skirmish {

[[nodiscard]] int process_id();
/// How many cores' worth of time a container allows this process, rounded up; or nothing if there
/// is no such limit. `root` is where /proc and /sys are.
[[nodiscard]] std::optional<int> cpu_quota(const std::filesystem::path& root = "/");
/// The program's own file, and those of the libraries that it has loaded.
[[nodiscard]] std::vector<std::filesystem::path> program_files();
/// The most bytes that this process has had in memory.
[[nodiscard]] std::int64_t peak_memory();
inline constexpr std::size_t huge_page = std::size_t{2} << 20U;
/// Memory of its own, on huge pages where the system has them. It goes back to the system when it
/// is unmapped.
[[nodiscard]] void* map_huge_pages(std::size_t bytes);
void unmap_huge_pages(void* block, std::size_t bytes) noexcept;
[[nodiscard]] bool stdout_is_terminal();
[[nodiscard]] bool stderr_is_terminal();

/// Text in an encoding such as "UTF-16LE" or "CP949" as UTF-8, or nothing if it is not valid or the
/// encoding is unknown.
[[nodiscard]] std::optional<std::string> decode(std::string_view bytes,
                                                const std::string& encoding);

/// Makes a closed pipe, or a limit on the size of files, a failed write instead of a signal.
void survive_failed_writes();

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// While one lives, Ctrl-C or a request to terminate makes `throw_if_interrupted` throw.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();
};
void throw_if_interrupted();

/// Makes a folder, and keeps other processes' locks off it. It leaves no file, and ends with the
/// process however that ends. Throws an `IoError` if the folder is taken.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace skirmish
