#include "core/commands/registry.hpp"

#include "core/commands/init.hpp"
#include "core/games/game.hpp"
#include "core/models/models.hpp"

namespace skirmish {

Registry builtin_models() {
  Registry models{script::model_kind(), automata::model_kind(), pet::model_kind(),
                  hate::model_kind(),   tactics::model_kind(),  bot::model_kind(),
                  lua::model_kind()};
  for (ModelKind& model : models) {
    model.starter = commands::starter_for(model.name);
    if (!model.importer) model.importer = game_of(model.section);
  }
  return models;
}

Registry builtin_models_and(const Registry& own_models) {
  Registry registry = builtin_models();
  for (const ModelKind& model : own_models) {
    std::erase_if(registry, [&](const ModelKind& builtin) { return builtin.name == model.name; });
    registry.push_back(model);
    if (!model.importer) registry.back().importer = game_of(model.section);
  }
  return registry;
}

}  // namespace skirmish
