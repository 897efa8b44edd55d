#include "core/games/game.hpp"

#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/terrain.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

class MuOnline final : public Game {
 public:
  [[nodiscard]] std::string section() const override { return "mu"; }
  [[nodiscard]] std::vector<std::string> keys() const override { return {"mu", "mu_spawns"}; }

  void import(const std::string& key, const Input& names, const Importing& into) const override {
    std::vector<std::pair<fs::path, Location>> paths;
    for (const Input& name : names.one_or_more())
      paths.emplace_back(into.path_of(name), name.where());
    Value tables = Value::table(names.where());
    if (key == "mu_spawns") {
      import_spawn_lists(paths, tables, into.warnings, into.encoding);
    } else {
      for (const auto& [path, named_at] : paths)
        import_folder(path, named_at, tables, into.warnings, into.encoding);
    }
    into.lay_under(section(), std::move(tables));
  }

  [[nodiscard]] std::optional<Value> import_map(const fs::path& file, const Location& named_at,
                                                Warnings& warnings) const override {
    if (lowercase(file.extension().string()) != ".att") return std::nullopt;
    return import_terrain(file, named_at, warnings);
  }
};

}  // namespace

std::shared_ptr<const Game> game() { return std::make_shared<MuOnline>(); }

}  // namespace skirmish::mu
