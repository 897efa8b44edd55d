#include "cli/progress.hpp"

#include <fmt/core.h>

namespace skirmish::cli {
namespace {

std::string progress_line(const Progress& progress) {
  constexpr int width = 30;
  if (progress.total == 0) return fmt::format("{} runs", progress.done);
  const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
  std::string line =
      fmt::format("[{:<{}}] {}/{} runs", std::string(static_cast<std::size_t>(share * width), '#'),
                  width, progress.done, progress.total);
  if (progress.done > 0)
    line += fmt::format(", {:.0f} s left", progress.seconds * (1 - share) / share);
  return line;
}

}  // namespace

void draw_progress(std::ostream& terminal, const Progress& progress) {
  constexpr const char* wipe_line = "\r\x1b[K";
  terminal << wipe_line << (progress.is_over ? "" : progress_line(progress)) << std::flush;
}

}  // namespace skirmish::cli
