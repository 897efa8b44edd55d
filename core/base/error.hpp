#pragma once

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

  [[nodiscard]] static Location in(std::string file);
  [[nodiscard]] Location at(int new_line, int new_column = 0) const {
    return {file, new_line, new_column};
  }
  /// "file:line:column", as far as it is known.
  [[nodiscard]] std::string text() const;
  /// "file:line:column: message".
  [[nodiscard]] std::string says(const std::string& message) const;
};

/// Bad usage or input.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const Location& where, const std::string& cause)
      : std::runtime_error(where.says(cause)) {}
};

/// A damaged replay, or a failure to read or write.
class IoError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Messages about input that was accepted, each beginning with its location.
using Warnings = std::vector<std::string>;

}  // namespace skirmish
