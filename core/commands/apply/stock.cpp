#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/commands/apply/edits.hpp"
#include "core/document/reader.hpp"

namespace skirmish::apply {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> imported_paths(const Value& scenario, const std::string& key,
                                     const fs::path& home) {
  std::vector<fs::path> paths;
  if (const Value* listed = value_at(scenario, {"import", key})) {
    for (const Input& name : Input(*listed).one_or_more()) paths.push_back(path_named(name, home));
  }
  return paths;
}

/// Whether `place` is the path itself or a folder round it.
bool lies_in(fs::path path, const fs::path& place) {
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (engine::is_same_file(path, place)) return true;
  }
  return false;
}

/// A mod may lie within its base, and a base within its mod. `base` is canonical.
bool is_in_inner_mod(const fs::path& path, const fs::path& base, const fs::path& named_mod) {
  const fs::path mod = fs::canonical(named_mod);
  const fs::path place = fs::canonical(path.parent_path()) / path.filename();
  const bool holds = fs::is_directory(mod) ? lies_in(place.parent_path(), mod) : place == mod;
  return holds && lies_in(mod.parent_path(), base);
}

/// By its place, or by any link between it and one of the base's tables.
bool is_of_a_base(const fs::path& file, const Game& game, const std::vector<fs::path>& layers) {
  for (std::size_t i = 0; i + 1 < layers.size(); ++i) {
    const fs::path base = fs::canonical(layers[i]);
    const fs::path real = fs::canonical(file);
    if (lies_in(real, base) && !is_in_inner_mod(real, base, layers.back())) return true;
    for (const fs::path& table : game.files_of(base)) {
      if (engine::is_same_file(table, file) && !is_in_inner_mod(table, base, layers.back()))
        return true;
    }
  }
  return false;
}

}  // namespace

fs::path target_for(const fs::path& file, const Game& game, const Value& scenario,
                    const fs::path& home) {
  const std::vector<fs::path> layers = imported_paths(scenario, game.section(), home);
  const bool is_list = game.key_for(file) != game.section();
  std::vector<fs::path> list_layers = imported_paths(scenario, game.key_for(file), home);
  // Lists that are named one by one lie side by side.
  std::erase_if(list_layers, [](const fs::path& path) { return !fs::is_directory(path); });
  if (!is_of_a_base(file, game, layers) && !(is_list && is_of_a_base(file, game, list_layers)))
    return file;
  if (!is_list && fs::is_directory(layers.back())) {
    fs::path copy = layers.back() / file.filename();
    if (!fs::exists(fs::symlink_status(copy))) return copy;
  }
  throw InputError(Location::in(path_text(file)),
                   "this file is in the mod's base or linked to it, and the base is never written "
                   "to; give the mod a copy of its own, and import that");
}

}  // namespace skirmish::apply
