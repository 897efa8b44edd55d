#include "core/base/checksum.hpp"

#include <xxhash.h>

#include <fstream>
#include <vector>

namespace skirmish {
namespace {

std::uint64_t line_checksum(std::string_view line, std::uint64_t seed) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return checksum(line, seed);
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::optional<std::uint64_t> file_checksum(const std::filesystem::path& path) {
  thread_local std::vector<char> piece(std::size_t{1} << 20U);
  std::ifstream in(path, std::ios::binary);
  std::uint64_t sum = 0;
  while (in.read(piece.data(), std::ssize(piece)).gcount() > 0)
    sum = checksum({piece.data(), static_cast<std::size_t>(in.gcount())}, sum);
  return in.eof() ? std::optional(sum) : std::nullopt;
}

std::uint64_t lines_checksum(std::string_view lines, std::uint64_t seed) {
  for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos;
       lines.remove_prefix(end + 1))
    seed = line_checksum(lines.substr(0, end), seed);
  return seed;
}

std::optional<std::uint64_t> text_file_checksum(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  std::uint64_t sum = 0;
  std::vector<char> piece(std::size_t{1} << 16U);
  std::string unsummed;
  while (in.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    const std::string_view read(piece.data(), static_cast<std::size_t>(in.gcount()));
    unsummed += read;
    if (read.find('\n') == std::string_view::npos) continue;
    sum = lines_checksum(unsummed, sum);
    unsummed.erase(0, unsummed.rfind('\n') + 1);
  }
  return in.eof() && unsummed.empty() ? std::optional(sum) : std::nullopt;
}

}  // namespace skirmish
