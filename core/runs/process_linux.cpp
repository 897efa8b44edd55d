#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/process.hpp"

namespace skirmish {
namespace {

// Nothing of ours runs after SIGKILL, so a second shell guards each command. It reads the command's
// session from a pipe, waits until we close that pipe or die, and ends every group in the session.
constexpr const char* guard_script = R"sh(read -r session || exit
read -r nothing
kill -s KILL -- "-$session"
for file in /proc/[0-9]*/stat; do
  read -r line <"$file" && set -- ${line##*) } && [ "$4" = "$session" ] && kill -s KILL -- "-$3"
done)sh";
constexpr const char* guarded_script = R"sh(echo $$ >&3 && exec /bin/sh -c "$1" 3>&-)sh";

/// Starts a script in a session of its own. Its descriptors from 0 up are copies of `descriptors`;
/// for -1 it gets the file `input` as 0, and else /dev/null.
pid_t start_shell(const char* script, const std::string& argument,
                  const std::vector<int>& descriptors, const std::filesystem::path& input = {},
                  std::string variable = "") {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int to = 0; const int from : descriptors) {
    const char* file = to == 0 ? input.c_str() : "/dev/null";
    from >= 0
        ? posix_spawn_file_actions_adddup2(&files, from, to)
        : posix_spawn_file_actions_addopen(&files, to, file, to == 0 ? O_RDONLY : O_WRONLY, 0);
    ++to;
  }
  posix_spawnattr_t manner;
  posix_spawnattr_init(&manner);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&manner, &all);
  posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  std::array<std::string, 5> words{"/bin/sh", "-c", script, "sh", argument};
  std::array<char*, words.size() + 1> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::string name = variable.substr(0, variable.find('=') + 1);
  std::vector<char*> variables;
  if (!variable.empty()) variables.push_back(variable.data());
  for (char** other = environ; *other != nullptr; ++other) {
    if (name.empty() || !std::string_view(*other).starts_with(name)) variables.push_back(*other);
  }
  variables.push_back(nullptr);
  pid_t id = 0;
  const int failure =
      posix_spawn(&id, arguments[0], &files, &manner, arguments.data(), variables.data());
  posix_spawnattr_destroy(&manner);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0)
    throw IoError("cannot start a process: " + std::generic_category().message(failure));
  return id;
}

}  // namespace

struct Subprocess::Child {
  class Pipe {
   public:
    enum End : std::size_t { reading, writing };

    Pipe() {
      if (pipe2(ends_.data(), O_CLOEXEC) != 0)
        throw IoError("cannot start a process: " + std::generic_category().message(errno));
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
      for (const End end : {reading, writing}) shut(end);
    }

    /// -1 once it is shut.
    int operator[](End end) const { return ends_[end]; }
    void shut(End end) {
      if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
    }

   private:
    std::array<int, 2> ends_{};
  };

  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // The guard's search is slow, so it is spared where the command has ended and left no process
  // that holds its standard error.
  ~Child() {
    if (id != 0 && ending()) {
      poll_for(0);
      kill(-id, SIGKILL);
      if (err[Pipe::reading] < 0) kill(guard, SIGKILL);
    }
    lifeline.shut(Pipe::writing);
    reap(guard);
    if (id != 0) kill(-id, SIGKILL);
    reap(id);
  }

  static void reap(pid_t process) {
    while (process != 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  /// Takes any errors that come within that time, passes on some input, and returns whether there
  /// is output.
  bool poll_for(int ms) {
    constexpr std::size_t kept = 4096;
    std::array<pollfd, 3> ends{{{out[Pipe::reading], POLLIN, 0},
                                {err[Pipe::reading], POLLIN, 0},
                                {unsent.empty() ? -1 : in[Pipe::writing], POLLOUT, 0}}};
    if (poll(ends.data(), ends.size(), ms) <= 0) return false;
    if (ends[2].revents != 0) {
      const ssize_t size = write(in[Pipe::writing], unsent.data(), unsent.size());
      unsent.erase(0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }
    if (ends[1].revents != 0) {
      std::array<char, 16 * kept> piece;  // A whole pipe.
      const ssize_t size = ::read(err[Pipe::reading], piece.data(), piece.size());
      if (size == 0) err.shut(Pipe::reading);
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
  pid_t guard = 0;
  Pipe in;  // We hold its reading end too, so that no write raises SIGPIPE.
  Pipe out;
  Pipe err;
  Pipe lifeline;
  std::chrono::steady_clock::time_point deadline;
  std::chrono::microseconds nap{20};
  std::string unsent;
  std::string errors;
};

Subprocess::Subprocess(const std::string& command, const std::filesystem::path& input,
                       std::int64_t seconds, const std::string& variable)
    : child_(std::make_unique<Child>()) {
  Child& child = *child_;
  allow(seconds);
  fcntl(child.in[Child::Pipe::writing], F_SETFL, O_NONBLOCK);
  child.guard = start_shell(guard_script, "", {child.lifeline[Child::Pipe::reading], -1, -1});
  child.id = start_shell(
      guarded_script, command,
      {input.empty() ? child.in[Child::Pipe::reading] : -1, child.out[Child::Pipe::writing],
       child.err[Child::Pipe::writing], child.lifeline[Child::Pipe::writing]},
      input, variable);
  child.out.shut(Child::Pipe::writing);
  child.err.shut(Child::Pipe::writing);
}

Subprocess::~Subprocess() = default;

void Subprocess::allow(std::int64_t seconds) {
  child_->deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
}

void Subprocess::send(std::string text) {
  if (child_->unsent.empty()) child_->unsent = std::move(text);
}

void Subprocess::close_input() { child_->in.shut(Child::Pipe::writing); }

std::optional<std::size_t> Subprocess::read_within(std::span<char> room, int ms) {
  Child& child = *child_;
  child.check_time();
  const bool has_ended = child.ending().has_value();  // A child of its own may still hold the pipe.
  // Most commands that have closed their output are about to end, and no poll would notice that.
  const bool is_mute = child.out[Child::Pipe::reading] < 0;
  if (child.poll_for(has_ended || is_mute ? 0 : ms)) {
    const ssize_t size = ::read(child.out[Child::Pipe::reading], room.data(), room.size());
    if (size > 0) return static_cast<std::size_t>(size);
    if (size == 0 || errno != EINTR) child.out.shut(Child::Pipe::reading);
    return std::nullopt;
  }
  if (has_ended) return 0;
  if (is_mute) {
    usleep(static_cast<useconds_t>(child.nap.count()));
    child.nap = std::min(2 * child.nap, std::chrono::microseconds(1000));
  }
  return std::nullopt;
}

std::string Subprocess::wait() {
  for (std::array<char, 4096> unwanted; read(unwanted) > 0;) {
  }
  return child_->ending().value_or("");
}

const std::string& Subprocess::last_errors() {
  child_->poll_for(0);
  return child_->errors;
}

std::string Subprocess::word_for(const std::string& text) { return quote_for_sh(text); }

void open_on_desktop(const std::filesystem::path& file) {
  std::array<std::string, 2> words{"xdg-open", std::filesystem::absolute(file).string()};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t id = 0;
  if (const int failure =
          posix_spawnp(&id, arguments[0], nullptr, nullptr, arguments.data(), environ))
    throw IoError("cannot start xdg-open: " + std::generic_category().message(failure));
}

}  // namespace skirmish
