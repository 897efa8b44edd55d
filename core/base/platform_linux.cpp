#include "core/base/platform.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace {

/// Of one control group, in either version of them.
std::optional<int> own_cpu_quota(const std::filesystem::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((quota + period - 1) / period, 1 << 20U));
}

std::optional<std::string> transcode(std::string_view bytes, const char* source, const char* target,
                                     std::string (*stand_in)(char)) {
  iconv_t converter = iconv_open(target, source);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text;
  std::array<char, 4096> piece;
  char* from = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  while (unread > 0) {
    char* to = piece.data();
    std::size_t room = piece.size() / 2;
    const bool is_full =
        iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1) &&
        errno == E2BIG;
    room += piece.size() / 2;
    // It may hold a letter back, for an accent.
    if (!is_full) iconv(converter, nullptr, nullptr, &to, &room);
    text.append(piece.data(), to);
    if (is_full || unread == 0) continue;
    if (stand_in == nullptr) break;
    text += stand_in(*from++);
    --unread;
  }
  iconv_close(converter);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

// Each line is "number:controllers:path". The limits of a group's parents hold too.
std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() < 3 ||
        (!parts[1].empty() && std::ranges::count(split(parts[1], ','), "cpu") == 0))
      continue;
    const std::filesystem::path mount = root / "sys/fs/cgroup" / parts[1];
    for (auto path = std::filesystem::path(parts[2]).relative_path();; path = path.parent_path()) {
      if (const std::optional<int> quota = own_cpu_quota(mount / path))
        least = std::min(*quota, least.value_or(*quota));
      if (path.empty()) break;
    }
  }
  return least;
}

std::vector<std::filesystem::path> program_files() {
  std::vector<std::filesystem::path> files{"/proc/self/exe"};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* list) {
        // The program has no name here, and the kernel's own library no folder.
        if (std::string_view(object->dlpi_name).find('/') != std::string_view::npos)
          static_cast<std::vector<std::filesystem::path>*>(list)->emplace_back(object->dlpi_name);
        return 0;
      },
      &files);
  return files;
}

int process_id() { return getpid(); }

int allowed_cores() {
  cpu_set_t allowed;
  // Only a machine with more cores than the set holds makes that fail.
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}
bool stdout_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<std::string> decode(std::string_view bytes, const std::string& encoding,
                                  std::string (*stand_in)(char)) {
  return transcode(bytes, encoding.c_str(), "UTF-8", stand_in);
}

std::optional<std::string> encode(std::string_view text, const std::string& encoding) {
  return transcode(text, "UTF-8", encoding.c_str(), nullptr);
}

std::int64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

void* map_huge_pages(std::size_t bytes) {
  void* const mapped =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(mapped)) % huge_page;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  char* const block = static_cast<char*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(block + (bytes + page - 1) / page * page, huge_page - skipped);
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void unmap_huge_pages(void* block, std::size_t bytes) noexcept { munmap(block, bytes); }

std::vector<std::string> engine::begin_program(int argc, char** argv) {
  // A closed pipe, or a limit on the size of files, is then a failed write.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
#ifdef M_TOP_PAD
  mallopt(M_TOP_PAD, 8 << 20);  // What one run frees is kept for the next.
#endif
  return {argv + 1, argv + argc};
}

std::vector<std::string> engine::expand_wildcards(const std::string& argument) {
  return {argument};
}
std::string engine::quote_for_user(const std::string& text) { return quote_for_sh(text); }
std::string engine::objection_to(const std::filesystem::path& /*path*/) { return ""; }
bool engine::is_held_open(const std::filesystem::path& /*file*/) { return false; }
bool engine::is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code error;
  return std::filesystem::equivalent(a, b, error);
}
std::vector<int> engine::stop_signals() { return {SIGINT, SIGTERM}; }

engine::PlainLocale::PlainLocale() {
  static const auto plain = newlocale(LC_ALL_MASK, "C", nullptr);
  before_ = uselocale(plain);
}

engine::PlainLocale::~PlainLocale() { uselocale(static_cast<locale_t>(before_)); }

// A file system without locks, as some clusters have, is let through.
FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw IoError("cannot make " + path_text(folder) + ": " + error.message());
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  handle_ = descriptor;
  if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor);
    throw IoError(path_text(folder) + " is being written by another process");
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

FileLock::FileLock(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_RDONLY | O_CLOEXEC)),
      was_refused_(handle_ >= 0 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 &&
                   errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace skirmish
