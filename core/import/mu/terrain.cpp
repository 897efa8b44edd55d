#include "core/import/mu/terrain.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"

namespace skirmish::mu {

Value import_terrain(const std::filesystem::path& path, const Location& named_at,
                     Warnings& warnings) {
  constexpr std::size_t header = 3;
  std::string bytes = read_bytes(path, named_at);
  const Location file = Location::in(path.string());
  if (bytes.size() < header) throw InputError(file, "the file ends within its 3 bytes of header");
  const std::size_t width = static_cast<unsigned char>(bytes[1]) + 1U;
  const std::size_t height = static_cast<unsigned char>(bytes[2]) + 1U;
  if (const std::size_t size = header + width * height; bytes.size() != size) {
    warnings.push_back(
        {file, "terrain-size",
         fmt::format("a map of {}x{} takes {} bytes, but the file has {}, so {}; use the server's "
                     "file, as the client's is encrypted",
                     width, height, size, bytes.size(),
                     bytes.size() < size ? "the rest is open ground" : "the rest is not read")});
    bytes.resize(size);
  }
  // Paths cross only open ground, 0, and safe zones, 1.
  for (char& tile : bytes) tile = tile == 0 ? '.' : tile == 1 ? '+' : '#';
  Value rows = Value::array(file);
  for (std::size_t y = 0; y < height; ++y)
    rows.append(Value::text(bytes.substr(header + y * width, width), file));
  return rows;
}

std::optional<std::filesystem::path> find_terrain(const std::filesystem::path& folder, int map) {
  // Event maps have a file for each phase: these are the ones in which there is a fight.
  for (const char* place : {"Terrain/", "../Terrain/", "", "../"}) {
    for (const char* phase : {"", "_WAR", "_OPEN"}) {
      const auto path = find_path(folder, fmt::format("{}terrain{}{}.att", place, map + 1, phase));
      if (std::error_code error; std::filesystem::is_regular_file(path, error)) return path;
    }
  }
  return std::nullopt;
}

}  // namespace skirmish::mu
