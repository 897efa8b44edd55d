#include "core/base/platform.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <link.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <array>
#include <cstring>
#include <utility>
#include "core/base/error.hpp"
#include "core/base/path_text.hpp"
#include "core/base/quoting.hpp"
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
std::string engine::quote_for_subprocess(const std::string& text) { return quote_for_sh(text); }
std::string engine::objection_to(const std::filesystem::path& /*path*/) { return ""; }
bool engine::is_held_open(const std::filesystem::path& /*file*/) { return false; }
bool engine::is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code error;
  return std::filesystem::equivalent(a, b, error);
}
std::vector<int> engine::stop_signals() { return {SIGINT, SIGTERM}; }

void engine::open_on_desktop(const std::filesystem::path& file) {
  std::array<std::string, 2> words{"xdg-open", std::filesystem::absolute(file).string()};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t id = 0;
  if (const int failure =
          posix_spawnp(&id, arguments[0], nullptr, nullptr, arguments.data(), environ))
    throw IoError("cannot start xdg-open: " + std::generic_category().message(failure));
}

struct Subprocess::Child {
  /// Takes any errors that come within that time, and returns whether there is output.
  bool poll_for(int ms) {
    constexpr std::size_t kept = 4096;
    std::array<pollfd, 2> ends{{{out, POLLIN, 0}, {err, POLLIN, 0}}};
    if (poll(ends.data(), ends.size(), ms) <= 0) return false;
    if (ends[1].revents != 0) {
      std::array<char, 16 * kept> piece;  // A whole pipe.
      const ssize_t size = ::read(err, piece.data(), piece.size());
      if (size == 0) close(std::exchange(err, -1));
      errors.append(piece.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
      errors.erase(0, errors.size() - std::min(errors.size(), kept));
    }
    return ends[0].revents != 0;
  }

  // It is not reaped here, so its id stays its own until its group has been ended.
  [[nodiscard]] std::optional<std::string> ending() const {
    constexpr int shell_signals = 128;  // A shell adds this to the signal that ended its command.
    siginfo_t state{};
    waitid(P_PID, static_cast<id_t>(id), &state, WEXITED | WNOHANG | WNOWAIT);
    if (state.si_pid == 0) return std::nullopt;
    const int code = state.si_status;
    const int signal = state.si_code != CLD_EXITED ? code : code - shell_signals;
    if (signal > 0 && signal <= SIGSYS) return std::string("crashed (") + strsignal(signal) + ")";
    return code == 0 ? "" : "exited with " + std::to_string(code);
  }

  void check_time() const {
    throw_if_interrupted();
    if (std::chrono::steady_clock::now() > deadline) throw TimedOut();
  }

  pid_t id = 0;
  int out = -1;
  int err = -1;
  std::chrono::steady_clock::time_point deadline;
  std::string errors;
};

// It gets a process group of its own, by which its children can be ended too.
Subprocess::Subprocess(const std::string& command, const std::filesystem::path& input,
                       std::int64_t seconds)
    : child_(std::make_unique<Child>()) {
  child_->deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  std::array<int, 2> out{-1, -1};
  std::array<int, 2> err{-1, -1};
  int failure = pipe2(out.data(), O_CLOEXEC) == 0 && pipe2(err.data(), O_CLOEXEC) == 0 ? 0 : errno;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, err[1], STDERR_FILENO);
  posix_spawnattr_t manner;
  posix_spawnattr_init(&manner);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&manner, &all);
  posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::array<std::string, 3> words{"/bin/sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  if (failure == 0)
    failure = posix_spawn(&child_->id, arguments[0], &files, &manner, arguments.data(), environ);
  posix_spawnattr_destroy(&manner);
  posix_spawn_file_actions_destroy(&files);
  for (const int end : {out[1], err[1]}) close(end);
  child_->out = out[0];
  child_->err = err[0];
  if (failure == 0) return;
  for (const int end : {child_->out, child_->err}) close(end);
  throw IoError("cannot start a process: " + std::generic_category().message(failure));
}

Subprocess::~Subprocess() {
  kill(-child_->id, SIGKILL);
  while (waitpid(child_->id, nullptr, 0) < 0 && errno == EINTR) {
  }
  for (const int end : {child_->out, child_->err}) close(end);
}

std::size_t Subprocess::read(std::span<char> room) {
  constexpr int patience_ms = 50;
  while (child_->out >= 0) {
    child_->check_time();
    const bool has_ended =
        child_->ending().has_value();  // A child of its own may still hold the pipe.
    if (!child_->poll_for(has_ended ? 0 : patience_ms)) {
      if (has_ended) break;
      continue;
    }
    const ssize_t size = ::read(child_->out, room.data(), room.size());
    if (size > 0) return static_cast<std::size_t>(size);
    if (size == 0 || errno != EINTR) close(std::exchange(child_->out, -1));
  }
  return 0;
}

std::string Subprocess::wait() {
  constexpr std::chrono::microseconds longest_nap{20'000};
  for (std::chrono::microseconds nap{20};; nap = std::min(2 * nap, longest_nap)) {
    if (const std::optional<std::string> how = child_->ending()) return *how;
    child_->check_time();
    if (child_->err >= 0) child_->poll_for(1);
    if (child_->err < 0) usleep(static_cast<useconds_t>(nap.count()));
  }
}

const std::string& Subprocess::last_errors() {
  child_->poll_for(0);
  return child_->errors;
}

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
