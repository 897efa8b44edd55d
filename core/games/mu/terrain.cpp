#include "core/games/mu/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

/// The event's state that a file is for, "" if it names none, or nothing if it is not this map's.
/// "Terrain35_WAR" counts maps from 1, and "34_Crywolf_War" from 0.
std::optional<std::string> state_of(const fs::path& file, int map) {
  const std::string stem = lowercase(file.stem().string());
  const std::vector<std::string_view> parts = split(stem, '_');
  const bool is_classic = parts[0] == fmt::format("terrain{}", map + 1);
  if (lowercase(file.extension().string()) != ".att" ||
      (!is_classic && parse_integer(stem.substr(0, stem.find_first_of("_ -"))) != map))
    return std::nullopt;
  const bool has_state =
      is_classic ? parts.size() > 1
                 : std::ranges::count(words("war peace occupied open close"), parts.back()) > 0;
  return has_state ? std::string(parts.back()) : "";
}

std::optional<fs::path> terrain_in(const fs::path& folder, int map, Season season) {
  if (std::error_code error; !fs::is_directory(folder, error)) return std::nullopt;
  const std::vector<fs::path> files = files_at(folder, {});
  // Kanturu's tower is closed while its bosses live.
  for (const char* state : season == Season::battle ? std::array{"war", "close", "", "open"}
                                                    : std::array{"", "peace", "close", "open"}) {
    const auto file =
        std::ranges::find_if(files, [&](const auto& one) { return state_of(one, map) == state; });
    if (file != files.end()) return *file;
  }
  return std::nullopt;
}

/// The name that IGCN's list of maps gives the file, or "" if there is no list or it lacks the map.
std::string listed_terrain(const std::vector<fs::path>& folders, int map, Season season) {
  fs::path list;
  for (const fs::path& folder : folders) {
    for (const char* name :
         {"../MapList.xml", "../IGC_MapList.xml", "MapList.xml", "IGC_MapList.xml"}) {
      if (std::error_code error; fs::is_regular_file(find_path(folder, name), error))
        list = find_path(folder, name).lexically_normal();
    }
  }
  if (list.empty()) return "";
  const XmlElement root =
      read_xml_tree(read_table_text(list, {}, ""), Location::in(path_text(list)));
  std::string usual;
  for (const XmlElement& section : root.children) {
    for (const XmlElement& row : section.children) {
      const auto number = [&](const char* name) -> std::optional<std::int64_t> {
        const Value* cell = row.attributes.find(name);
        if (cell == nullptr) return std::nullopt;
        return read_cell(cell->as_text(), name, cell->where()).as_integer();
      };
      const Value* file = row.attributes.find("file");
      if (file == nullptr || number("number") != map) continue;
      const auto occupation = number("occupationstate");
      const auto maya = number("mayastate");
      // Crywolf is at war, or Kanturu's tower is closed.
      if (season == Season::battle && (occupation == 2 || maya == 0)) return file->as_text();
      if (!occupation && !maya) usual = file->as_text();
    }
  }
  return usual;
}

}  // namespace

Value import_terrain(const fs::path& path, const Location& named_at, Warnings& warnings) {
  constexpr std::string_view servers_header("\0\xff\xff", 3);
  constexpr std::size_t header = servers_header.size();
  std::string bytes = read_bytes(path, named_at);
  const Location file = Location::in(path_text(path));
  if (bytes.size() < header) throw InputError(file, "the file ends within its 3 bytes of header");
  const std::size_t width = static_cast<unsigned char>(bytes[1]) + 1U;
  const std::size_t height = static_cast<unsigned char>(bytes[2]) + 1U;
  if (const std::size_t size = header + width * height; bytes.size() != size) {
    const std::string fault = fmt::format("a map of {}x{} takes {} bytes, but the file has {}",
                                          width, height, size, bytes.size());
    if (bytes.size() < size || !bytes.starts_with(servers_header))
      throw InputError(file, fault + "; use the server's whole file, as the client's is encrypted");
    warnings.push_back({file, "terrain-size", fault + "; a server doesn't read the rest either"});
  }
  // Paths cross only open ground, 0, and safe zones, 1.
  for (char& tile : bytes) tile = ".+#"[std::min<unsigned>(static_cast<unsigned char>(tile), 2)];
  Value rows = Value::array(file);
  for (std::size_t y = 0; y < height; ++y)
    rows.append(Value::text(bytes.substr(header + y * width, width), file));
  return rows;
}

std::optional<fs::path> find_terrain(const std::vector<fs::path>& folders, int map, Season season) {
  const std::vector<std::string> places =
      words("Terrain Terrains MapTerrains Map/Terrain Map/Terrains Maps/Terrains Map .");
  const std::string listed = listed_terrain(folders, map, season);
  for (const fs::path& folder : folders | std::views::reverse) {
    for (const std::string& place : places) {
      for (const std::string up : {"", "../"}) {
        const fs::path home = find_path(folder, up + place);
        const std::optional<fs::path> file =
            listed.empty() ? terrain_in(home, map, season) : find_path(home, listed);
        if (std::error_code error; file && fs::is_regular_file(*file, error))
          return file->lexically_normal();
      }
    }
  }
  return std::nullopt;
}

}  // namespace skirmish::mu
