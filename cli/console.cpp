#include "cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <set>

#include "core/base/platform.hpp"
#include "core/runs/loop.hpp"

namespace skirmish::cli {
namespace {

/// Counts characters, not the bytes of UTF-8.
std::size_t width_of(const std::string& text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), [](char c) {
    return (static_cast<unsigned char>(c) & 0xc0U) != 0x80;
  }));
}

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

Console Console::standard() {
  return {std::cout, std::cerr, stdout_is_terminal() && std::getenv("NO_COLOR") == nullptr,
          stderr_is_terminal(), stdout_is_terminal()};
}

std::string Console::paint(const std::string& text, Tone tone) const {
  if (!colour) return text;
  const std::string code = std::array{"32", "31", "1"}.at(static_cast<std::size_t>(tone));
  return "\x1b[" + code + "m" + text + "\x1b[0m";
}

void Console::warn(const Warnings& warnings) const {
  std::set<std::string> told;
  for (const std::string warning : warnings) {
    if (told.insert(warning).second) err << "warning: " << warning << '\n';
  }
}

void Console::draw_progress(const Progress& now) const {
  constexpr const char* wipe_line = "\r\x1b[K";
  err << wipe_line << (now.is_over ? "" : progress_line(now)) << std::flush;
}

void Console::table(const TextRows& rows, const std::string& alignment) const {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      line += (alignment[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << (&row == rows.data() ? paint(line, Tone::strong) : line) << '\n';
  }
}

}  // namespace skirmish::cli
