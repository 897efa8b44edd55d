#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {
struct Progress;
}

namespace skirmish::cli {

enum class Tone { good, bad, strong };
using TextRows = std::vector<std::vector<std::string>>;

/// Results go to `out`; progress, warnings and errors to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool colour = false;
  bool progress = false;
  bool terminal = false;  ///< Whether `out` is one.

  /// The process's own streams. Colour and progress are for terminals, and `NO_COLOR` is obeyed.
  [[nodiscard]] static Console standard();

  [[nodiscard]] std::string paint(const std::string& text, Tone tone) const;
  /// Prints each different warning once.
  void warn(const Warnings& warnings) const;
  /// Draws a bar over a terminal's last line, or only a count if the total is unknown. At the end
  /// it wipes the line.
  void draw_progress(const Progress& now) const;
  /// Prints aligned columns under a heading row. `alignment` has an "l" or "r" for each column.
  void table(const TextRows& rows, const std::string& alignment) const;
};

}  // namespace skirmish::cli
