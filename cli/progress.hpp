#pragma once

#include <ostream>

#include "core/runs/loop.hpp"

namespace skirmish::cli {

/// Draws a bar over a terminal's last line, or only a count if the total is unknown. At the end it
/// wipes the line.
void draw_progress(std::ostream& terminal, const Progress& progress);

}  // namespace skirmish::cli
