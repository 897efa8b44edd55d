#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

// Child processes. Each system has its own process_*.cpp file. Neither Boost.Process nor reproc
// would do: on Linux, both leave a game's processes running when Skirmish gets SIGKILL.
namespace skirmish {

/// A command for sh, or on Windows for cmd, whose output is read as it comes. It ends with this
/// object, or with this process however that ends, as does all that it has started.
class Subprocess {
 public:
  class TimedOut : public std::runtime_error {
   public:
    TimedOut() : std::runtime_error("timed out") {}
  };

  /// As one word of a command.
  [[nodiscard]] static std::string word_for(const std::string& text);

  /// It reads the file `input`, or if that is empty, what it is sent. It has so many seconds.
  /// `variable` is one more for its environment, as NAME=VALUE.
  Subprocess(const std::string& command, const std::filesystem::path& input, std::int64_t seconds,
             const std::string& variable = "");
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  /// Gives it so many seconds from now.
  void allow(std::int64_t seconds);
  /// Doesn't wait: the text is passed on as the command reads it. A command that has not yet taken
  /// all of the previous text gets no more.
  void send(std::string text);
  void close_input();

  /// Waits at most about so long for some of its standard output. Gives 0 once it has ended.
  std::optional<std::size_t> read_within(std::span<char> room, int ms);
  std::size_t read(std::span<char> room) {
    constexpr int patience_ms = 50;
    for (;;) {
      if (const std::optional<std::size_t> size = read_within(room, patience_ms)) return *size;
    }
  }
  /// Waits for it to end, and drops its output. Says how it failed, as in "exited with 3", or is
  /// empty.
  [[nodiscard]] std::string wait();
  /// The end of what it has written to standard error.
  [[nodiscard]] const std::string& last_errors();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

/// Hands a file to the program that the desktop opens such files with, and doesn't wait for it.
/// Throws an `IoError` if there is no way to.
void open_on_desktop(const std::filesystem::path& file);

}  // namespace skirmish
