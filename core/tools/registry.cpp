#include "core/tools/registry.hpp"

#include "core/models/automata/automata.hpp"
#include "core/models/bot/bot.hpp"
#include "core/models/hate/hate.hpp"
#include "core/models/pet/pet.hpp"
#include "core/models/script/script.hpp"
#include "core/models/tactics/tactics.hpp"
#include "core/tools/init/init.hpp"

namespace skirmish {

Registry builtin_models() {
  Registry models{script::model_kind(), automata::model_kind(), pet::model_kind(),
                  hate::model_kind(),   tactics::model_kind(),  bot::model_kind()};
  for (ModelKind& model : models) model.starter = init::starter_for(model.name);
  return models;
}

}  // namespace skirmish
