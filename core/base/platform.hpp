#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// What the engine needs of the operating system beyond the standard library. Each system has its
// own platform_*.cpp file. All text is UTF-8.
namespace skirmish {

[[nodiscard]] int process_id();
/// How many cores this process may run on.
[[nodiscard]] int allowed_cores();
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
/// encoding is unknown. Where there is a `stand_in`, it gives the text for each byte that is not
/// valid. It is not for UTF-16.
[[nodiscard]] std::optional<std::string> decode(std::string_view bytes, const std::string& encoding,
                                                std::string (*stand_in)(char) = nullptr);
/// The other way round. Nothing if the encoding lacks one of the letters.
[[nodiscard]] std::optional<std::string> encode(std::string_view text, const std::string& encoding);

namespace engine {
/// Sets up the process and its standard streams for a command, and gives the arguments after the
/// program's name.
[[nodiscard]] std::vector<std::string> begin_program(int argc, char** argv);
/// The files that a command's argument stands for, where the shell leaves wildcards to programs.
/// If there are none, the argument itself.
[[nodiscard]] std::vector<std::string> expand_wildcards(const std::string& argument);
/// As one word of a command that the user will paste: into sh, or on Windows into PowerShell.
[[nodiscard]] std::string quote_for_user(const std::string& text);
/// Why this system can't have a file or folder of this path, or nothing.
[[nodiscard]] std::string objection_to(const std::filesystem::path& path);
/// Whether another program has the file open in a way that keeps it from being replaced.
[[nodiscard]] bool is_held_open(const std::filesystem::path& file);
/// Whether both exist and are one file or folder, through whatever links.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Ctrl-C and its like.
[[nodiscard]] std::vector<int> stop_signals();

/// While one lives, the C library works by the locale "C" on this thread, whichever the program has
/// chosen.
class PlainLocale {
 public:
  PlainLocale();
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale();

 private:
  void* before_ = nullptr;
};
}  // namespace engine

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
  std::intptr_t handle_ = -1;
};

/// Keeps other locks off a file, by whichever name they know it, until it or the process ends. It
/// doesn't wait, and keeps nobody from reading or writing.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Whether another lock has the file, so that this one has not.
  [[nodiscard]] bool was_refused() const { return was_refused_; }

 private:
  std::intptr_t handle_ = -1;
  bool was_refused_ = false;
};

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
