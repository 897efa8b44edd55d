#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

const std::vector<std::string>& list_folder_names() {
  static const std::vector<std::string> names =
      words("monstersetbase monsterspawn monsterspawns spawn spawns");
  return names;
}

std::string name_of_folder(const fs::path& folder) {
  std::error_code error;
  return plain_name((fs::absolute(folder / ".", error).lexically_normal() / "").parent_path());
}

/// Only a folder whose name leaves no doubt has folders of lists within it.
bool holds_only_lists(const fs::path& folder) {
  return std::ranges::count(list_folder_names(), name_of_folder(folder)) > 0 ||
         name_of_folder(folder / "..") == "monstersetbase";
}

/// The event that a list is named after, or "".
std::string event_of(const fs::path& file) {
  std::string name = plain_name(file);
  std::erase(name, ' ');
  for (const char* event : {"kanturu", "arcabattle", "bloodcastle", "chaoscastle", "devilsquare",
                            "illusiontemple", "imperialguardian", "doublegoer", "raklion"}) {
    if (name.find(event) != std::string::npos && name.find("setbase") != std::string::npos &&
        !map_of_list(file))
      return event;
  }
  return "";
}

/// The name under which a server reads it, if it is that or a variation of it, as a backup's is.
std::string servers_name(const fs::path& file) {
  std::string name = plain_name(file);
  const std::string extension = lowercase(file.extension().string());
  if (const std::string event = event_of(file); !event.empty())
    return event + "monstersetbase" + extension;
  if (holds_only_lists(file.parent_path())) return name;
  for (const char* known : {"monstersetbasecs", "monstersetbase", "monsterspawnevent",
                            "monsterspawn", "kanturueventmonster"}) {
    if (name.find(known) != std::string::npos) return known + extension;
  }
  return name;
}

struct ListFile {
  explicit ListFile(fs::path file)
      : path(std::move(file)),
        name(plain_name(path)),
        read_as(servers_name(path)),
        is_in_folder(holds_only_lists(path.parent_path())) {}

  [[nodiscard]] bool has_servers_name() const { return name == read_as || name == "igc" + read_as; }

  /// Whether a server reads `other` in its place.
  [[nodiscard]] bool gives_way_to(const ListFile& other) const {
    static const std::vector<std::string> backups = words("*copy* *backup* *bak* *old*");
    const std::string_view stem = std::string_view(other.name).substr(0, other.name.rfind('.'));
    if (is_in_folder)
      return name != other.name && name.starts_with(stem) &&
             fits_any(name.substr(stem.size()), backups);
    if (read_as == "monstersetbase.txt" && other.is_in_folder) return !is_events_list(other.path);
    return !has_servers_name() && other.has_servers_name() && other.read_as == read_as;
  }

  fs::path path;
  std::string name;
  std::string read_as;
  bool is_in_folder;  // Of nothing but lists.
};

/// The folders in and beside a monster folder in which servers keep lists.
std::vector<fs::path> list_folders(const fs::path& folder) {
  std::vector<fs::path> homes{folder, find_path(folder, "Monster"), find_path(folder, "Monsters")};
  if (const std::string name = name_of_folder(folder); name == "monster" || name == "monsters")
    homes.push_back(folder / "..");
  std::vector<fs::path> folders{find_path(folder, "Events/Kanturu"),
                                find_path(folder, "../Events/Kanturu")};
  const auto is_no_folder = [](const fs::path& path) {
    std::error_code error;
    return !fs::is_directory(path, error);
  };
  std::erase_if(homes, is_no_folder);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    for (const fs::path& entry : files_at(homes[i], {})) {
      if (is_no_folder(entry) || !holds_only_lists(entry)) continue;
      folders.push_back(entry);
      if (plain_name(entry) == "monstersetbase" && !holds_only_lists(homes[i]))
        homes.push_back(entry);
    }
  }
  std::erase_if(folders, is_no_folder);
  return folders;
}

