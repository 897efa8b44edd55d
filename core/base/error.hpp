#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace skirmish {

/// A place in a user's input. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::shared_ptr<const std::string> file;
  int line = 0;
  int column = 0;
  bool is_cell = false;     ///< If so, the line and column are those that a spreadsheet shows.
  bool is_shared = false;   ///< It is in a file that the scenario includes, or in a spreadsheet.
  bool is_variant = false;  ///< It is one of a named variant's changes.

  [[nodiscard]] static Location in(std::string file);
  [[nodiscard]] Location at(int new_line, int new_column = 0) const {
    return {file, new_line, new_column, is_cell, is_shared, is_variant};
  }
  /// "file:line:column", as far as it is known, or "file:3 (cell C3)".
  [[nodiscard]] std::string text() const;
  /// "file:line:column: message".
  [[nodiscard]] std::string says(const std::string& message) const;

  bool operator==(const Location& other) const {
    return (file == other.file && line == other.line && column == other.column) ||
           text() == other.text();
  }
};

/// Bad usage or input.
class InputError : public std::runtime_error {
 public:
  /// A guess at what would get past the error, so that `lint` can go on to the next.
  struct Repair {
    std::string key = {};    ///< The key that was meant, or with `value` the one that is missing.
    std::string value = {};  ///< In TOML.
  };

  explicit InputError(const std::string& message) : std::runtime_error(message), cause(message) {}
  InputError(const Location& at, const std::string& why)
      : std::runtime_error(at.says(why)), where(at), cause(why) {}
  InputError(const Location& at, const std::string& why, Repair guess) : InputError(at, why) {
    repair = std::move(guess);
  }

  Location where;
  std::string cause;
  Repair repair;
};

/// One run can't go on: a model threw an exception, or the run hit a limit. Other runs can.
class RunError : public InputError {
 public:
  using InputError::InputError;
};

/// A damaged replay, or a failure to read or write.
class IoError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the exception in flight says, whatever its type. Call it only in a `catch`. An interruption
/// and a lack of memory are no fault of the code that threw, so those are thrown on.
[[nodiscard]] std::string words_of_exception();

enum class Severity : std::uint8_t { error, warning, note };

/// Something about input that its author should know.
struct Finding {
  Location where;
  std::string code;     ///< Its kind, such as "dangling-id".
  std::string message;  ///< The fault, and after a semicolon its likely mend.
  Severity severity = Severity::warning;

  /// "file:line:column: message".
  operator std::string() const { return where.says(message); }
};

/// Findings about input that was accepted.
using Warnings = std::vector<Finding>;

}  // namespace skirmish
