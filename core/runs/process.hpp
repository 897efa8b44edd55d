#pragma once

#include <filesystem>
#include <memory>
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

  /// It reads the file `input`, and has so many seconds in all.
  Subprocess(const std::string& command, const std::filesystem::path& input, std::int64_t seconds);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  /// Waits for some of its standard output. Gives 0 at the end.
  std::size_t read(std::span<char> room);
  /// Waits for it to end. Says how it failed, as in "exited with 3", or is empty.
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