std::vector<fs::path> lists_in(const fs::path& folder, Warnings& warnings) {
  std::vector<fs::path> files = table_files(folder, {});
  for (const fs::path& place : list_folders(folder)) {
    for (const fs::path& file : files_at(place, {})) files.push_back(file.lexically_normal());
  }
  std::vector<ListFile> found;
  for (const fs::path& file : files) {
    if (is_spawn_list(file)) found.emplace_back(file);
  }
  std::vector<fs::path> lists;
  for (const ListFile& list : found) {
    const auto real = std::ranges::find_if(
        found, [&](const ListFile& other) { return list.gives_way_to(other); });
    if (real == found.end()) {
      lists.push_back(list.path);
      continue;
    }
    warnings.push_back(
        {Location::in(path_text(list.path)), "not-read",
         real->is_in_folder && !list.is_in_folder
             ? fmt::format("not read, as the folder {} has the lists; to use it, import it by name",
                           path_text(real->path.parent_path()))
             : fmt::format("not read, as a server reads {} instead",
                           real->path.filename().string())});
  }
  return lists;
}

}  // namespace

bool is_spawn_list(const fs::path& file) {
  static const std::vector<std::string> names = words(
      "*monstersetbase*.txt *monstersetbase*.xml *monsterspawn*.xml *kanturueventmonster.xml");
  const std::string name = plain_name(file);
  return fits_any(name, names) ||
         ((name.ends_with(".txt") || name.ends_with(".xml")) && !name.starts_with("readme") &&
          layout_named(file.stem().string()) == nullptr && holds_only_lists(file.parent_path()));
}

bool is_events_list(const fs::path& file) { return !event_of(file).empty(); }

std::optional<std::int64_t> map_of_list(const fs::path& file) {
  const std::string name = file.filename().string();
  return parse_integer(name.substr(0, name.find_first_not_of("0123456789")));
}

std::vector<fs::path> find_spawn_lists(const std::vector<fs::path>& folders, Warnings& warnings) {
  std::vector<fs::path> lists;
  for (const fs::path& folder : folders) {
    const std::vector<fs::path> own = lists_in(folder, warnings);
    std::vector<std::string> names(own.size());
    std::ranges::transform(own, names.begin(), servers_name);
    std::erase_if(lists, [&](const fs::path& earlier) {
      return std::ranges::count(names, servers_name(earlier)) > 0;
    });
    lists.insert(lists.end(), own.begin(), own.end());
  }
  return lists;
}

void read_spawn_list(const fs::path& file, const Location& named_at, const std::string& encoding,
                     Value& tables, Warnings& findings) {
  if (tables.find("spawn") == nullptr) tables.set("spawn", Value::array());
  const std::string text = read_table_text(file, named_at, encoding);
  if (trim(text).starts_with('<'))
    return read_xml_list(file, text, *tables.find("spawn"), findings);
  read_text_list(file, text, *tables.find("spawn"), findings);
}

void import_spawn_lists(const std::vector<std::pair<fs::path, Location>>& paths, Value& tables,
                        Warnings& warnings, const std::string& encoding) {
  std::vector<std::pair<fs::path, Location>> files;
  std::vector<fs::path> folders;
  for (const auto& [path, named_at] : paths) {
    if (std::error_code error; fs::is_directory(path, error)) folders.push_back(path);
  }
  std::vector<fs::path> lists = find_spawn_lists(folders, warnings);
  for (const auto& [path, named_at] : paths) {
    if (tables.find("spawn") == nullptr) tables.set("spawn", Value::array(named_at));
    if (std::ranges::count(folders, path) == 0) {
      files.emplace_back(path, named_at);
      continue;
    }
    Warnings told_already;
    const std::vector<fs::path> own = lists_in(path, told_already);
    if (own.empty())
      throw InputError(named_at,
                       path_text(path) + " holds no spawn list, such as MonsterSetBase.txt");
    for (const fs::path& list : own) {
      if (std::erase(lists, list) > 0) files.emplace_back(list, named_at);
    }
  }
  for (const auto& [file, named_at] : files) {
    Warnings findings;
    read_spawn_list(file, named_at, encoding, tables, findings);
    for (const Finding& finding : findings) {
      if (finding.severity == Severity::error) throw InputError(finding.where, finding.message);
      warnings.push_back(finding);
    }
  }
}

}  // namespace skirmish::mu
