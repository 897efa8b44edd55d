#pragma once

#include "core/commands/command.hpp"

namespace skirmish::commands {

/// The options `--out` and `--open` of a command that writes a page.
struct PageOption {
  std::optional<std::string> out;
  bool open = false;

  /// Checks that a slip of the hand would not write over an input.
  [[nodiscard]] std::string file(const std::string& command) const;
  /// Opens the page if that was asked for, and returns whether it did.
  [[nodiscard]] bool hand_over(const std::string& page, const Context& context) const;
};

struct WrittenPage {
  std::string file;
  bool is_opened = false;

  [[nodiscard]] Value to_value() const { return record({{"file", Value::text(file)}}); }
};

}  // namespace skirmish::commands
