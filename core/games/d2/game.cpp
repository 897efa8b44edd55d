#include "core/games/game.hpp"

#include "core/games/d2/folder.hpp"

namespace skirmish::d2 {
namespace fs = std::filesystem;
namespace {

class Diablo2 final : public Game {
 public:
  [[nodiscard]] std::string section() const override { return "d2"; }
  [[nodiscard]] std::vector<std::string> keys() const override { return {"d2"}; }

  void import(const std::string& key, const Input& names, const Importing& into) const override {
    Value tables = Value::table(names.where());
    for (const Input& name : names.one_or_more())
      import_folder(into.path_of(name), name.where(), tables, into.warnings, into.encoding);
    into.lay_under(key, std::move(tables));
  }
};

}  // namespace

std::shared_ptr<const Game> game() { return std::make_shared<Diablo2>(); }

}  // namespace skirmish::d2
